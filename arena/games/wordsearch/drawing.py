"""A grid and the words found in it, as text, as SVG and as a page to print."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from arena.common.text import one_line
from arena.games.base import SEAT_INKS, SEAT_MARKS, Drawing, Ink, Sheet
from arena.games.words import picture
from arena.games.words.picture import label
from arena.games.wordsearch.puzzle import Place, Puzzle

STEP = 28
MARGIN = 16
_COLUMN = 170
_LINE = 19
_LIST_TOP = 90
_STYLE = """
@page { margin: 15mm }
body { font-family: sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 0 auto }
h1 { text-align: center; font-size: 22pt; margin: 6mm 0 }
svg { display: block; width: 100%; max-width: 155mm; margin: 0 auto; border: 2px solid;
      border-radius: 8px; box-sizing: border-box }
ul { columns: 40mm; list-style: none; padding: 0; margin: 8mm 0; line-height: 1.6 }
li { break-inside: avoid; overflow-wrap: anywhere }
li::before { content: "\\2610\\a0" }
section + section { break-before: page }
"""


class SeatAnswers(NamedTuple):
    """One seat's answers."""

    right: list[Place]
    wrong: list[Place]

    @property
    def found(self) -> set[str]:
        return {place.word for place in self.right}


def grid_lines(grid: Sequence[str], only: Iterable[Place] | None = None) -> list[str]:
    """The letters, spaced to look square. With `only`, those of no such word become dots."""
    kept = None if only is None else {cell for place in only for cell in place.cells}

    def cell(letter: str, x: int, y: int) -> str:
        if kept is not None and (x, y) not in kept:
            return ". "
        return letter if unicodedata.east_asian_width(letter) in "WF" else f"{letter} "

    return [
        "".join(cell(letter, x, y) for x, letter in enumerate(row)).rstrip()
        for y, row in enumerate(grid)
    ]


def numbered_grid(grid: Sequence[str], marked: Iterable[Place]) -> Drawing:
    """The letters with their coordinates. Marked words are in brackets, which needs no colour."""
    cells = {cell for place in marked for cell in place.cells}

    def cell(letter: str, x: int, y: int) -> tuple[str, Ink]:
        return (f"[{letter}]", "highlight") if (x, y) in cells else (f" {letter} ", "plain")

    rows: Drawing = [[("  " + "".join(f"{x:>3}" for x in range(len(grid))), "faint")]]
    for y, row in enumerate(grid):
        rows.append([(f"{y:>2} ", "faint"), *(cell(letter, x, y) for x, letter in enumerate(row))])
    return rows


def as_text(
    grid: Sequence[str], words: Sequence[str], sheets: Sequence[SeatAnswers], mover: int | None
) -> Drawing:
    rows = numbered_grid(grid, sheets[-1].right if sheets else [])
    rows += [[], *picture.paragraph("Words:", words, "plain")]
    for seat, sheet in enumerate(sheets):
        rows.append([(_heading(seat, sheet), SEAT_INKS[seat])])
        rows += picture.paragraph("  Missed:", sorted(set(words) - sheet.found), "faint")
    if mover is not None:
        rows.append([(f"{SEAT_MARKS[mover]} is looking for words.", "faint")])
    return rows


def as_svg(
    grid: Sequence[str], words: Sequence[str], sheets: Sequence[SeatAnswers], mover: int | None
) -> str:
    side = len(grid) * STEP + 2 * MARGIN
    board = [picture.box(8, 8, side - 16, side - 16, "mat", 8)]
    for seat, sheet in enumerate(sheets):
        board += marks(sheet.right, SEAT_INKS[seat], (22, 12)[seat])
    board += letters(grid) + ([] if words else picture.hidden_notice(side))
    parts = []
    for seat in (0, 1):
        doing = "looking for words" if seat == mover else "answered" if mover else "waiting"
        text = (
            _heading(seat, sheets[seat]) if seat < len(sheets) else f"{SEAT_MARKS[seat]}: {doing}"
        )
        y = 26 + 26 * seat
        parts.append(label(text, side + 8, y, 16, SEAT_INKS[seat], anchor="start", bold=True))
    lines = max(1, (side - _LIST_TOP) // _LINE)
    for number, word in enumerate(words):
        x, y = side + 8 + number // lines * _COLUMN, _LIST_TOP + number % lines * _LINE
        finders = [seat for seat, sheet in enumerate(sheets) if word in sheet.found]
        parts += [
            label(SEAT_MARKS[s], x + 5 + 13 * s, y, 12, SEAT_INKS[s], bold=True) for s in finders
        ]
        parts.append(label(word, x + 30, y, 13, "ink" if finders else "faint", anchor="start"))
    columns = max(2, math.ceil(len(words) / lines))
    title = "Word search grid and words"
    return picture.svg(side + columns * _COLUMN, side, title, board, parts, side)


def as_sheets(words: Sequence[str], answers: Sequence[SeatAnswers]) -> list[Sheet]:
    if not answers:
        return [Sheet("To find", [(word, "") for word in words])] if words else []
    sheets = [
        Sheet(_heading(seat, each), [(word, "") for word in sorted(each.found)], seat)
        for seat, each in enumerate(answers)
    ]
    missed = [(word, "") for word in words if not any(word in each.found for each in answers)]
    return [*sheets, Sheet("Not found", missed, is_faint=True)] if missed else sheets


def letters(grid: Sequence[str]) -> list[str]:
    return [
        label(letter, _at(x), _at(y), 17)
        for y, row in enumerate(grid)
        for x, letter in enumerate(row)
    ]


def marks(places: Iterable[Place], paint: str, width: int) -> list[str]:
    return [
        picture.stroke([(_at(x), _at(y)) for x, y in (place.start, place.end)], paint, width)
        for place in places
    ]


def _heading(seat: int, sheet: SeatAnswers) -> str:
    wrong = f", {len(sheet.wrong):,} wrong" if sheet.wrong else ""
    return f"{SEAT_MARKS[seat]}: {len(sheet.right):,} found{wrong}"


def _at(coordinate: int) -> float:
    return MARGIN + (coordinate + 0.5) * STEP


def as_html(puzzle: Puzzle, labels: Iterable[str], title: str, *, with_key: bool) -> str:
    """A puzzle as a page that needs no other file. The key has a sheet of its own."""
    heading = escape(one_line(title))
    items = "".join(f"<li>{escape(label)}</li>" for label in sorted(labels))
    sheets = [f"<h1>{heading}</h1>{_grid(puzzle.grid, [])}<ul>{items}</ul>"]
    if with_key:
        sheets.append(f"<h1>{heading}: answers</h1>{_grid(puzzle.grid, puzzle.key)}")
    body = "".join(f"<section>{sheet}</section>\n" for sheet in sheets)
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{heading}</title>\n<style>{_STYLE}</style>\n{body}</html>\n"
    )


def _grid(grid: Sequence[str], marked: Sequence[Place]) -> str:
    side = len(grid) * STEP + 2 * MARGIN
    parts = [*marks(marked, "seat0", 22), *letters(grid)]
    return picture.svg(side, side, "Grid of letters", parts)
