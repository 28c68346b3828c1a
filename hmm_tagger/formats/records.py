"""What every reader takes and gives."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, islice
from typing import Any, NamedTuple
from unicodedata import normalize

from hmm_tagger.errors import FormatError

TaggedSentence = list[tuple[str, str]]
Sentence = TaggedSentence | list[str]
Lines = Iterable[tuple[int, str]]  # each line after its number, which counts from 1

HEAD_LINES = 200
HEAD_LINE_LENGTH = 2000


class Record(NamedTuple):
    """A sentence of a corpus, the line it starts on, and its raw text if the file has that."""

    sentence: Sentence
    line: int
    text: str | None = None


def records_of(sentences: Iterable[Any]) -> Iterator[Record]:
    """The records of a corpus that keeps them, or bare ones for any other sentences."""
    if hasattr(sentences, "records"):
        return iter(sentences.records())
    return (Record(sentence, number) for number, sentence in enumerate(sentences, 1))


def words_of(sentence: Sentence) -> list[str]:
    """The words of a sentence with or without tags."""
    return [item if isinstance(item, str) else item[0] for item in sentence]


def usual_spellings(tags: Iterable[str], usual: Collection[str]) -> dict[str, str]:
    """Each tag as itself or, if only its case or width differs from one of the `usual`, as that."""
    by_upper = {tag.upper(): tag for tag in sorted(usual)}
    return {
        tag: tag if tag in usual else by_upper.get(normalize("NFKC", tag).upper(), tag)
        for tag in tags
    }


def head_of(lines: Iterable[str]) -> list[str]:
    """Enough of the first lines to tell a format by."""
    return [line[:HEAD_LINE_LENGTH] for line in islice(lines, HEAD_LINES)]


def between_blanks(lines: Lines) -> Iterator[list[tuple[int, str]]]:
    """Each run of lines that are not blank."""
    for is_blank, run in groupby(lines, key=lambda line: not line[1].strip()):
        if not is_blank:
            yield list(run)


def malformed(name: str, line: int, problem: str) -> FormatError:
    """The error for a line that cannot be read."""
    return FormatError(f"{name}, line {line}: {problem}")


def excerpt(text: str, length: int = 40) -> str:
    """The start of `text`, quoted for a message."""
    return repr(text if len(text) <= length else text[:length] + "…")
