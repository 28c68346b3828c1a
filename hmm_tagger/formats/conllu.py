"""Reads CoNLL-U and CoNLL-U Plus, the formats of Universal Dependencies.

https://universaldependencies.org/format.html
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError, LimitError, option
from hmm_tagger.formats.files import MAX_LINE_LENGTH, excerpt, malformed, split_lines
from hmm_tagger.formats.headings import column_named, listed
from hmm_tagger.formats.reading import Batches, Reading, Stream, to_blank_lines
from hmm_tagger.formats.records import Record

TAGSETS = ("upos", "xpos")
NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
EMPTY = "_"
NO_SPACE = "SpaceAfter=No"
USER_TAG = "UserTag="  # in MISC, for a user word's tag that is not allowed in UPOS
FIRST_WORD = re.compile(r"1(?:-\d+)?(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]*){3}")
ANY_WORD = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){7}")
RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
COLUMNS_COMMENT = re.compile(r"#\s*global\.columns\s*=(.*)")
TEXT_COMMENT = re.compile(r"#\s*text\s*=(.*)")


class Sentence(Record):
    """A sentence that was read, as the cells of all its `lines` and of those that are `words`."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.lines: list[list[str]] = []
        self.words: list[list[str]] = []

    def column(self, name: str) -> list[str] | None:
        if name not in self.names:
            return None
        index = self.names.index(name)
        return [cells[index] for cells in self.words]

    def fields(self) -> dict[str, Any]:
        return {"conllu": "\n".join(map("\t".join, self.lines)).strip()}

    def other_cells(self, count: int, *, is_continued: bool) -> Sequence[Sequence[str]]:
        return self.words


def recognises(stream: Stream, reading: Reading) -> bool:
    """A corpus with a fault in its first line is still recognised, so that the fault is named."""
    if COLUMNS_COMMENT.match(stream.first_line()):
        return True
    first = next((line for line in stream.peek() if line.strip() and line[0] != "#"), "")
    return bool(ANY_WORD.match(first) if reading.is_corpus else FIRST_WORD.fullmatch(first))


def names_in(stream: Stream) -> tuple[str, ...]:
    """Return the names of the columns, which CoNLL-U Plus gives in its first line."""
    declared = COLUMNS_COMMENT.match(stream.first_line())
    return tuple(declared[1].upper().split()) if declared else NAMES


def read(stream: Stream, reading: Reading) -> Batches:
    """Yield the syntactic words of each sentence, without multiword tokens or empty nodes."""
    parser = _SentenceParser(stream, reading)
    number = 1
    for block in to_blank_lines(stream.blocks(), MAX_LINE_LENGTH):
        lines = split_lines(block)
        if len(block) > MAX_LINE_LENGTH and lines[-1].strip():
            raise LimitError(
                f"{stream.name}, line {number}: a sentence is longer than the limit of "
                f"{MAX_LINE_LENGTH:,} characters. Leave a blank line between sentences."
            )
        yield parser.sentences(lines, number)
        number += len(lines)


class _SentenceParser:
    def __init__(self, stream: Stream, reading: Reading) -> None:
        self.file, self.reading = stream.name, reading
        self.names = names = names_in(stream)
        self.tag = column_named(reading.tag_column or reading.tagset, names)
        if "FORM" not in names or (self.tag is None and reading.tag_column):
            raise FormatError(
                f"{self.file}: it has no column {reading.tag_column or 'FORM'}, only "
                f"{listed(names)}. Check the name."
            )
        self.form = names.index("FORM")
        self.id = names.index("ID") if "ID" in names else -1

    def sentences(self, lines: list[str], first_number: int) -> Iterator[Passage]:
        width, form, id_column = len(self.names), self.form, self.id
        sentence, text, start = Sentence(self.names), None, first_number
        for number, line in enumerate(lines, first_number):
            cells = line.split("\t")
            sentence.lines.append(cells)
            is_next = len(cells) == width and (
                id_column < 0 or cells[id_column] == str(len(sentence.words) + 1)
            )
            if is_next and cells[form].strip():
                sentence.words.append(cells)
            elif line.startswith("#"):
                text = found[1].strip() if (found := TEXT_COMMENT.match(line)) else text
            elif not line.strip():
                yield self._passage(sentence, text, start)
                sentence, text, start = Sentence(self.names), None, number + 1
            elif len(cells) != width or not RANGE_OR_EMPTY_NODE.fullmatch(cells[id_column]):
                raise malformed(self.file, number, self._problem(cells, len(sentence.words) + 1))
        if sentence.lines:
            yield self._passage(sentence, text, start)

    def _passage(self, sentence: Sentence, text: str | None, line: int) -> Passage:
        words, tags = sentence.column("FORM") or [], None
        sentence.typed_text = text
        if self.tag is not None and self.reading.reads_tags:
            tags = [cells[self.tag] for cells in sentence.words]
            if EMPTY in tags or "X" in tags:
                tags = list(map(self._tag_of, sentence.words))
        if not (self.reading.is_corpus and words):
            return Passage(text if words else None, words, tags, None, (), line, sentence)
        if not (tags and all(tags)):
            self._check_untagged(sentence, line)
            tags = None
        lemmas, features = (
            cells and [cell if cell != EMPTY else "" for cell in cells]
            for cells in map(sentence.column, ("LEMMA", "FEATS"))
        )
        multiwords = self._multiwords(sentence, line)
        text = text or self._spaced(sentence)
        return Passage(text, words, tags, None, (), line, sentence, lemmas, features, multiwords)

    def _multiwords(self, sentence: Sentence, line: int) -> tuple[tuple[int, int, str], ...]:
        if self.id != 0:
            return ()
        ranges = [cells for cells in sentence.lines if "-" in cells[0] and cells[0][0] != "#"]
        bounds = [[int(number) - 1 for number in cells[0].split("-")] for cells in ranges]
        if any(a >= b for a, b in pairwise((-1, *chain(*bounds), len(sentence.words)))):
            problem = "a multiword token's range does not fit the sentence. Mend its numbers."
            raise malformed(self.file, line, problem)
        return tuple((a, b, x[self.form]) for (a, b), x in zip(bounds, ranges, strict=True))

    def _spaced(self, sentence: Sentence) -> str | None:
        """Rebuild the text of a sentence that has no `# text`, if it says where spaces are."""
        if self.names != NAMES or not any(NO_SPACE in cells[-1] for cells in sentence.lines):
            return None
        pieces, last = [], 0
        for cells in sentence.lines:
            end = cells[0].rpartition("-")[2]
            if end.isdecimal() and cells[0][0] != "#" and int(end) > last:
                last = int(end)
                pieces.append(cells[1] + " " * (NO_SPACE not in cells[-1]))
        return "".join(pieces).strip()

    def _tag_of(self, cells: list[str]) -> str:
        tag = cells[self.tag or 0]
        if tag == "X" and "MISC" in self.names:
            notes = cells[self.names.index("MISC")].split("|")
            return next((x.removeprefix(USER_TAG) for x in notes if x.startswith(USER_TAG)), tag)
        return "" if tag == EMPTY else tag

    def _check_untagged(self, sentence: Sentence, line: int) -> None:
        """Raise unless the sentence has no tags in any column."""
        names = {"UPOS", "XPOS", *([] if self.tag is None else [self.names[self.tag]])}
        if {cell for name in names for cell in sentence.column(name) or ()} <= {EMPTY, ""}:
            return
        cells = next(x for x in sentence.words if self.tag is None or not self._tag_of(x))
        wanted = str(self.reading.tag_column or self.reading.tagset).upper()
        raise malformed(
            self.file,
            line + sentence.lines.index(cells),
            f"{excerpt(cells[self.form])} has no {wanted} tag. Fill it in, or read another column "
            f"with {option('tagset', 'upos' if wanted == 'XPOS' else 'xpos')}.",
        )

    def _problem(self, cells: list[str], expected_id: int) -> str:
        if len(cells) != len(self.names):
            return (
                f"CoNLL-U has {len(self.names)} tab-separated columns, but this line has "
                f"{len(cells)}. Mend it, or name the right format with {option('format')}."
            )
        if not cells[self.form].strip():
            return "the word is missing. Write it in the FORM column."
        return (
            f"expected word number {expected_id}, not {excerpt(cells[self.id])}. Number each "
            "sentence's words from 1, and leave a blank line between sentences."
        )
