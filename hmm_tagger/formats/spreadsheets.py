"""Prints rows, so that a spreadsheet shows each cell as the text that it is."""

import csv
import re
from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Any

from hmm_tagger.formats.cells import text_of

MOST_REMEMBERED = 50_000  # cells
FORMULA = re.compile(r"'*(?:=|[-+@].)", re.DOTALL)
NEGATIVE = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
_ECHO = SimpleNamespace(write=str)  # so that `writerow` returns its line


class CellMaker(dict[Any, str]):
    """Makes the cells of one column. It remembers them, as most words and all tags come again."""

    def cells(self, values: Iterable[Any]) -> list[str]:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        return list(map(self.__getitem__, values))

    def __missing__(self, value: Any) -> str:
        cell = self[value] = text_cell(value)
        return cell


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
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
