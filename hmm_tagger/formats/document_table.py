"""A document in each row of a CSV or TSV file, beside whatever else is known about it."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, zip_longest
from typing import Any, NamedTuple

from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError
from hmm_tagger.formats import tables
from hmm_tagger.formats.reading import Batches, Reading, Stream, in_batches
from hmm_tagger.formats.word_lines import line_of, split_tagged, split_words
from hmm_tagger.formats.writing import (
    Annotated,
    Fields,
    Origin,
    Writer,
    fields_of,
    free_name,
    latest_name,
    piece_of,
)
from hmm_tagger.pieces import gap_between, slices_of

TAGGED, SEGMENTED = "tagged", "segmented"  # the names of the column that is added


class _Layout(NamedTuple):
    """`header_line` is 0 if there is no header, and `column` counts from 0."""

    delimiter: str
    header_line: int
    names: list[str]
    column: int
    is_padded: bool = False  # with a space after each delimiter


def recognises(stream: Stream, reading: Reading) -> bool:
    return _layout(stream, reading) is not None


def read(stream: Stream, reading: Reading) -> Batches:
    """For a corpus, the words in the column that the writer adds. Otherwise the texts."""
    layout = _layout(stream, reading)
    if layout is None:
        wanted = reading.text_column or (TAGGED if reading.is_corpus else "text")
        rows = max((rows for _, rows in _readings(stream)), key=_width)
        header = next((cells for _, cells in rows if len(cells) == _width(rows)), [])
        if not any(header):
            return iter(())
        raise FormatError(
            f"{stream.name}: no column is called {wanted!r}. The columns are "
            f"{tables.listed(header)}. Name the one that holds the text with --text-column, or say "
            "--input-format columns for a word on each row, or --input-format text for prose."
        )
    return in_batches(_passages(stream, reading, layout))


class DocumentTableWriter(Writer):
    """The rows that were read, each with one more cell: its words, or its word/TAG."""

    def __init__(self, delimiter: str, **settings: Any) -> None:
        super().__init__(**settings)
        self._delimiter = delimiter
        self._names: list[str] | None = None
        self._last_words = ""  # of the pieces of a very long text

    def write(self, item: Annotated, origin: Origin) -> str:
        fields = fields_of(item.passage)
        if item.passage.text is not None and fields.delimiter and fields.text_name is not None:
            if piece_of(item.passage).whole:
                return self._piece(item, origin)
            cells = [*fields.of_passage.values(), tables.as_literal(self.added_cell(item))]
            return self._row(cells, tables.as_literal(origin.file))
        names = list(fields.of_passage)
        if not names or self._names not in (None, names):
            raise tables.columns_differ(origin.file)
        if self._names:
            return ""
        self._names = names
        start = tables.start_of(self._delimiter)
        if "\t" not in (self._delimiter, fields.delimiter):  # a table with semicolons keeps them
            self._delimiter = fields.delimiter or self._delimiter
        added = free_name(self.added_name(), names)
        return start + self._row([*names, added], free_name("file", names)) * fields.has_header

    def lead_in(self, whole: Passage, origin: Origin) -> Iterator[str]:
        """The cells that were read and the start of the added one, all in quotation marks."""
        self._last_words = ""
        for cell in fields_of(whole).of_passage.values():
            yield '"'
            yield from map(tables.inside_quotes, slices_of(cell))
            yield '"' + self._delimiter
        yield '"'

    def _piece(self, item: Annotated, origin: Origin) -> str:
        words, before = self.added_cell(item), self._last_words
        self._last_words = words or before
        text = gap_between(before, words) + words if before else tables.as_literal(words)
        ending = '"' + self._row([""], tables.as_literal(origin.file))
        return tables.inside_quotes(text) + ending * piece_of(item.passage).is_last

    def added_name(self) -> str:
        return TAGGED if self.has_tags else SEGMENTED

    def added_cell(self, item: Annotated) -> str:
        return line_of(item, self)

    def _row(self, cells: list[str], file: str) -> str:
        return tables.join_cells(cells + [file] * self.has_file_names, self._delimiter) + "\n"


def _passages(stream: Stream, reading: Reading, layout: _Layout) -> Iterator[Passage]:
    names, text_name = layout.names, layout.names[layout.column]
    rows = tables.rows_of(stream.lines(), layout.delimiter, stream.name, trim=layout.is_padded)
    header = Fields(dict.fromkeys(names), (), text_name, None, layout.delimiter)
    yield Passage(source=header._replace(has_header=bool(layout.header_line)))
    for line, cells in dropwhile(lambda row: row[0] <= layout.header_line, rows):
        if not any(map(str.strip, cells)):
            continue
        tables.check_width((line, cells), len(names), layout.delimiter, stream.name)
        row = dict(zip_longest(names, cells[: len(names)], fillvalue=""))
        if not reading.is_corpus:
            yield Passage(row[text_name], line=line, source=header._replace(of_passage=row))
        elif text_name.endswith(SEGMENTED):
            yield Passage(None, split_words(tables.from_literal(row[text_name])), line=line)
        else:
            words, tags = split_tagged(tables.from_literal(row[text_name]), "/", stream.name, line)
            yield Passage(None, words, tags, line=line)


def _layout(stream: Stream, reading: Reading) -> _Layout | None:
    wanted = reading.text_column or "text"
    readings = sorted(_readings(stream), key=lambda pair: -_width(pair[1]))
    for delimiter, rows in readings:
        for line, cells in map(rows.__getitem__, tables.possible_headers(rows)):
            column = _result_column(cells) if reading.is_corpus else _named_column(wanted, cells)
            if column is not None and (len(cells) > 1 or _width(readings[0][1]) == 1):
                is_padded = len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:])
                names = tables.distinct_names([x.strip() if is_padded else x for x in cells])
                return _Layout(delimiter, line, names, column, is_padded)
    delimiter, rows = readings[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= _width(rows):
        return _Layout(delimiter, 0, [str(n + 1) for n in range(_width(rows))], int(wanted) - 1)
    if rows and not reading.is_corpus:  # one column, whose texts hold delimiters
        line, cells = next((row for row in rows if any(row[1])), rows[0])
        if len(cells) == 1 and _named_column(wanted, cells) == 0:
            return _Layout("," if stream.suffix == ".csv" else "\t", line, cells, 0)
    return None


def _named_column(name: str, cells: Sequence[str]) -> int | None:
    """A number names a column of a table without a header, so it is not looked for."""
    return None if name.isdecimal() else tables.column_named(name, cells)


def _result_column(cells: Sequence[str]) -> int | None:
    names = (latest_name(name, cells) for name in (TAGGED, SEGMENTED))
    return next((cells.index(name) for name in names if name in cells[1:]), None)


def _readings(stream: Stream) -> list[tuple[str, list[tables.Row]]]:
    """The first rows by each delimiter, that of the file's ending first."""
    usual = "," if stream.suffix == ".csv" else "\t"
    head = stream.head()
    delimiters = sorted(tables.DELIMITERS, key=lambda delimiter: delimiter != usual)
    return [(x, tables.first_rows(head, x, trim=False)) for x in delimiters]


def _width(rows: Sequence[tables.Row]) -> int:
    """The number of cells that most rows have, or 1 if the rows disagree."""
    widths = [len(cells) for _, cells in rows if any(cells)]
    width = max(sorted(set(widths), reverse=True), key=widths.count, default=1)
    return width if 2 * widths.count(width) >= len(widths) else 1
