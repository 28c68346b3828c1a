"""CoNLL-U and CoNLL-U Plus, the formats of Universal Dependencies.

https://universaldependencies.org/format.html
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from hmm_tagger.document import Passage, Token
from hmm_tagger.errors import FormatError, LimitError
from hmm_tagger.formats import slots
from hmm_tagger.formats.cells import WordRows, are_blank, cells_in
from hmm_tagger.formats.files import MAX_LINE_LENGTH, excerpt, malformed, split_lines
from hmm_tagger.formats.printer import Printer, glued, has_only, on_one_line, spelled
from hmm_tagger.formats.reading import Batches, Reading, Stream, to_blank_lines
from hmm_tagger.formats.tables import column_named, listed
from hmm_tagger.formats.tags import UNIVERSAL_TAGS
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS, Annotated, Origin, Writer

TAGSETS = ("upos", "xpos")
NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
USUAL_COLUMNS = {name: place for place, name in enumerate(NAMES)}
EMPTY = "_"
NO_SPACE = "SpaceAfter=No"
USER_TAG = "UserTag="  # in MISC, for a user word's tag that is not allowed in UPOS
FIRST_WORD = re.compile(r"1(?:-\d+)?(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]*){3}")
ANY_WORD = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){7}")
RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
RANGE = re.compile(r"(\d+)-(\d+)\t([^\t]+)")
COLUMNS_COMMENT = re.compile(r"#\s*global\.columns\s*=(.*)")
TEXT_COMMENT = re.compile(r"#\s*text\s*=(.*)")
ID_COMMENT = re.compile(r"#\s*sent_id\s*=\s*(\S+)\s*$")


class Original(NamedTuple):
    """The `source` of a sentence: its lines, with the blank one after."""

    columns: dict[str, int]
    lines: list[str]
    rows: list[str]  # those of the lines that are words
    places: list[int]  # of the rows in `lines`

    def column(self, place: int) -> list[str]:
        return cells_in(self.rows, place)

    def cells(self) -> list[list[str]]:
        return [row.split("\t") for row in self.rows]


def recognises(stream: Stream, reading: Reading) -> bool:
    """A corpus with a fault in its first line is still recognised, so that the fault is named."""
    if COLUMNS_COMMENT.match(stream.first_line()):
        return True
    first = next((line for line in stream.peek() if line.strip() and line[0] != "#"), "")
    return bool(ANY_WORD.match(first) if reading.is_corpus else FIRST_WORD.fullmatch(first))


def read(stream: Stream, reading: Reading) -> Batches:
    """The syntactic words of each sentence: not its multiword tokens or its empty nodes."""
    reader = _SentenceParser(stream, reading)
    number = 1
    for block in to_blank_lines(stream.blocks(), MAX_LINE_LENGTH):
        lines = split_lines(block)
        if len(block) > MAX_LINE_LENGTH and lines[-1].strip():
            raise LimitError(
                f"{stream.name}, line {number}: a sentence is longer than the limit of "
                f"{MAX_LINE_LENGTH:,} characters. Leave a blank line between sentences."
            )
        yield list(reader.sentences(lines, number))
        number += len(lines)


class _SentenceParser:
    def __init__(self, stream: Stream, reading: Reading) -> None:
        self.name, self.reading = stream.name, reading
        declared = COLUMNS_COMMENT.match(stream.first_line())
        names = declared[1].upper().split() if declared else NAMES
        self.columns = {name: place for place, name in enumerate(names)}
        self.width = len(names)
        self.tag = column_named(reading.tag_column or reading.tagset, names)
        if "FORM" not in names or (self.tag is None and reading.tag_column):
            raise FormatError(
                f"{self.name}: it has no column {reading.tag_column or 'FORM'}, only "
                f"{listed(names)}. Check the name."
            )
        self.words = WordRows(self.width, self.columns.get("ID", -1), self.columns["FORM"])

    def sentences(self, lines: list[str], number: int) -> Iterator[Passage]:
        """`number` is that of the first line."""
        first = start = 0  # of the sentence, and of the next run of words
        source, text = Original(self.columns, [], [], []), None
        while True:
            end = self.words.add(lines, start, source.rows)
            source.places.extend(range(start - first, end - first))
            if end == len(lines):
                break
            line, start = lines[end], end + 1
            if line.startswith("#"):
                text = found[1].strip() if (found := TEXT_COMMENT.match(line)) else text
            elif not line.strip():
                source.lines.extend(lines[first:start])
                yield self._passage(source, text, number + first)
                first, source, text = start, Original(self.columns, [], [], []), None
            elif not self._is_range_or_empty_node(cells := line.split("\t")):
                raise malformed(self.name, number + end, self._problem(cells, len(source.rows) + 1))
        if first < len(lines):
            source.lines.extend(lines[first:])
            yield self._passage(source, text, number + first)

    def _is_range_or_empty_node(self, cells: list[str]) -> bool:
        is_row = len(cells) == self.width
        return is_row and bool(RANGE_OR_EMPTY_NODE.fullmatch(cells[self.columns.get("ID", 0)]))

    def _passage(self, source: Original, text: str | None, line: int) -> Passage:
        words, tags = source.column(self.columns["FORM"]), None
        if self.tag is not None and (self.reading.is_corpus or self.reading.keep_tags):
            tags = source.column(self.tag)
            if EMPTY in tags or "X" in tags:
                tags = list(map(self._tag_of, source.cells()))
        if self.reading.is_corpus and not (tags and all(tags)):
            self._check_untagged(source, line)
            tags = None
        passage = Passage(text if words else None, words, tags, line=line, source=source)
        return self._annotated(passage, source) if self.reading.is_corpus and words else passage

    def _annotated(self, passage: Passage, source: Original) -> Passage:
        """With all else that can be learnt or scored."""
        return passage._replace(
            text=passage.text or self._spaced(source),
            lemmas=self._column(source, "LEMMA"),
            features=self._column(source, "FEATS"),
            multiwords=self._multiwords(source, passage.line),
        )

    def _column(self, source: Original, name: str) -> list[str] | None:
        if (place := self.columns.get(name)) is None:
            return None
        return [cell if cell != EMPTY else "" for cell in source.column(place)]

    def _multiwords(self, source: Original, line: int) -> tuple[tuple[int, int, str], ...]:
        if self.columns.get("ID") != 0:
            return ()
        ranges = filter(None, map(RANGE.match, source.lines))
        multiwords = tuple((int(found[1]) - 1, int(found[2]) - 1, found[3]) for found in ranges)
        ends = (-1, *chain.from_iterable(x[:2] for x in multiwords), len(source.rows))
        if any(first >= second for first, second in pairwise(ends)):
            problem = "a multiword token's range does not fit the sentence. Mend its numbers."
            raise malformed(self.name, line, problem)
        return multiwords

    def _spaced(self, source: Original) -> str | None:
        """The text of a sentence that has no comment to give it, if it says where spaces are."""
        if self.columns != USUAL_COLUMNS or not any(NO_SPACE in line for line in source.lines):
            return None
        pieces, last, places = [], 0, set(source.places)
        for place, line in enumerate(source.lines):
            found = RANGE.match(line)
            if found or (place in places and int(line.split("\t")[0]) > last):
                last = int(found[2]) if found else last
                pieces.append(line.split("\t")[1] + " " * (NO_SPACE not in line))
        return "".join(pieces).strip()

    def _tag_of(self, cells: list[str]) -> str:
        tag = cells[self.tag or 0]
        if tag == "X" and "MISC" in self.columns:
            notes = cells[self.columns["MISC"]].split("|")
            return next((x.removeprefix(USER_TAG) for x in notes if x.startswith(USER_TAG)), tag)
        return "" if tag == EMPTY else tag

    def _check_untagged(self, source: Original, line: int) -> None:
        """Raise unless the sentence has no tags in any column."""
        places = {self.tag, self.columns.get("UPOS"), self.columns.get("XPOS")}
        filled = (cells[x] for cells in source.cells() for x in places if x is not None)
        if set(filled) <= {EMPTY, ""}:
            return
        rows = zip(source.places, source.cells(), strict=True)
        place, cells = next(row for row in rows if self.tag is None or not self._tag_of(row[1]))
        wanted = str(self.reading.tag_column or self.reading.tagset).upper()
        raise malformed(
            self.name,
            line + place,
            f"{excerpt(cells[self.columns['FORM']])} has no {wanted} tag. Fill it in, or read "
            f"another column with --tagset {'upos' if wanted == 'XPOS' else 'xpos'}.",
        )

    def _problem(self, cells: list[str], expected_id: int) -> str:
        if len(cells) != self.width:
            return (
                f"CoNLL-U has {self.width} tab-separated columns, but this line has {len(cells)}. "
                "Mend it, or name the right format with --input-format."
            )
        if not cells[self.columns["FORM"]].strip():
            return "the word is missing. Write it in the FORM column."
        return (
            f"expected word number {expected_id}, not {excerpt(cells[self.columns['ID']])}. Number "
            "each sentence's words from 1, and leave a blank line between sentences."
        )


class ConlluWriter(Writer):
    """New sentences for raw text. CoNLL-U that was read comes back with only its tags changed."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._is_open = False  # whether the last sentence still lacks its blank line
        self._ids: set[str] = set()
        self._columns: dict[str, int] = {}
        self._origin = Origin("", "")

    def write(self, item: Annotated, origin: Origin) -> str:
        source, gap = item.passage.source, "\n" * self._is_open
        is_read = isinstance(source, Original) and self.has_tags
        columns = source.columns if is_read else USUAL_COLUMNS
        if origin is not self._origin or columns is not self._columns:
            self._turn_to(origin, columns)
        self._is_open = is_read and bool(source.lines[-1].strip())
        if is_read:
            return gap + self._retagged(source, item.tokens)
        text = item.passage.text or ""
        return gap + "".join([self._new(tokens, text) for tokens in item.sentences()])

    def _turn_to(self, origin: Origin, columns: dict[str, int]) -> None:
        if columns != (self._columns or columns) or origin.tagset.upper() not in columns:
            raise FormatError(
                f"{origin.file}: its columns lack {origin.tagset.upper()}, or are not those of the "
                "file before it. Choose one with --tagset, or write to a folder or as JSON Lines."
            )
        if (origin.tagset, origin.tags) != (self._origin.tagset, self._origin.tags):
            self._new_rows = Printer(self._new_template)
            self._old_rows = Printer(self._old_template)
            self._usual_tags = UNIVERSAL_TAGS.union(origin.tags)
        self._origin, self._columns = origin, columns

    def _retagged(self, source: Original, tokens: Sequence[Token]) -> str:
        lines, places = list(source.lines), source.places
        if self._has_notes(source, tokens):
            filled = (self._filled(x, y) for x, y in zip(source.cells(), tokens, strict=True))
            new = "".join(["\t".join(cells) + "\n" for cells in filled])
        else:
            lack_lemmas = are_blank(source.rows, self._columns.get("LEMMA", 0))
            new = self._old_rows.text_of(tokens, lack_lemmas, source.rows)
        if places and places[-1] - places[0] == len(places) - 1:
            lines[places[0] : places[-1] + 1] = [new[:-1]]  # as usual, the words are together
        else:
            for place, line in zip(places, split_lines(new), strict=True):
                lines[place] = line
        if self.has_file_names:
            lines = list(map(self._with_unique_id, lines))
        return "\n".join(lines) + "\n"

    def _with_unique_id(self, line: str) -> str:
        if (found := ID_COMMENT.match(line)) and (name := self._unique(found[1])) != found[1]:
            return f"# sent_id = {name}"
        return line

    def _has_notes(self, source: Original, tokens: Sequence[Token]) -> bool:
        """Whether MISC may change. It is edited, and not copied, so no template can hold it."""
        if tokens and tokens[0].confidence is not None:
            return True
        is_usual = self._origin.tagset != "upos" or has_only(tokens, self._usual_tags)
        return not is_usual or USER_TAG in "".join(source.lines)

    def _old_template(self, token: Token, lacks_lemma: bool) -> list[slots.Part]:
        cells: list[slots.Part] = list(range(max(self._columns.values()) + 1))
        if lacks_lemma and "LEMMA" in self._columns:
            cells[self._columns["LEMMA"]] = EMPTY
        return slots.row_of(self._filled(cells, token), "\t")

    def _new(self, tokens: Sequence[Token], text: str) -> str:
        self.sentence_count += 1
        are_glued = glued(tokens, text)
        sentence = (
            f"# sent_id = {self._unique(str(self.sentence_count))}\n"
            f"# text = {spelled(tokens, are_glued)}\n"
            f"{self._new_rows.text_of(tokens, are_glued)}\n"
        )
        return unicodedata.normalize("NFC", sentence)  # as the format requires

    def _new_template(self, token: Token, is_glued: bool) -> list[slots.Part]:
        cells = [on_one_line(token.text), *"_______", NO_SPACE if is_glued else EMPTY]
        if not token.words:
            return slots.row_of(self._filled([slots.WORD, *cells], token), "\t")
        parts = [slots.FIRST_WORD, "-", *slots.row_of([slots.LAST_WORD, *cells], "\t")]
        for word in token.words:
            parts += slots.row_of(self._filled([slots.WORD, word.text, *"________"], word), "\t")
        return parts

    def _unique(self, name: str) -> str:
        """Sentences from several files may have one id, which the format forbids."""
        if self.has_file_names:
            while name in self._ids:
                name = f"{name}-{len(self._ids)}"
            self._ids.add(name)
        return name

    def _filled(self, cells: list[Any], token: Token) -> list[Any]:
        """The cells of a row, some of which may be slots, with what was found about `token`."""
        columns, origin = self._columns, self._origin
        tag, notes = "_".join(token.tag.split()), []
        if origin.tagset == "upos" and tag and tag not in self._usual_tags:
            if "XPOS" in columns and cells[columns["XPOS"]] == EMPTY:
                cells[columns["XPOS"]] = tag
            tag, notes = "X", [USER_TAG + tag]
        if tag:
            cells[columns[origin.tagset.upper()]] = tag
        if token.features is not None and "FEATS" in columns:
            cells[columns["FEATS"]] = token.features or EMPTY
        has_place = self.has_lemmas and "LEMMA" in columns
        if has_place and (self.replaces_lemmas or cells[columns["LEMMA"]] == EMPTY):
            cells[columns["LEMMA"]] = on_one_line(token.lemma or EMPTY)
        if token.confidence is not None:
            notes.insert(0, f"Confidence={token.confidence:.{CONFIDENCE_DIGITS}f}")
        if "MISC" in columns and (notes or USER_TAG in str(cells[columns["MISC"]])):
            stale = ("Confidence=", USER_TAG)
            old = cells[columns["MISC"]].split("|")
            notes += [note for note in old if note != EMPTY and not note.startswith(stale)]
            cells[columns["MISC"]] = "|".join(notes) or EMPTY
        return cells
