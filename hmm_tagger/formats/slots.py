"""The slots of a template, which `printer.Printer` fills in for each token.

A slot from 0 up is that cell of the row that the token was read from. The others are named here.
"""

from collections.abc import Iterable

Part = str | int  # text, or a slot

START, END, SENTENCE = -1, -2, -3
WORD = -4  # the number of the next word, from 1
FIRST_WORD, LAST_WORD = -5, -6  # the numbers that the words of a multiword token will have
SHARED = -7  # `SHARED - n` is the nth of the strings that the tokens of a passage share


def row_of(cells: Iterable[Part], delimiter: str) -> list[Part]:
    """The template of a row, with its line end."""
    parts = [part for cell in cells for part in (cell, delimiter)]
    parts[-1] = "\n"
    return parts
