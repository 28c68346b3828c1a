"""The steps that readers take for every cell or token, kept together so that they are compiled."""

from typing import Any


def column_of(rows: list[list[str]], column: int) -> list[str]:
    return [cells[column] for cells in rows]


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

    def add(self, lines: list[str], first: int, start: int, rows: dict[int, list[str]]) -> int:
        """Add the cells of lines from `start`, and give the place of the first that is no word.

        The sentence starts at `first`, and `rows` counts places from there.
        """
        for place in range(start, len(lines)):
            line = lines[place]
            cells = line.split("\t")
            if len(cells) != self.width or not cells[self.form].strip():
                return place
            if self.number >= 0 and not _is_numeral(cells[self.number], len(rows) + 1):
                return place
            rows[place - first] = cells
        return len(lines)


def _is_numeral(text: str, number: int) -> bool:
    """Whether `text == str(number)`, for a positive number, without making that string."""
    position = len(text)
    while position and number and ord(text[position - 1]) == ord("0") + number % 10:
        position, number = position - 1, number // 10
    return not position and not number
