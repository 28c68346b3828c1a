"""A token on each row: CoNLL-2000, or a spreadsheet saved as CSV or TSV."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.files import excerpt, malformed
from hmm_tagger.formats.headings import TOTAL, as_keys, free_name, heading, listed
from hmm_tagger.formats.reading import Batches, Reading, Stream, in_batches
from hmm_tagger.formats.records import Record, piece_of, record_of
from hmm_tagger.formats.spreadsheets import from_literal, printed, text_cell
from hmm_tagger.formats.tables import NUMBER, Row, output_delimiter
from hmm_tagger.formats.token_columns import DOCUMENT_START, Layout, find_layout
from hmm_tagger.formats.token_fields import CellMaker
from hmm_tagger.formats.writing import Annotated, Origin, Writer, columns_differ

PLACES = ("file", "line", "start", "end")


class TokenRows(Record):
    """The `rows` from one sentence up to the next, of which `tokens` are those that hold words."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.rows: list[list[str]] = []
        self.tokens: list[list[str]] = []
        self.lines: list[int] = []  # of the tokens

    def fields(self) -> dict[str, Any]:
        keys = as_keys(self.layout.names)
        return {"rows": [dict(zip(keys, cells, strict=False)) for cells in self.tokens]}

    def other_columns(self) -> Sequence[str]:
        return self.layout.names


def read(stream: Stream, reading: Reading) -> Batches:
    if not stream.first_line():
        return iter(())
    layout = find_layout(stream, reading)
    if layout is None:
        raise FormatError(
            f"{stream.name}: cannot tell which columns hold the words and the tags. Put one token "
            f"on each row under a header such as sentence,word,tag, or name another "
            f"{option('format')}."
        )
    is_unclear = len(layout.tags) > 1 and reading.reads_tags
    if is_unclear or (reading.tag_column and not layout.tags):
        columns = listed(layout.table.header or layout.table.sample[0])
        problem = "several columns may hold the tags" if is_unclear else "there is no such column"
        raise FormatError(
            f"{stream.name}: {problem}. The columns are {columns}. Choose one with "
            f"{option('tag_column')}."
        )
    return in_batches(_passage(record, reading) for record in _sentences(layout))


def _sentences(layout: Layout) -> Iterator[TokenRows]:
    """The titles and the header, then each sentence. Its column parts them, or else empty rows."""
    table, width, label = layout.table, len(layout.names), ""
    header_line, at_label = table.header_line, layout.sentence
    record, has_ended = TokenRows(layout), True
    rows, tokens, lines = record.rows, record.tokens, record.lines
    for line, cells in table.rows():
        if line <= header_line or _is_gap(cells):
            rows.append(cells)
            has_ended = has_ended or at_label is None
            continue
        if len(cells) != width:
            cells = table.fitted((line, cells), width)
        if at_label is not None and cells[at_label] != label:
            # Its number may stand on the first row only.
            new_label = unicodedata.normalize("NFKC", cells[at_label]).strip() or label
            has_ended, label = has_ended or new_label != label, new_label
        if has_ended:
            yield record
            record, has_ended = TokenRows(layout), False
            rows, tokens, lines = record.rows, record.tokens, record.lines
        rows.append(cells)
        tokens.append(cells)
        lines.append(line)
    yield record


def _is_gap(cells: list[str]) -> bool:
    """An empty row, the start of a document, or a comment."""
    if cells and cells[0].strip():
        return cells[0] == DOCUMENT_START or (len(cells) == 1 and cells[0].startswith("# "))
    return not "".join(cells).strip()


def _passage(record: TokenRows, reading: Reading) -> Passage:
    layout = record.layout
    if not record.tokens:
        return Passage(source=record)
    words = _column(record, layout.word) or []
    tags = _column(record, layout.tags[0] if len(layout.tags) == 1 else None)
    has_total = any(map(TOTAL.fullmatch, {cells[0] for cells in record.tokens}))
    if has_total or not all(words) or not all(tags or ()) or "\n" in "".join(words):
        rows = zip(record.lines, record.tokens, strict=True)
        for row, word, tag in zip(rows, words, tags or words, strict=True):
            _check(layout, row, word, tag if reading.is_corpus else word)
    passage = Passage(None, words, tags, None, (), record.lines[0], record)
    if not reading.is_corpus:
        return passage
    return passage._replace(
        lemmas=_column(record, layout.column("lemma")),
        features=_column(record, layout.column("features", "feats")),
    )


def _column(record: TokenRows, column: int | None) -> list[str] | None:
    if column is None:
        return None
    found = [cells[column].strip() for cells in record.tokens]
    has_literals = record.layout.table.header and "'" in "".join(found)
    return [from_literal(x) if "'" in x else x for x in found] if has_literals else found


def _check(layout: Layout, row: Row, word: str, tag: str) -> None:
    line, cells = row
    # A first cell of `total` may be a word or its lemma, so a count must stand beside it.
    counts = (cells[x] for x in layout.tags if not all(map(NUMBER.fullmatch, layout.sample(x))))
    if TOTAL.fullmatch(cells[0].strip()) and any(map(NUMBER.fullmatch, [word, *counts])):
        problem = "this looks like a row of totals. Delete it."
    elif not word:
        problem = "the word is missing. Fill in the cell, or delete the row."
    elif not tag:
        problem = f"{excerpt(word)} has no tag. Fill in the cell, or delete the row."
    elif "\n" in word and layout.table.delimiter in word:
        problem = 'a quotation mark takes in the rows after it. Write that word as """".'
    else:
        return
    raise malformed(layout.table.stream.name, line, problem)


class TokenTableWriter(Writer):
    """A row for each token. A table of tokens gains the columns that it lacks.

    Any other input gets our columns, and after them what it held besides its text.
    """

    _given: Sequence[str] | None = None  # the names of the input's columns
    _adds_to_rows = False

    def __init__(self, delimiter: str, **settings: Any) -> None:
        super().__init__(delimiter, **settings)
        self._added = ["sentence", "word", *["tag"] * self.has_tags]
        self._added += [*["confidence"] * self.has_confidence, *["file"] * self.has_file_names]
        self._added += ["line", "start", "end", *["lemma"] * self.has_lemmas]
        self._added += ["features"] * self.has_features
        self._filled: dict[str, int] = {}  # the input's columns that hold what is predicted
        self._maker = CellMaker()

    def write(self, item: Annotated, origin: Origin) -> str:
        record, is_first = record_of(item.passage), self._given is None
        if is_first:
            self._plan(record)
        has_rows = isinstance(record, TokenRows)
        if record.other_columns() != self._given or has_rows != self._adds_to_rows:
            raise columns_differ(origin)
        header = [free_name(x, self._given or ()) for x in self._added] if is_first else None
        if isinstance(record, TokenRows):
            rows = self._added_to(record, item, origin, header)
        else:
            rows = [[*header, *record.other_columns()]] if header else []
            rows += self._new(record, item, origin)
        self.sentence_count += item.tokens[len(item.tokens) - 1].sentence + 1 if item.tokens else 0
        return printed(rows, self.delimiter)

    def end(self) -> str:
        return printed([self._added], self.delimiter) if self._given is None else ""

    def _plan(self, record: Record) -> None:
        self._given = record.other_columns()
        if not isinstance(record, TokenRows):
            return
        layout, self._adds_to_rows = record.layout, True
        self.delimiter = output_delimiter(self.delimiter, layout.table.delimiter)
        predicted = {x: layout.column(x) for x in ("lemma", "features") if layout.is_own}
        if self.replaces_lemmas:
            predicted["lemma"] = layout.column("lemma")
        if layout.tags == [layout.column("tag")]:
            predicted["tag"] = layout.tags[0]
        self._filled = {x: at for x, at in predicted.items() if x in self._added and at is not None}
        # A place that the input gives points into its own text, so none is added beside it.
        present = {"word", *self._filled, *set(PLACES).intersection(map(heading, layout.names))}
        present |= {"sentence"} if layout.sentence is not None else set()
        self._added = [name for name in self._added if name not in present]

    def _new(self, record: Record, item: Annotated, origin: Origin) -> list[Any]:
        if not item.tokens:
            return []
        columns = self._columns(self._added, item, origin)
        if self._given:
            is_continued = bool(piece_of(item.passage).offset)
            others = record.other_cells(len(item.tokens), is_continued=is_continued)
            columns += zip(*others, strict=True)
        return list(zip(*columns, strict=False))

    def _added_to(
        self, record: TokenRows, item: Annotated, origin: Origin, header: list[str] | None
    ) -> list[Any]:
        layout, rows, width = record.layout, record.rows, len(record.layout.names)
        if not record.tokens:  # titles and the header, which a later file does not repeat
            place = rows.index(layout.names) if layout.table.header else 0
            ours = [[*layout.names, *header]] if header is not None else []
            return [*rows[:place], *ours, *rows[place + bool(layout.table.header) :]]
        for name, place in self._filled.items():
            keeps_given = name == "lemma" and not self.replaces_lemmas
            if not (keeps_given and all(map(itemgetter(place), record.tokens))):
                _fill(record.tokens, place, self._columns([name], item, origin)[0], keeps_given)
        if self._added:
            columns = self._columns(self._added, item, origin)
            for cells, added in zip(record.tokens, zip(*columns, strict=True), strict=True):
                cells[width:width] = added
        return rows

    def _columns(self, names: Iterable[str], item: Annotated, origin: Origin) -> list[Any]:
        passage, tokens = item.passage, item.tokens
        offset, sentence = piece_of(passage).offset, self.sentence_count + 1
        return [
            [text_cell(origin.file) if name == "file" else str(passage.line)] * len(tokens)
            if name in ("file", "line")
            else self._maker.column(name, tokens, offset, sentence)
            for name in names
        ]


def _fill(rows: list[list[str]], place: int, column: list[str], keeps_given: bool) -> None:
    for number, cells in enumerate(rows):
        if not (keeps_given and cells[place]):
            cells[place] = column[number]
