"""The one reader of tables, whatever their rows hold: documents, tokens or listed words.

It gives every row with its cells as they were typed, titles and empty rows too.
"""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.files import MAX_LINE_LENGTH, malformed
from hmm_tagger.formats.reading import HEAD_LINE_LENGTH, TYPED_LINE, Stream

Row = tuple[int, list[str]]  # the line that it starts on, and its cells; a blank line has none

DELIMITERS = {".tsv": "\t", ".csv": ","}  # by the ending of a file's name
MAX_TITLE_ROWS = 20
NUMBER = re.compile(r"[-+]?\d[\d.,'’]*(?:[eE][-+]?\d+)?%?")
WORTH_QUOTING = re.compile(r'["\t\r\n,]')
SPACED_CELL = re.compile(r"[\S\xa0]+")


class Table(NamedTuple):
    """A stream, and how it is parted.

    header        its cells, or none if the table has no header
    header_line   0 if it has none; the rows above are titles
    sample        the first rows below the header that are not empty
    has_words     its cells are words, in which a quotation mark is seldom quoting
    """

    stream: Stream
    delimiter: str
    header: list[str]
    header_line: int
    sample: list[list[str]]
    has_words: bool = False

    @property
    def width(self) -> int:
        """That of the header, or of most rows, or 1 if they disagree."""
        widths = [len(cells) for cells in self.sample]
        usual = max(sorted(set(widths), reverse=True), key=widths.count, default=1)
        return len(self.header) or (usual if 2 * widths.count(usual) >= len(widths) else 1)

    @property
    def is_padded(self) -> bool:
        """Whether it has a space after each delimiter."""
        return len(self.header) > 1 and all(cell.startswith(" ") for cell in self.header[1:])

    def rows(self) -> Iterator[Row]:
        """All of them, once. A line keeps its own end, which may be part of a quoted cell."""
        return self._parsed(
            chain.from_iterable(map(TYPED_LINE.findall, self.stream.typed_blocks()))
        )

    def fitted(self, row: Row, width: int) -> list[str]:
        """The cells of a row, with any that it lacks. Only empty ones may stand past `width`."""
        line, cells = row
        if any(map(str.strip, cells[width:])):
            raise malformed(
                self.stream.name,
                line,
                f"the row has more cells than the {width} of the others. Put a cell that holds "
                f"{self.delimiter!r} in double quotes, or name another {option('format')}.",
            )
        return cells + [""] * (width - len(cells))

    def _parsed(self, lines: Iterable[str]) -> Iterator[Row]:
        delimiter, rest, number = self.delimiter, iter(lines), 0
        if delimiter == " ":  # these have no quoting
            yield from enumerate(map(SPACED_CELL.findall, rest), 1)
            return
        put_back: list[str] = []

        def next_line() -> str:
            return put_back.pop() if put_back else next(rest, "")

        while line := put_back.pop() if put_back else next(rest, ""):
            number += 1
            text = line.rstrip("\r\n")
            cells = text.split(delimiter) if text else []
            if '"' not in text:
                yield number, cells
                continue
            quoted, taken = self._quoted_row(line, next_line)
            if delimiter == "\t" and not (quoted and self._is_quoting(cells, quoted, taken)):
                put_back += reversed(taken[1:])
                yield number, cells
            elif quoted:
                yield number, quoted
                number += len(taken) - 1
            else:
                raise malformed(
                    self.stream.name,
                    number,
                    "a quotation mark is not closed at the end of its cell. Put the whole cell in "
                    "double quotes, and write each one inside it twice.",
                )

    def _quoted_row(self, line: str, next_line: Callable[[], str]) -> tuple[list[str], list[str]]:
        """The cells of the row that opens with `line`, or none if it is faulty, and its lines."""
        taken = [line]

        def fed() -> Iterator[str]:
            yield line
            for further in iter(next_line, ""):
                taken.append(further)
                yield further

        skips_space = f'{self.delimiter} "' in line and self.is_padded
        reader = csv.reader(
            fed(), delimiter=self.delimiter, skipinitialspace=skips_space, strict=True
        )
        usual_limit = csv.field_size_limit(MAX_LINE_LENGTH)  # the whole process shares it
        try:
            return next(reader), taken
        except csv.Error:
            return [], taken
        finally:
            csv.field_size_limit(usual_limit)

    def _is_quoting(self, typed: list[str], quoted: list[str], lines: list[str]) -> bool:
        """Between tabs, spreadsheets quote cells, but corpora write `"yes"` or `"` as a word."""
        if not self.has_words:
            return True
        if not (self.header or self.stream.suffix in DELIMITERS):
            return False
        if len(lines) > 1:  # unless each line is a whole row by itself
            width = len(self.header or typed)
            return any(line.strip() and line.count("\t") != width - 1 for line in lines)
        if len(quoted) != len(typed):  # a tab inside quotes, or two quotation marks as cells
            return len(quoted) == len(self.header)
        if all(x.startswith('"') or NUMBER.fullmatch(x) for x in typed if x):
            return True  # some programs quote all text
        return all(x == y or WORTH_QUOTING.search(y) for x, y in zip(typed, quoted, strict=True))


def find_table(
    stream: Stream, is_headed: Callable[[Table], object], *, has_words: bool = False
) -> Table:
    """The first way to read `stream` that `is_headed` accepts, or else a table with no header.

    Only a table of words may have spaces between its cells.
    """
    head = [line[:HEAD_LINE_LENGTH] for line in stream.peek(typed=True)]
    usual = DELIMITERS.get(stream.suffix, "\t")
    readings = []
    for delimiter in dict.fromkeys([usual, *"\t,;|", *" " * has_words]):
        bare, rows = Table(stream, delimiter, [], 0, [], has_words), []
        with suppress(FormatError):  # the last cell may be cut short; a real fault shows later
            for row in bare._parsed(head):
                rows.append(row)
        readings.append((bare._replace(sample=_filled(rows)), rows))
    readings.sort(key=lambda reading: _unlikeliness(reading[0]))
    headed = [
        bare._replace(header=rows[n][1], header_line=rows[n][0], sample=_filled(rows[n + 1 :]))
        for bare, rows in readings
        for n in _possible_headers(rows)
    ]
    wide = [table for table in headed if table.width > 1]
    narrow = [table for table in headed if table.width == 1 and table.delimiter == usual]
    return next(filter(is_headed, wide + narrow), readings[0][0])


def output_delimiter(wanted: str, given: str) -> str:
    """CSV that came with semicolons or bars keeps them."""
    return given if wanted == "," and given in ";|" else wanted


def _unlikeliness(table: Table) -> tuple[int, int]:
    """Text holds spaces and commas, but seldom tabs. Among the others, the widest table is best."""
    rank = {"\t": 0, " ": 2}.get(table.delimiter, 1)
    return (rank, -table.width) if table.width > 1 else (3, 0)


def _filled(rows: list[Row]) -> list[list[str]]:
    return [cells for _, cells in rows if any(map(str.strip, cells))]


def _possible_headers(rows: list[Row]) -> Iterator[int]:
    """The places in `rows` that have only titles above: narrower rows, or any before a gap."""
    widest = 0
    for place, (_, cells) in enumerate(islice(rows, MAX_TITLE_ROWS)):
        width = sum(bool(cell.strip()) for cell in cells)
        if width > widest:
            yield place
        widest = max(widest, width) if width else 0
