"""The one reader of tables, whatever holds them and whatever their rows mean.

It finds the separator and the header. The rows above the header are titles.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import chain, dropwhile, islice
from typing import Any, NamedTuple

from hmm_tagger.errors import InputError, option
from hmm_tagger.formats.cells import Grid, text_of
from hmm_tagger.formats.delimited import from_literal, has_quoting, plain_cells, quoted_rows
from hmm_tagger.formats.files import WORKBOOKS, TextFile, malformed
from hmm_tagger.formats.json_values import array_in
from hmm_tagger.formats.reading import HEAD_LINE_LENGTH, HEAD_LINES, Stream, typed_lines

Row = tuple[int, list[Any]]  # the line that it starts on, and its cells; a blank line has none

USUAL_DELIMITERS = {".tsv": "\t", ".csv": ","}  # by the ending of a file's name
MAX_TITLE_ROWS = 20
HEAD_LENGTH = 1 << 22  # characters, past which no further row is read ahead
NUMBER = re.compile(r"[-+]?\d[\d.,'’]*(?:[eE][-+]?\d+)?%?")


class Table(NamedTuple):
    """A stream, with the way in which it is split into rows and cells.

    delimiter     what separates cells in a text file; any other container has a `grid`
    head          the first rows, whole, with cells of any type
    header        its cells as text, or none if the table has no header
    header_line   the number of its line, or 0
    rival         another delimiter that splits the first rows just as well
    """

    stream: Stream
    delimiter: str
    head: list[Row]
    grid: Grid | None = None
    header: list[str] = []  # noqa: RUF012
    header_line: int = 0
    rival: str = ""

    @property
    def sample(self) -> list[list[str]]:
        """The first rows below the header that are not empty, as text."""
        rows = (self.as_text(cells) for line, cells in self.head if line > self.header_line)
        return [cells for cells in rows if any(map(str.strip, cells))]

    @property
    def width(self) -> int:
        """The number of cells in the header or, without one, in most rows."""
        if self.header:
            return len(self.header)
        widths = Counter(map(len, self.sample)) or {1: 1}
        return max(widths) if self.grid else max(widths, key=lambda x: (widths[x], x))

    @property
    def is_padded(self) -> bool:
        """Whether it has a space after each delimiter."""
        return len(self.header) > 1 and all(cell.startswith(" ") for cell in self.header[1:])

    @property
    def starts_with_header(self) -> bool:
        """Whether it has a header with no title above it."""
        above = (cells for line, cells in self.head if line < self.header_line)
        return bool(self.header) and not any(map(any, above))

    def rows(self) -> Iterator[Row]:
        """Yield every row below the header once, with its cells as the container has them."""
        rows: Iterator[Row]
        lines = typed_lines(self.stream.typed_blocks())
        if self.grid:
            rows = enumerate(self.grid.rows(), 1)
        elif self._is_quoted():
            rows = quoted_rows(lines, self.delimiter, self.is_padded, self.stream.name)
        else:
            rows = enumerate(map(partial(plain_cells, delimiter=self.delimiter), lines), 1)
        return dropwhile(lambda row: row[0] <= self.header_line, rows)

    def text_rows(self) -> Iterator[Row]:
        """Yield those rows that are not empty, with their cells as text."""
        rows = ((line, self.as_text(cells)) for line, cells in self.rows())
        return (row for row in rows if "".join(row[1]).strip())

    def as_text(self, cells: list[Any]) -> list[str]:
        return list(map(text_of, cells)) if self.grid else cells

    def unescaped(self, cell: str) -> str:
        """Remove the apostrophe that keeps a cell of CSV or TSV from being run as a formula."""
        return cell if self.grid else from_literal(cell)

    def fitted(self, row: Row, width: int) -> list[Any]:
        """Return a row's cells with any that it lacks. Only empty ones may stand past `width`."""
        line, cells = row
        if any(map(str.strip, self.as_text(cells[width:]))):
            advice = f"Put a cell that holds {self.delimiter!r} in double quotes, or name another"
            raise malformed(
                self.stream.name,
                line,
                f"the row has more cells than the {width} of the others. "
                + ("Give each column a name." if self.grid else f"{advice} {option('format')}."),
            )
        return cells + [""] * (width - len(cells))

    def _is_quoted(self) -> bool:
        """Commas need quoting. Tabs are often joined without it, and always are in a corpus."""
        if self.delimiter != "\t":
            return self.delimiter != " "
        if not (self.header or self.stream.suffix in USUAL_DELIMITERS):
            return False
        return has_quoting(typed_lines(self.stream.preview()), self.width)


def open_stream(file: TextFile) -> Stream:
    """Open a file as the container that the ending of its name says it is."""
    if file.sheet is not None and file.suffix not in WORKBOOKS:
        raise InputError(f"{file.name} is no workbook. Leave out {option('sheet')}.")
    if file.suffix not in (*WORKBOOKS, ".parquet"):
        return Stream(file.name, file.suffix, file.typed_blocks(), file)
    stream = Stream(file.name, file.suffix, iter(()))
    module = "workbooks" if file.suffix in WORKBOOKS else "parquet"
    stream.grid = import_module(f"hmm_tagger.formats.{module}").read(file)
    return stream


def find_table(
    stream: Stream, is_headed: Callable[[Table], object], *, has_words: bool = False
) -> Table:
    """Return the table under the first header that `is_headed` accepts, or else with no header.

    Only a table that `has_words` may have spaces between its cells.
    """
    if grid := stream.grid or _grid_of_array(stream):
        bare = Table(stream, "", list(enumerate(islice(grid.rows(), HEAD_LINES), 1)), grid)
        headed = [_headed(bare, 0)] if grid.has_header else list(_with_headers(bare))
        return next(filter(is_headed, headed), bare)
    usual = USUAL_DELIMITERS.get(stream.suffix, "\t")
    tables = [_split(stream, delimiter) for delimiter in dict.fromkeys([usual, *"\t,;|"])]
    best = _best_split(tables)
    bare = best[0] if has_words or best[0].width > 1 else tables[0]  # A few texts may hold a `;`.
    if has_words and stream.suffix not in USUAL_DELIMITERS and _may_be_spaced(bare):
        best.append(bare := _split(stream, " "))
    headed = [x for table in best for x in _with_headers(table) if x.width > 1]
    headed += [x for x in _with_headers(tables[0]) if x.width == 1]
    return next(filter(is_headed, headed), bare)


def _split(stream: Stream, delimiter: str) -> Table:
    """Return the table, with no header, whose first rows this delimiter gives."""
    if delimiter not in stream.heads:
        rows = quoted_rows(stream.peek(typed=True, most=None), delimiter)
        if delimiter == " ":
            rows = enumerate((plain_cells(line, " ") for line in stream.peek()), 1)
        head, length = [], 0
        for row in islice(rows, HEAD_LINES):
            head.append(row)
            if (length := length + sum(map(len, row[1]))) > HEAD_LENGTH and len(head) > 2:
                break
        stream.heads[delimiter] = head
    return Table(stream, delimiter, stream.heads[delimiter])


def _best_split(tables: list[Table]) -> list[Table]:
    """Keep the delimiters that split the largest share of rows.

    Tabs come first, since text has few, and then whichever gives rows of the fewest widths.
    A count would not do, since a wrong delimiter takes each line of a quoted cell for a row.
    """
    samples = (table.sample for table in tables)
    shares = [sum(len(cells) > 1 for cells in rows) / (len(rows) or 1) for rows in samples]
    best = [table for table, share in zip(tables, shares, strict=True) if share == max(shares)]
    if not max(shares):
        return best[:1]
    ranks = {x.delimiter: (x.delimiter != "\t", len(set(map(len, x.sample)))) for x in best}
    best.sort(key=lambda table: ranks[table.delimiter])
    if len(best) > 1 and ranks[best[0].delimiter] == ranks[best[1].delimiter]:
        best[0] = best[0]._replace(rival=best[1].delimiter)
    return best


def _may_be_spaced(table: Table) -> bool:
    """Tell whether the lines are short, and most of them hold no other delimiter."""
    widths = [len(cells) for cells in table.sample if not cells[0].startswith("# ")]
    is_short = all(len(line) < HEAD_LINE_LENGTH for line in table.stream.peek())
    return is_short and 2 * widths.count(1) >= len(widths)


def _with_headers(table: Table) -> Iterator[Table]:
    """Yield the table under each row that has only titles above it.

    A title ends in an earlier column than the header does, or has an empty row below it.
    """
    widest = 0
    for index, (_, cells) in enumerate(table.head[:MAX_TITLE_ROWS]):
        width = max((n for n, x in enumerate(table.as_text(cells), 1) if x.strip()), default=0)
        if width > widest:
            yield _headed(table, index)
        widest = max(widest, width) if width else 0


def _headed(table: Table, index: int) -> Table:
    line, cells = table.head[index]
    return table._replace(header=table.as_text(cells), header_line=line)


def _grid_of_array(stream: Stream) -> Grid | None:
    """Return a JSON array as a table, with a column for each field that its objects have."""
    if (items := array_in(stream)) is None:
        return None
    if not all(isinstance(item, dict) for item in items):
        return Grid(lambda: (item if isinstance(item, list) else [item] for item in items))
    names = list(dict.fromkeys(name for item in items for name in item))
    return Grid(lambda: chain([names[:]], ([*map(x.get, names)] for x in items)), has_header=True)
