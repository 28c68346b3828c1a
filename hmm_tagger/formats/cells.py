"""Cells of any container, which may hold numbers, dates or lists as well as text."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec import Raw

from hmm_tagger.formats.json_values import to_json


class Grid(NamedTuple):
    """The rows of a container that has cells of its own, and so needs no separator.

    rows         gives all of them, each time that it is called; an empty cell is None
    has_header   whether the container says that the first row is the header
    sheets       the sheet that is read, and then any others that hold something
    schema       the types of a Parquet file's columns
    """

    rows: Callable[[], Iterator[list[Any]]]
    has_header: bool = False
    sheets: tuple[str, ...] = ()
    schema: Any = None


def text_of(cell: Any) -> str:
    """Return a cell as a text file would hold it."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list | dict | Raw):
        return to_json(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    return "" if cell is None or cell != cell else str(cell)  # NaN is a missing value too


def whole_number(cell: Any) -> int | None:
    """Return an offset. pandas writes 7 as 7.0 in a column that has empty cells."""
    digits, _, fraction = text_of(cell).strip().partition(".")
    is_whole = digits.isdecimal() and len(digits) < 19 and not fraction.strip("0")
    return int(digits) if is_whole else None


def value_of(cell: Any) -> Any:
    """Return a cell for a container with types. JSON's fractions were kept as they were typed."""
    return float(bytes(cell)) if isinstance(cell, Raw) else cell
