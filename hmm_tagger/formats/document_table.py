"""A document in each row of a CSV or TSV file, beside whatever else is known about it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hmm_tagger.base.pieces import gap_between, slices_of
from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.files import excerpt, malformed
from hmm_tagger.formats.headings import as_keys, column_named, free_name, latest_name, listed
from hmm_tagger.formats.reading import Batches, Reading, Stream, in_batches
from hmm_tagger.formats.records import Record, piece_of, record_of
from hmm_tagger.formats.spreadsheets import as_literal, from_literal, printed
from hmm_tagger.formats.tables import NUMBER, Table, find_table, output_delimiter
from hmm_tagger.formats.word_lines import line_of, split_tagged, split_words
from hmm_tagger.formats.writing import Annotated, Origin, Writer, columns_differ

TAGGED, SEGMENTED = "tagged", "segmented"  # the names of the column that is added
POSSIBLE_NAME = re.compile(r"[^\W\d][\w#.%/()（）-]{0,74}(?: [\w#.%/()（）-]{1,25}){0,2}")
SHORT_NAME = re.compile(r"\w{1,4}|[!-~]+")


class Layout(NamedTuple):
    """`names` are numbers if the table has no header, and `column` holds the texts.

    It keeps no hold on the file, since rows may be sent to other processes.
    """

    names: list[str]
    keys: list[str]
    column: int
    delimiter: str
    header_line: int


class DocumentRow(Record):
    """A row of the table. Titles, the header and blank lines are rows of passages with no text."""

    def __init__(self, layout: Layout, cells: list[str]) -> None:
        self.layout, self.cells = layout, cells
        self.text_name = layout.keys[layout.column]

    def fields(self) -> dict[str, Any]:
        return dict(zip(self.layout.keys, self.cells, strict=False))

    def other_columns(self) -> Sequence[str]:
        return self._beside_text(self.layout.names)

    def other_cells(self, count: int, *, is_continued: bool) -> Sequence[Sequence[str]]:
        return [self._beside_text(self.cells)] * count

    def _beside_text(self, cells: list[str]) -> list[str]:
        return cells[: self.layout.column] + cells[self.layout.column + 1 : len(self.layout.names)]


def recognises(stream: Stream, reading: Reading) -> bool:
    return bool(_table(stream, reading).header)


def read(stream: Stream, reading: Reading) -> Batches:
    """For a corpus, the words in the column that the writer adds. Otherwise the texts."""
    table = _table(stream, reading)
    if not (table.header or table.sample):
        return iter(())
    wanted = reading.text_column or (TAGGED if reading.is_corpus else "text")
    column = _column(table.header, reading)
    if wanted.isdecimal() and 1 <= int(wanted) <= table.width:
        column = int(wanted) - 1
        table = _with_any_header(table, column)
    if column is None:
        first_row = next(iter(_below_titles(table)), [])
        raise FormatError(
            f"{stream.name}: no column is called {wanted!r}. The columns are {listed(first_row)}. "
            f"Name or number the one that holds the text with {option('text_column')}, or say "
            f"{option('format', 'columns')} for a word on each row, or {option('format', 'text')} "
            "for prose."
        )
    names = table.header or [str(number + 1) for number in range(table.width)]
    keys = as_keys([name.strip() for name in names] if table.is_padded else names)
    passages = _passages(table, Layout(names, keys, column, table.delimiter, table.header_line))
    if reading.is_corpus:
        passages = (_sentence(x, stream.name) for x in passages if x.text is not None)
    return in_batches(passages)


class DocumentTableWriter(Writer):
    """The rows that were read, each with one more cell: its words, or its word/TAG."""

    added_name = ""  # if it is neither of those
    _names: list[str] | None = None
    _lacks_header = True
    _last_words = ""  # of the pieces of a very long text

    def write(self, item: Annotated, origin: Origin) -> str:
        passage, row = item.passage, self._checked_row(item.passage, origin)
        if piece_of(passage).whole:
            return self._piece(item, origin)
        if passage.text is not None:
            self.is_independent = True  # any header is behind us
            return self._row(row.cells, as_literal(self.added_cell(item)), as_literal(origin.file))
        if passage.line != row.layout.header_line:
            return printed([row.cells], self.delimiter)
        name = self.added_name or (TAGGED if self.has_tags else SEGMENTED)
        names = free_name(name, row.cells), free_name("file", row.cells)
        is_due, self._lacks_header = self._lacks_header, False
        return self._row(row.cells, *names) if is_due else ""

    def lead_in(self, whole: Passage, origin: Origin) -> Iterator[str]:
        """The cells that were read and the start of the added one. `csv` would copy them whole."""
        self._last_words = ""
        row = self._checked_row(whole, origin)
        for cell in row.cells[: len(row.layout.names)]:
            yield '"'
            yield from (text.replace('"', '""') for text in slices_of(cell))
            yield '"' + self.delimiter
        yield '"'

    def added_cell(self, item: Annotated) -> str:
        return line_of(item, self)

    def _checked_row(self, passage: Passage, origin: Origin) -> DocumentRow:
        row = record_of(passage)
        if not isinstance(row, DocumentRow) or self._names not in (None, row.layout.names):
            raise columns_differ(origin)
        if self._names is None:
            self._names = row.layout.names
            self.delimiter = output_delimiter(self.delimiter, row.layout.delimiter)
        return row

    def _piece(self, item: Annotated, origin: Origin) -> str:
        words, before = self.added_cell(item), self._last_words
        self._last_words = words or before
        text = gap_between(before, words) + words if before else as_literal(words)
        file = printed([["", as_literal(origin.file)]], self.delimiter)
        ending = '"' + (file if self.has_file_names else "\n")
        return text.replace('"', '""') + ending * piece_of(item.passage).is_last

    def _row(self, cells: list[str], added: str, file: str) -> str:
        width = len(self._names or ())
        row = [*cells[:width], added, *[file] * self.has_file_names, *cells[width:]]
        return printed([row], self.delimiter)


def _passages(table: Table, layout: Layout) -> Iterator[Passage]:
    width = len(layout.names)
    for line, cells in table.rows():
        if line <= table.header_line or not (cells or width == 1):
            yield Passage(line=line, source=DocumentRow(layout, cells))
        else:
            row = DocumentRow(layout, table.fitted((line, cells), width))
            yield Passage(row.cells[layout.column], line=line, source=row)


def _sentence(passage: Passage, file: str) -> Passage:
    cell = from_literal(passage.text or "")
    if passage.source.text_name.endswith(SEGMENTED):
        return Passage(None, split_words(cell), line=passage.line)
    words, tags = split_tagged(cell, "/", file, passage.line)
    return Passage(None, words, tags, line=passage.line)


def _table(stream: Stream, reading: Reading) -> Table:
    return find_table(stream, lambda table: _column(table.header, reading) is not None)


def _column(header: list[str], reading: Reading) -> int | None:
    """The one that a header names. A number says nothing of which row is the header."""
    if reading.is_corpus:
        names = (latest_name(name, header) for name in (TAGGED, SEGMENTED))
        return next((header.index(name) for name in names if name in header[1:]), None)
    wanted = reading.text_column or "text"
    return None if wanted.isdecimal() else column_named(wanted, header)


def _below_titles(table: Table) -> list[list[str]]:
    """The first rows of its usual width. A spreadsheet pads its titles with empty cells."""
    width = table.width
    rows = [cells for cells in table.sample if len(cells) == width]
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in rows]
    return rows[next((n for n, x in enumerate(filled) if 2 * x > max(filled)), 0) :]


def _with_any_header(bare: Table, column: int) -> Table:
    """A table whose column was chosen by number, with its first row as the header if it is one."""
    first, *below = _below_titles(bare) or [[]]
    if not (below and all(POSSIBLE_NAME.fullmatch(cell.strip()) for cell in first)):
        return bare
    columns = list(zip(*below, strict=True))
    if any(name in cells for name, cells in zip(first, columns, strict=True)):
        return bare
    table = find_table(bare.stream, lambda table: table.header == first)
    if any(any(cells) and all(map(NUMBER.fullmatch, filter(None, cells))) for cells in columns):
        return table
    name = first[column].strip()
    usual_size = sorted(len(x.encode(errors="replace")) for x in columns[column])[len(below) // 2]
    if SHORT_NAME.fullmatch(name) or 2 * len(name.encode(errors="replace")) <= usual_size:
        raise malformed(
            bare.stream.name,
            table.header_line or 1,
            f"this row may be a header. If it is, give {excerpt(name)} as {option('text_column')}. "
            "If it is not, put a header above it.",
        )
    return bare
