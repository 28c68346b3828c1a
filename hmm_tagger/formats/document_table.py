"""Reads a table with a document in each row, beside whatever else is known about it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.cells import text_of
from hmm_tagger.formats.headings import as_keys, column_named, latest_name, listed
from hmm_tagger.formats.lines import split_tagged, split_words
from hmm_tagger.formats.reading import Batches, Reading, Stream
from hmm_tagger.formats.records import Record
from hmm_tagger.formats.tables import NUMBER, Table, find_table

TAGGED, SEGMENTED = "tagged", "segmented"  # the names of the columns that a corpus is read from


class Layout(NamedTuple):
    """What each row needs to know of its table. It is small, as rows go to other processes.

    names    those of the columns, or their numbers if there is no header
    keys     the names as JSON needs them, with none repeated
    column   the index of the one with the texts
    """

    names: list[str]
    keys: list[str]
    column: int


class DocumentRow(Record):
    """A row of the table. A blank line is a row too, whose passage has no text."""

    __slots__ = ("cells", "layout")

    def __init__(self, layout: Layout, cells: list[Any]) -> None:
        self.layout, self.cells = layout, cells

    @property
    def text_name(self) -> str:  # type: ignore[override]
        return self.layout.keys[self.layout.column]

    def fields(self) -> dict[str, Any]:
        return dict(zip(self.layout.keys, self.cells, strict=False))

    def other_cells(self, count: int, *, is_continued: bool) -> Sequence[Sequence[Any]]:
        column, width = self.layout.column, len(self.layout.names)
        return [self.cells[:column] + self.cells[column + 1 : width]] * count


def read(stream: Stream, reading: Reading) -> Batches:
    """Give the texts or, for a corpus, the words in the column that `tag` or `segment` added."""
    table, layout = find_layout(stream, reading)
    passages = _passages(table, layout)
    if reading.is_corpus:
        passages = (_sentence(x, table) for x in passages if x.text is not None)
    return iter([passages])


def find_layout(stream: Stream, reading: Reading) -> tuple[Table, Layout]:
    """Return the table with its header, if it has one, and where its texts are."""
    wanted = reading.text_column or (TAGGED if reading.is_corpus else "text")
    table = named_table(stream, reading)
    column = _column(table.header, reading)
    if not (table.header or table.sample):
        return table, Layout([wanted], [wanted], 0)
    if column is None and wanted.isdecimal():
        table, column = _numbered(stream, wanted)
    if column is None:
        below_titles = (x for x in table.sample if "".join(x[table.width - 1 :]).strip())
        columns = table.header or next(below_titles, table.sample[0])
        raise FormatError(
            f"{stream.name}: no column is called {wanted!r}. The columns are {listed(columns)}. "
            f"Name or number the one that holds the text with {option('text_column')}, or say "
            f"{option('format', 'columns')} for a word on each row, or {option('format', 'text')} "
            "for prose."
        )
    names = table.header or [str(number + 1) for number in range(table.width)]
    keys = as_keys([name.strip() for name in names] if table.is_padded else names)
    return table, Layout(names, keys, column)


def _passages(table: Table, layout: Layout) -> Iterator[Passage]:
    width, column = len(layout.names), layout.column
    for line, cells in table.rows():
        if len(cells) != width and (cells or width == 1):
            cells = table.fitted((line, cells), width)
        text = text_of(cells[column]) if cells else None
        # `Passage(...)` would take as long as all the rest of this loop.
        fields = (text, (), None, None, (), line, DocumentRow(layout, cells), None, None, ())
        yield tuple.__new__(Passage, fields)


def _sentence(passage: Passage, table: Table) -> Passage:
    cell = table.unescaped(passage.text or "")
    if passage.source.text_name.endswith(SEGMENTED):
        return Passage(None, split_words(cell), line=passage.line)
    words, tags = split_tagged(cell, "/", table.stream.name, passage.line)
    return Passage(None, words, tags, line=passage.line)


def named_table(stream: Stream, reading: Reading) -> Table:
    """Return the stream as a table, which has a header only if that names the column of texts."""
    return find_table(stream, lambda table: _column(table.header, reading) is not None)


def _numbered(stream: Stream, number: str) -> tuple[Table, int | None]:
    """Find the column with this number or, if there is none, with this name, as pandas' `0`."""
    table = find_table(stream, _is_plainly_headed)
    if not 1 <= int(number) <= table.width:
        named = find_table(stream, lambda table: number in table.header)
        return (named, named.header.index(number)) if named.starts_with_header else (table, None)
    if table.rival and not table.header:
        raise FormatError(
            f"{stream.name}: its cells may be separated by {table.delimiter!r} or by "
            f"{table.rival!r}. Put a header above them, and name the column of texts."
        )
    return table, int(number) - 1


def _column(header: list[str], reading: Reading) -> int | None:
    """Return the column that a header names. A number says nothing of which row is the header."""
    if reading.is_corpus:
        names = (latest_name(name, header) for name in (TAGGED, SEGMENTED))
        return next((header.index(name) for name in names if name in header[1:]), None)
    wanted = reading.text_column or "text"
    return None if wanted.isdecimal() else column_named(wanted, header)


def _is_plainly_headed(table: Table) -> bool:
    """Tell whether the header holds no number, and stands above a column of nothing else."""
    if table.grid and table.grid.has_header:
        return True
    if any(NUMBER.fullmatch(name.strip()) for name in table.header):
        return False
    sample = table.sample
    for index, name in enumerate(table.header):
        cells = list(filter(None, ("".join(row[index : index + 1]).strip() for row in sample)))
        if (name or not index) and cells and all(map(NUMBER.fullmatch, cells)):
            return True  # An index from pandas comes first, and has no name.
    return False
