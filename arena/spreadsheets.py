"""Writing CSV in which users' text is only ever text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from arena.text import one_line

Cell = str | float | None

_FORMULA_STARTS = ("=", "+", "-", "@")
# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@])')


def csv_text(rows: Iterable[Iterable[Cell]]) -> str:
    """Each row ends in a bare newline."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_written, row) for row in rows)
    return text.getvalue()


def number_text(value: float) -> str:
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


def _written(cell: Cell) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return "" if cell is None else number_text(cell)
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", one_line(cell))
    # Some spreadsheets skip leading spaces, and read full-width signs as the plain ones.
    start = unicodedata.normalize("NFKC", text).lstrip()
    return f"'{text}" if start.startswith(_FORMULA_STARTS) else text
