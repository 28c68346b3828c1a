"""Tables, and how they are lined up in a terminal."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# Control characters, line separators, changes of direction and lone surrogates.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# What only changes the emoji before it: a skin tone, or another that is joined to it.
EMOJI_TAIL = re.compile("(?<=.)[\U0001f3fb-\U0001f3ff]|\u200d[\u2600-\u2bff\U0001f000-\U0001faff]")
SHOWN_AS_EMOJI = re.compile(".\ufe0f")
LINE_WIDTH = 100


class Table(NamedTuple):
    """The first `text_columns` hold text, and the others numbers. `caption` stands above them."""

    headings: list[str]
    rows: list[list[str]]
    text_columns: int = 1
    caption: str = ""


def tables_text(tables: Iterable[Table]) -> str:
    """Return the tables that have rows as text, with their columns lined up."""
    return "\n".join(_table_text(table) for table in tables if table.rows)


def paragraph(text: str, bullet: str = "") -> str:
    """Wrap `text` at its spaces for a terminal, with its lines hanging after `bullet`."""
    wrapper = textwrap.TextWrapper(
        LINE_WIDTH, bullet, " " * len(bullet), break_long_words=False, break_on_hyphens=False
    )
    return wrapper.fill(printable(text)) + "\n"


def printable(text: str) -> str:
    """Return `text` with each character escaped that a terminal would obey."""
    return UNPRINTABLE.sub(lambda found: repr(found[0])[1:-1], text)


def width_of(text: str) -> int:
    """Count a text's terminal columns: two for a wide character, none for a combining one."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(x) in ("W", "F") else 1
        for x in SHOWN_AS_EMOJI.sub("  ", EMOJI_TAIL.sub("", text))
        if unicodedata.category(x) not in ("Mn", "Me", "Cf")
    )


def _table_text(table: Table) -> str:
    rows = [[printable(cell) for cell in row] for row in [table.headings, *table.rows]]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    lines = [paragraph(table.caption)] if table.caption else []
    for row in rows:
        cells = []
        for column, cell in enumerate(row):
            padding = " " * (widths[column] - width_of(cell))
            cells.append(cell + padding if column < table.text_columns else padding + cell)
        lines.append("  ".join(cells).rstrip() + "\n")
    return "".join(lines)
