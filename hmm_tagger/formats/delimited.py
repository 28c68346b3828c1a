"""Reads and writes CSV and TSV, so that a spreadsheet shows each cell as the text that it is."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

from hmm_tagger.formats.cells import text_of
from hmm_tagger.formats.files import MAX_LINE_LENGTH, malformed

SPACED_CELL = re.compile(r"[\S\xa0]+")
WORTH_QUOTING = re.compile(r'["\t\r\n,;]')
MOST_REMEMBERED = 50_000  # cells
FORMULA = re.compile(r"'*(?:=|[-+@].)", re.DOTALL)
NEGATIVE = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
_ECHO = SimpleNamespace(write=str)  # so that `writerow` returns its line


def plain_cells(line: str, delimiter: str) -> list[str]:
    """Split a line in which nothing is quoted. A blank line has no cells."""
    if delimiter == " ":
        return SPACED_CELL.findall(line)
    line = line.rstrip("\r\n")
    return line.split(delimiter) if line else []


def quoted_rows(
    lines: Iterable[str], delimiter: str, is_padded: bool = False, file: str | None = None
) -> Iterator[tuple[int, list[str]]]:
    """Yield the cells of each row, after the number of its first line.

    Faulty quoting is an error in the `file` of that name. Without a name, it is read as text.
    """
    number = 1
    for cells, typed in _parsed(lines, delimiter, is_padded):
        if cells is not None:
            yield number, cells
        elif file is None:
            yield from enumerate([plain_cells(line, delimiter) for line in typed], number)
        else:
            raise malformed(
                file,
                number,
                "a quotation mark is not closed at the end of its cell. Put the whole cell in "
                "double quotes, and write each one inside it twice.",
            )
        number += len(typed)


def has_quoting(lines: Iterable[str], width: int) -> bool:
    """Tell whether the lines of a tab-separated table were quoted, or only joined with tabs.

    They were quoted if some row needs that to have `width` cells, or if every quotation mark
    stands as a spreadsheet would have written it.
    """
    is_as_written = True
    for cells, typed in _parsed(lines, "\t", False):
        if '"' not in typed[0]:
            continue
        rows = [plain_cells(x, "\t") for x in typed if x.strip() and not x.startswith("# ")]
        if cells is None:
            is_as_written = False
        elif not rows or any(len(row) != width for row in rows):
            if len(cells) == width:
                return True
        elif len(rows) > 1 or len(cells) != width:  # Each line is a whole row by itself.
            is_as_written = is_as_written and width == 1
        elif width > 1 and all(cell.startswith('"') for cell in rows[0]):
            return True  # Some programs quote every cell, or every name in the header.
        elif is_as_written:
            is_as_written = all(map(_is_as_written, rows[0], cells))
    return is_as_written


def _is_as_written(typed: str, cell: str) -> bool:
    return '"' not in cell if typed == cell else bool(WORTH_QUOTING.search(cell))


def _parsed(
    lines: Iterable[str], delimiter: str, is_padded: bool
) -> Iterator[tuple[list[str] | None, list[str]]]:
    """Yield each row's cells, or None if its quoting is faulty, with the lines that it took."""
    rest = iter(lines)
    opening: list[str] = []  # the line that `csv` is to start with
    typed: list[str] = []
    reader = partial(csv.reader, delimiter=delimiter, strict=True)
    plain = reader(_fed(opening, rest, typed))
    padded = reader(_fed(opening, rest, typed), skipinitialspace=True)
    for line in rest:
        if '"' not in line:
            yield plain_cells(line, delimiter), [line]
            continue
        opening.append(line)
        typed.clear()
        usual_limit = csv.field_size_limit(MAX_LINE_LENGTH)  # the whole process shares it
        try:
            cells = next(padded if is_padded and f'{delimiter} "' in line else plain)
        except csv.Error:
            cells = None
        finally:
            csv.field_size_limit(usual_limit)
        yield cells, typed.copy()


def _fed(opening: list[str], rest: Iterator[str], typed: list[str]) -> Iterator[str]:
    """Yield the lines that `csv` asks for, and note them in `typed`.

    Compiled, a closure would form a cycle with its reader, and so keep the file open.
    """
    while line := opening.pop() if opening else next(rest, ""):
        typed.append(line)
        yield line


def printed(rows: Iterable[Sequence[Any]], delimiter: str) -> str:
    """Return the rows, each with its line end."""
    lines: list[str] = []
    writer = None
    for row in rows:
        line = _as_it_is(row, delimiter)
        if not line:
            # Some versions of `csv` quote a carriage return only if their own line ends have one.
            writer = writer or csv.writer(_ECHO, delimiter=delimiter, lineterminator="\r\n")
            line = writer.writerow([text_of(cell) for cell in row]).removesuffix("\r\n")
        lines.append(line)
    lines.append("")
    return "\n".join(lines)


def _as_it_is(row: Any, delimiter: str) -> str:
    """Join a row that needs no quoting, five times as fast as `csv`. Any other gives ""."""
    try:
        line = delimiter.join(row)
    except TypeError:
        return ""
    gaps, mark = 0, delimiter[0]
    for character in line:
        if character in '"\r\n':
            return ""
        gaps += character == mark
    return line if gaps == len(row) - 1 else ""


class CellMaker(dict[Any, str]):
    """Makes the cells of one column. It remembers them, as most words and all tags come again."""

    def cells(self, values: Iterable[Any]) -> list[str]:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        return list(map(self.__getitem__, values))

    def __missing__(self, value: Any) -> str:
        cell = self[value] = text_cell(value)
        return cell


def text_cell(value: Any) -> str:
    """Return a value on one line, as a cell that will not be run."""
    return as_literal(" ".join(value.split()) if isinstance(value, str) else value)


def as_literal(value: Any) -> str:
    """Return a value as a cell, after an apostrophe if a spreadsheet would run it as a formula."""
    if not isinstance(value, str):
        return text_of(value)
    is_formula = value[:1] in "'=-+@" and FORMULA.match(value) and not NEGATIVE.fullmatch(value)
    return "'" + value if is_formula else value


def from_literal(cell: str) -> str:
    """Return a cell without the apostrophe that `as_literal` would have given it."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
