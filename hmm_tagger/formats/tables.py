"""Rows and cells, as spreadsheets save them: what every kind of table is read and written by."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, repeat
from operator import add

from hmm_tagger.errors import FormatError
from hmm_tagger.formats.cells import trimmed
from hmm_tagger.formats.files import MAX_LINE_LENGTH, excerpt, malformed

Row = tuple[int, list[str]]  # the line that it starts on, and its cells

DELIMITERS = ("\t", ",", ";", "|")
WORD_HEADINGS = ("word", "words", "token", "tokens", "form", "词", "词语", "单词", "詞", "text")
TAG_HEADINGS = (
    "tag", "tags", "pos", "postag", "postags", "partofspeech", "upos", "xpos", "label",
    "词性", "詞性", "标签",
)  # fmt: skip
MAX_TITLE_ROWS = 20
ROWS_AT_ONCE = 100
TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum|合计|总计|小计|合計|總計)\W*", re.IGNORECASE)
FORMULA = re.compile(r"'*(?:=|[-+@].)", re.DOTALL)
NEEDS_QUOTES = re.compile(r'["\r\n]')
# A tab-separated line in which a quotation mark at the start of a cell is part of its text.
UNQUOTED = re.compile(r'(?:^|\t)"(?:(?:[^"\t]|"")*+"[^"\t]|\t|$)')


def rows_of(lines: Iterable[str], delimiter: str, name: str, *, trim: bool = True) -> Iterator[Row]:
    """The rows in `lines`, the whole of the file `name`. A quoted cell may hold line breaks."""
    last_line = 0  # of the row before

    def requoted(number: int, line: str) -> str:
        """Spreadsheets quote a tab-separated cell that holds a quotation mark. Corpora do not."""
        is_unquoted = '"' in line and number == last_line + 1 and UNQUOTED.search(line)
        return join_cells(line.split("\t"), "\t") if is_unquoted else line

    fed = map(add, map(requoted, count(1), lines) if delimiter == "\t" else lines, repeat("\n"))
    reader = csv.reader(fed, delimiter=delimiter, skipinitialspace=trim, strict=True)
    is_faulty = False
    while not is_faulty:
        rows = []
        usual_limit = csv.field_size_limit(MAX_LINE_LENGTH)  # the whole process shares it
        try:
            for cells in islice(reader, ROWS_AT_ONCE):
                rows.append((last_line + 1, trimmed(cells) if trim else cells))
                last_line = reader.line_num
        except csv.Error:
            is_faulty = True
        finally:
            csv.field_size_limit(usual_limit)
        yield from rows
        if not rows:
            break
    if is_faulty:
        raise malformed(
            name,
            last_line + 1,
            "a quotation mark is not closed at the end of its cell. Put the whole cell in double "
            "quotes, and write each one inside it twice.",
        )


def first_rows(head: Sequence[str], delimiter: str, *, trim: bool = True) -> list[Row]:
    """The rows of a file's first lines, as far as this delimiter can read them."""
    rows: list[Row] = []
    try:
        for row in rows_of(head, delimiter, "", trim=trim):
            rows.append(row)
    except ValueError:
        pass  # the last cell may be cut short, and a real fault is reported when it is read
    return rows


def possible_headers(rows: Sequence[Row]) -> Iterator[int]:
    """The places in `rows` that have only titles above: narrower rows, or any before a gap."""
    widest = 0
    for place, (_, cells) in enumerate(islice(rows, MAX_TITLE_ROWS)):
        width = sum(map(bool, cells))
        if width > widest:
            yield place
        widest = max(widest, width) if width else 0


def heading(cell: str) -> str:
    """A column's name in lower case, without spaces or signs."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell)).lower()


def column_named(name: str | int, header: Sequence[str]) -> int | None:
    """The place of a column, by its exact name, by its heading, or by its number from 1."""
    if name in header:
        return header.index(str(name))
    name = str(name)
    if name.isdecimal():
        return int(name) - 1 if 1 <= int(name) <= len(header) else None
    headings = list(map(heading, header))
    return headings.index(heading(name)) if heading(name) in filter(None, headings) else None


def listed(header: Iterable[str]) -> str:
    """Columns by number and name, for a message."""
    return ", ".join(f"{n} {excerpt(cell, 20)}" for n, cell in enumerate(islice(header, 20), 1))


def join_cells(cells: Iterable[str], delimiter: str) -> str:
    """A row, without its line end."""
    return delimiter.join([quoted(cell, delimiter) for cell in cells])


def quoted(cell: str, delimiter: str) -> str:
    needs_quotes = delimiter in cell or NEEDS_QUOTES.search(cell)
    return f'"{inside_quotes(cell)}"' if needs_quotes else cell


def inside_quotes(text: str) -> str:
    return text.replace('"', '""')


def text_cell(text: str, delimiter: str) -> str:
    """`text` as a cell on one line, which a spreadsheet will not run."""
    return quoted(as_literal(" ".join(text.split())), delimiter)


def as_literal(text: str) -> str:
    """`text` after an apostrophe, if a spreadsheet would otherwise run it as a formula."""
    return "'" + text if FORMULA.match(text) else text


def from_literal(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def distinct_names(header: Sequence[str]) -> list[str]:
    """A name for each column: its own, with its number added if it is repeated."""
    names: list[str] = []
    for number, name in enumerate(header, 1):
        names.append(f"{name}#{number}" if name in names else name)
    return names


def check_width(row: Row, width: int, delimiter: str, name: str) -> None:
    if any(map(str.strip, row[1][width:])):
        raise malformed(
            name,
            row[0],
            f"the row has more cells than the {width} of the others. Put a cell that holds "
            f"{delimiter!r} in double quotes, or name another --input-format.",
        )


def columns_differ(name: str) -> FormatError:
    """The error for a file that cannot go on the table that is being written."""
    return FormatError(
        f"{name}: its columns are not those of the file before it. Write to a folder, or as JSON "
        "Lines."
    )


def start_of(delimiter: str) -> str:
    """CSV opens with a byte-order mark, without which Excel misreads UTF-8."""
    return "" if delimiter == "\t" else "\ufeff"
