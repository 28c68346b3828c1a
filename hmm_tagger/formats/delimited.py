"""Splits the lines of CSV and TSV into rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial

from hmm_tagger.formats.files import MAX_LINE_LENGTH, malformed

SPACED_CELL = re.compile(r"[\S\xa0]+")
WORTH_QUOTING = re.compile(r'["\t\r\n,;]')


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
