"""Writing CSV files and workbooks in which users' text is only ever text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from arena.common.atomic import write_whole
from arena.common.errors import ArenaError
from arena.common.files import writing
from arena.common.text import one_line

Cell = str | float | None

_WIDEST_COLUMN = 50
_FORMULA_STARTS = ("=", "+", "-", "@")
# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@])')


def csv_text(rows: Iterable[Iterable[Cell]]) -> str:
    """The rows as CSV, each ending in a bare newline."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_written, row) for row in rows)
    return text.getvalue()


def csv_bytes(text: str) -> bytes:
    """The content of a CSV file. Without a byte order mark, Excel would garble its accents."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def check_sheet_path(path: Path) -> None:
    """Raise ArenaError for what `write_sheet` would stumble on, before the work that fills it."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise ArenaError(f"Cannot tell a format from {path}. End it in .csv or .xlsx.")
    if not path.parent.is_dir():
        raise ArenaError(f"Cannot write {path}: there is no folder {path.parent}.")


def write_sheet(path: Path, rows: Sequence[Sequence[Cell]]) -> None:
    """Write a CSV file or a workbook, by the suffix. The first row has the headings."""
    is_workbook = path.suffix.lower() == ".xlsx"
    save_sheet(path, _workbook(rows) if is_workbook else csv_bytes(csv_text(rows)))


def save_sheet(path: Path, content: bytes) -> None:
    with writing(path):
        write_whole(path, content)


def number_text(value: float) -> str:
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


def _written(cell: Cell) -> str:
    """A cell's text, with an apostrophe before whatever a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return "" if cell is None else number_text(cell)
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", one_line(cell))
    # Some spreadsheets skip leading spaces, and read full-width signs as the plain ones.
    start = unicodedata.normalize("NFKC", text).lstrip()
    return f"'{text}" if start.startswith(_FORMULA_STARTS) else text


def _workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook  # slow to import
    from openpyxl.utils import get_column_letter

    book = Workbook()
    [sheet] = book.worksheets
    sheet.freeze_panes = "B2"
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, str) and value:
                cell = sheet.cell(row, column, one_line(value))
                cell.data_type, cell.number_format = "s", "@"  # no formula, and 007 stays 007
            elif isinstance(value, int | float):
                sheet.cell(row, column, value)
    for column, values in enumerate(zip(*rows, strict=False), 1):
        longest = max(len(str(value or "")) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(longest + 2, _WIDEST_COLUMN)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
