"""Printing rows, so that a spreadsheet shows each cell as the text that it is."""

import csv
import re
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

FORMULA = re.compile(r"'*(?:=|[-+@].)", re.DOTALL)


def printed(rows: Iterable[Iterable[Any]], delimiter: str) -> str:
    """The rows, each with its line end."""
    lines: list[str] = []
    # Some versions of `csv` quote a carriage return only if their own line ends have one.
    csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter).writerows(rows)
    text = "".join(lines)
    if text.count("\r") == len(lines):
        return text.replace("\r", "")
    return "".join([line[:-2] + "\n" for line in lines])


def text_cell(text: str) -> str:
    """`text` on one line, as a cell that will not be run."""
    return text if text.isalnum() else as_literal(" ".join(text.split()))


def as_literal(text: str) -> str:
    """`text` after an apostrophe, if a spreadsheet would otherwise run it as a formula."""
    return "'" + text if FORMULA.match(text) else text


def from_literal(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
