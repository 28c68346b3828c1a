"""Printing rows, so that a spreadsheet shows each cell as the text that it is."""

import csv
import re
from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Any

FORMULA = re.compile(r"'*(?:=|[-+@].)", re.DOTALL)
_ECHO = SimpleNamespace(write=str)  # so that `writerow` returns its line


def printed(rows: Iterable[Sequence[Any]], delimiter: str) -> str:
    """The rows, each with its line end."""
    lines: list[str] = []
    writer = None
    for row in rows:
        line = _as_it_is(row, delimiter)
        if not line:
            # Some versions of `csv` quote a carriage return only if their own line ends have one.
            writer = writer or csv.writer(_ECHO, delimiter=delimiter, lineterminator="\r\n")
            line = writer.writerow(row).removesuffix("\r\n")
        lines.append(line)
    lines.append("")
    return "\n".join(lines)


def _as_it_is(row: Any, delimiter: str) -> str:
    """A row of strings that need no quoting, for which `csv` would take five times as long."""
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


def text_cell(text: str) -> str:
    """`text` on one line, as a cell that will not be run."""
    return text if text.isalnum() else as_literal(" ".join(text.split()))


def as_literal(text: str) -> str:
    """`text` after an apostrophe, if a spreadsheet would otherwise run it as a formula."""
    return "'" + text if FORMULA.match(text) else text


def from_literal(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
