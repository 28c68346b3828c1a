"""Chooses the sentences of raw text that a teacher labels. Part of teach.py."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from unicodedata import normalize

import regex

from hmm_tagger import Model
from hmm_tagger.formats.lines import split_words, tag_separator

Line = str | list[str]  # as RawText gives it: prose, or the words of one sentence
Sentence = list[str]  # its words or, in an unspaced language, its runs of text between spaces

UNSPACED_SENTENCE = regex.compile(r"[。！？]*[^。！？]+(?:[。！？]+[\p{Pe}\p{Pf}]*)?|[。！？]+")
# Wrapping can fall inside a word of an unspaced script, but only between Latin words.
WRAP = regex.compile(r"(?<![!-~\s]) *\n\s*|\n(?![!-~\s])")
CONTACT_DETAILS = regex.compile(
    r"""
    \w@[\w-]+\.[^\W\d]
    | (?<!\d\.?) (?:
        \+\d (?:[ ().-]{0,2}\d){8,13}           # international
        | \d{3} \)?[ .-]? \d{3} [.-] \d{4}      # North American
        | \d{3} \)?[ ] \d{3} [ ] \d{4}
        | 1[3-9]\d [ -]? \d{4} [ -]? \d{4}      # Chinese mobile
        | 0[1-9] (?:\)?[ .-]?\d){8,10}          # after a trunk prefix, as in most countries
    ) (?!\d)
    """,
    regex.VERBOSE,
)
NOT_SPELLING = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
# The letters and digits in a row that make an overlap: about nine words of either kind.
SPACED_OVERLAP = 40
UNSPACED_OVERLAP = 15


class Selection:
    """Splits lines into sentences, and counts by cause those that it has `dropped`.

    `tokenizer` finds the words of a spaced language, and is None for an unspaced one.
    """

    def __init__(self, tokenizer: Model | None, held_out: Iterable[Line] = ()) -> None:
        self.dropped: Counter[str] = Counter()
        self._tokenizer = tokenizer
        self._seen: set[bytes] = set()
        self._held_out = {
            run
            for line in held_out
            for sentence in self._split(_without_tags(line))
            for run in self._runs(sentence)
        }

    def sentences(self, lines: Iterable[Line]) -> Iterator[Sentence]:
        for line in lines:
            text = line if isinstance(line, str) else " ".join(line)
            if CONTACT_DETAILS.search(normalize("NFKC", text)):
                self.dropped["lines with a telephone number or e-mail address"] += 1
                continue
            for sentence in self._split(line):
                if self._is_repeat(sentence):
                    self.dropped["repeated sentences"] += 1
                elif self._held_out and not self._held_out.isdisjoint(self._runs(sentence)):
                    self.dropped["sentences that overlap held-out text"] += 1
                else:
                    yield sentence

    def _split(self, line: Line) -> list[Sentence]:
        if self._tokenizer is None:
            text = WRAP.sub("", line) if isinstance(line, str) else "".join(line)
            return [runs for found in UNSPACED_SENTENCE.findall(text) if (runs := found.split())]
        return self._tokenizer.sentences(line, paragraphs=True) if isinstance(line, str) else [line]

    def _is_repeat(self, sentence: Sentence) -> bool:
        text = " ".join(sentence).encode("utf-8", "surrogatepass")
        digest = blake2b(text, digest_size=8).digest()
        is_repeat = digest in self._seen
        self._seen.add(digest)
        return is_repeat

    def _runs(self, sentence: Sentence) -> Iterator[str]:
        """Runs of letters and digits, which do not depend on how the words were split.

        A sentence too short to overlap is one run, so that it matches only as a whole.
        """
        length = UNSPACED_OVERLAP if self._tokenizer is None else SPACED_OVERLAP
        spelling = NOT_SPELLING.sub("", normalize("NFKC", "".join(sentence)).casefold())
        starts = range(max(len(spelling) - length, 0) + 1) if spelling else ()
        return (spelling[start : start + length] for start in starts)


def _without_tags(line: Line) -> Line:
    """RawText takes word/TAG in an unfamiliar tagset for prose, which would overlap nothing."""
    if isinstance(line, str) and (separator := tag_separator([line])):
        return [token.rpartition(separator)[0] or token for token in split_words(line)]
    return line
