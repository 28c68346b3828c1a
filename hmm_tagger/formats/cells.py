"""The steps that readers take for every cell or token, kept together so that they are compiled.

A row that is kept until it is written again is one string, with a separator between its cells.
A string for each cell would not stay in cache.
"""

from typing import Any


def column_of(rows: list[list[str]], column: int) -> list[str]:
    return [cells[column] for cells in rows]


def cells_in(rows: list[str], column: int) -> list[str]:
    """One column of lines of CoNLL-U."""
    cells = []
    for row in rows:
        start, end = _cell_at(row, column)
        cells.append(row[start:end])
    return cells


def are_blank(rows: list[str], column: int) -> list[bool]:
    """For each line of CoNLL-U, whether a column has only the underscore that means nothing."""
    found = []
    for row in rows:
        start, end = _cell_at(row, column)
        found.append(end == start + 1 and row[start] == "_")
    return found


def field_of(objects: list[dict[str, Any]], name: str) -> list[Any]:
    """That of each object, or None."""
    return [fields.get(name) for fields in objects]


def trimmed(cells: list[str]) -> list[str]:
    """The same list, with no white space around its cells."""
    for place, cell in enumerate(cells):
        if cell and (cell[0].isspace() or cell[len(cell) - 1].isspace()):
            cells[place] = cell.strip()
    return cells


def are_words(values: list[Any]) -> bool:
    """Whether all are strings, and none is blank."""
    return all(isinstance(value, str) and value.strip() for value in values)


def changes_in(values: list[Any]) -> list[int]:
    """The places of the values that differ from the one before."""
    return [place for place in range(1, len(values)) if values[place] != values[place - 1]]


def true_spans(text: str, words: list[str], starts: list[Any], ends: list[Any]) -> list[Any] | None:
    """The (start, end) of each word, or None unless they are all offsets of it in `text`."""
    spans = []
    for place, word in enumerate(words):
        start, end = starts[place], ends[place]
        if type(start) is not int or type(end) is not int or text[start:end] != word:
            return None
        spans.append((start, end))
    return spans


class WordRows:
    """Finds the CoNLL-U lines that are words. `number` is the ID column, or -1 if there is none."""

    def __init__(self, width: int, number: int, form: int) -> None:
        self.width, self.number, self.form = width, number, form

    def add(self, lines: list[str], start: int, rows: list[str]) -> int:
        """Add lines from `start` to a sentence's `rows`, up to the first that is no word's.

        Returns the place of that line.
        """
        for place in range(start, len(lines)):
            line = lines[place]
            if not self._is_word(line, len(rows) + 1):
                return place
            rows.append(line)
        return len(lines)

    def _is_word(self, line: str, number: int) -> bool:
        width = 1
        for character in line:
            width += character == "\t"
        if width != self.width:
            return False
        if self.number >= 0:
            start, end = _cell_at(line, self.number)
            if not _is_numeral(line, start, end, number):
                return False
        start, end = _cell_at(line, self.form)
        while start < end and line[start].isspace():
            start += 1
        return start < end


def _cell_at(row: str, column: int) -> tuple[int, int]:
    """Where a cell of a tab-separated row starts and ends."""
    start = end = 0
    for character in row:
        if character == "\t":
            if not column:
                break
            column, start = column - 1, end + 1
        end += 1
    return start, end


def _is_numeral(text: str, start: int, end: int, number: int) -> bool:
    """Whether `text[start:end] == str(number)`, for a positive number, without making either."""
    while end > start and number and ord(text[end - 1]) == ord("0") + number % 10:
        end, number = end - 1, number // 10
    return end == start and not number
