"""The rows of text in a CSV file or a workbook."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from arena.common.errors import ArenaError
from arena.common.files import decode
from arena.common.text import printable

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_MAX_UNPACKED_BYTES = 100 * 2**20
_MAX_CELLS = 5_000_000
_SEPARATORS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The two ways in which a CSV file tells a spreadsheet to keep 007 as text.
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([0-9]+)""")


class Sheet(NamedTuple):
    """One reading of a file. Row n of the file is `rows[n - 1]`."""

    rows: list[list[str]]
    name: str | None = None
    """Of a workbook's sheet."""
    separator: str | None = None
    """Of a text file's cells."""


def read_sheets(content: bytes, file: str) -> Iterator[Sheet]:
    """Each visible sheet of a workbook, or a text file as each usual separator would split it."""
    if content.startswith((_ZIP, _OLD_EXCEL)):
        yield from _workbook(content, file)
        return
    text = decode(content, file)
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield Sheet([[_text(cell) for cell in row] for row in reader], None, separator)
        except csv.Error as error:
            raise ArenaError(f"{file}, row {reader.line_num}, is not CSV: {error}.") from None


def _workbook(content: bytes, file: str) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(_ZIP) else []
        if sum(part.file_size for part in parts) > _MAX_UNPACKED_BYTES:
            raise ArenaError(f"{file} unpacks to over {_MAX_UNPACKED_BYTES // 2**20} MB.")
        is_xlsx = any(part.filename == "xl/workbook.xml" for part in parts)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = [_sheet(book.get_sheet_by_name(name), file) for name in shown]
        if is_xlsx:
            _restore_zeros(sheets, content)
        return sheets
    except (CalamineError, zipfile.BadZipFile, KeyError, ValueError) as error:
        raise ArenaError(
            f"{file} cannot be read as a workbook ({error}). Save it again as .xlsx or .csv, "
            "without a password."
        ) from None


def _sheet(sheet: "CalamineSheet", file: str) -> Sheet:
    if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > _MAX_CELLS:
        raise ArenaError(f"{file} has a sheet of over {_MAX_CELLS:,} cells.")
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:  # such as a team's name beside all its members
            row[left : left + 1] = rows[top][left : left + 1]
    return Sheet(rows, sheet.name)


def _restore_zeros(sheets: list[Sheet], content: bytes) -> None:
    """Put back the leading zeros that a number's format shows, which calamine does not give."""
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for sheet in sheets:
        if not any(cell.isdigit() for row in sheet.rows for cell in row):
            continue
        cells = book[str(sheet.name)].iter_rows(1, len(sheet.rows), 1, len(sheet.rows[0]))
        for row, formatted in zip(sheet.rows, cells, strict=False):
            for column, cell in enumerate(formatted):
                is_number = cell.data_type == "n" and row[column].isdigit()
                if is_number and re.fullmatch("0+", cell.number_format or ""):
                    row[column] = row[column].zfill(len(cell.number_format))


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = printable(" ".join(str(cell).replace("\0", "").split()))
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return (kept[1] or kept[2] or "") if kept else text
