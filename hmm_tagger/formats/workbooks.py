"""Reads a sheet of a workbook with calamine, and writes one with XlsxWriter."""

import datetime
import math
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from hmm_tagger.errors import FormatError, LimitError, option
from hmm_tagger.formats.cells import Grid, text_of, value_of
from hmm_tagger.formats.files import TextFile
from hmm_tagger.formats.headings import column_named, listed

MAX_ROWS, MAX_COLUMNS, MAX_CELL_LENGTH = 1_048_576, 16_384, 32_767
MAX_DIGITS = 15  # that Excel keeps of a number
# A cell with a formula, and with no value or one that may only stand in for it.
FORMULA_CELL = re.compile(
    rb'<c (r="\w+")([^<>]*+)><f\b[^<>]*+>(?:([^<]*+)</f>)?(?:<v ?/>|<v>(0?)</v>)?</c>'
)
DATE_STYLES = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def read(file: TextFile) -> Grid:
    """Return the values of the sheet with that name or number, or of the first that shows any."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    name, sheet = file.name, file.sheet
    with file.binary() as opened:
        content = _with_formulas_as_text(opened.read())
    try:
        book = CalamineWorkbook.from_filelike(content)
        if sheet is None:
            with_cells = (x for x in book.sheets_metadata if x.typ == SheetTypeEnum.WorkSheet)
            names = [x.name for x in with_cells if x.visible == SheetVisibleEnum.Visible]
        elif (index := column_named(sheet, book.sheet_names)) is not None:
            names = [book.sheet_names[index]]
        else:
            raise FormatError(
                f"{name}: no sheet is called {sheet!r}. The sheets are {listed(book.sheet_names)}. "
                f"Name or number one with {option('sheet')}."
            )
        found = (book.get_sheet_by_name(x, load_merged_cells=False) for x in names)
        sheets = [x for x in found if x.height or sheet is not None]
    except (CalamineError, OSError) as error:
        raise FormatError(
            f"{name}: cannot be read as a workbook ({error}). Save it again as .xlsx with no "
            "password or, if it is text, end its name in .csv."
        ) from None
    rows = sheets[0].to_python(False, preserve_errors=True, empty_as_none=True) if sheets else []
    return Grid(lambda: map(_cells, rows), sheets=tuple(x.name for x in sheets))


def _with_formulas_as_text(content: bytes) -> BytesIO:
    """Return a workbook in which a formula that was never calculated is the text that was typed.

    pandas and openpyxl save any text that starts with `=` so, and calamine would read it as empty.
    """
    with suppress(BadZipFile, KeyError, zlib.error), ZipFile(BytesIO(content)) as book:
        is_uncalculated = b'fullCalcOnLoad="1"' in book.read("xl/workbook.xml")

        def as_text(cell: re.Match[bytes]) -> bytes:
            address, attributes, formula, zero = cell.groups(b"")
            if b't="str"' in attributes or (zero and not is_uncalculated):  # XlsxWriter saves a 0.
                return cell[0]
            text = b'<is><t xml:space="preserve">=%s</t></is>' % formula
            return b'<c %s t="inlineStr">%s</c>' % (address, text)

        sheets = (x for x in book.namelist() if x.startswith("xl/worksheets/"))
        if with_formulas := {x for x in sheets if b"</f>" in book.read(x)}:
            with ZipFile(copy := BytesIO(), "w") as rewritten:
                for name in book.namelist():
                    part = book.read(name)
                    part = FORMULA_CELL.sub(as_text, part) if name in with_formulas else part
                    rewritten.writestr(name, part)
            content = copy.getvalue()
    return BytesIO(content)  # calamine reads the older formats, and says what is wrong with a file.


def _cells(row: list[Any]) -> list[Any]:
    """Restore whole numbers, which a workbook keeps as fractions, and spell errors such as #N/A."""
    cells = [
        int(x) if type(x) is float and x.is_integer() and abs(x) < 1e15 else getattr(x, "value", x)
        for x in row
    ]
    return cells if any(cell is not None for cell in cells) else []


@contextmanager
def writing(file: IO[bytes], name: str) -> Iterator[Callable[[Iterable[Sequence[Any]]], None]]:
    """Give a function that adds rows to one sheet. `file` is written only once they all fit."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with TemporaryDirectory() as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheet = _Sheet(book, name)
        try:
            yield sheet.add
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            sheet.sheet.row_data_fh.close()  # or Windows could not remove the folder


class _Sheet:
    def __init__(self, book: Any, name: str) -> None:
        self.sheet, self.name, self.row = book.add_worksheet(), name, 0
        self.styles = {kind: book.add_format({"num_format": x}) for kind, x in DATE_STYLES.items()}
        self.plain = book.add_format()

    def add(self, rows: Iterable[Sequence[Any]]) -> None:
        for cells in rows:
            if self.row == MAX_ROWS or len(cells) > MAX_COLUMNS:
                raise self._too_large(f"{MAX_ROWS:,} rows of {MAX_COLUMNS:,} columns")
            for column, cell in enumerate(cells):
                if type(cell) is str:
                    self._write_text(column, cell)
                elif cell is not None:
                    self._write_value(column, value_of(cell))
            self.row += 1

    def _write_value(self, column: int, cell: Any) -> None:
        """Write a value with its type, or as text where Excel would change it."""
        kind = next((kind for kind in self.styles if isinstance(cell, kind)), None)
        if isinstance(cell, bool):
            self.sheet.write_boolean(self.row, column, cell)
        elif _is_exact_number(cell):
            self.sheet.write_number(self.row, column, cell)
        elif kind and not getattr(cell, "tzinfo", None) and getattr(cell, "year", 1901) > 1900:
            self.sheet.write_datetime(self.row, column, cell, self.styles[kind])
            self.sheet.set_column(column, column, len(DATE_STYLES[kind]) + 1)  # or it shows ###
        else:
            self._write_text(column, text_of(cell))

    def _write_text(self, column: int, text: str) -> None:
        encoded = text.encode("utf-16-le", "backslashreplace")  # as Excel counts characters
        if len(encoded) > 2 * MAX_CELL_LENGTH:
            raise self._too_large(f"{MAX_CELL_LENGTH:,} characters in a cell")
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter takes this for markup
            self.sheet.write_rich_string(self.row, column, text[0], self.plain, text[1:])
        elif text:
            self.sheet.write_string(self.row, column, encoded.decode("utf-16-le"))

    def _too_large(self, limit: str) -> LimitError:
        return LimitError(
            f"{self.name}, row {self.row + 1}: a workbook holds at most {limit}, so nothing was "
            "written. Write CSV or Parquet instead."
        )


def _is_exact_number(cell: Any) -> bool:
    if isinstance(cell, Decimal):
        return cell.is_finite() and len(cell.normalize().as_tuple().digits) <= MAX_DIGITS
    if isinstance(cell, int):
        return abs(cell) < 10**MAX_DIGITS
    return isinstance(cell, float) and math.isfinite(cell)
