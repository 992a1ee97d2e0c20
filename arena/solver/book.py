"""The opening book: good lines for the first moves on 5x5 boxes, found by long searches.

A position stands once for all its turned and mirrored forms, and may have several lines.
"""

import json
from collections.abc import Collection
from functools import cache
from pathlib import Path

from arena.games.dots.board import Line
from arena.solver.position import Position, layout_of

BOOK_FILE = Path(__file__).with_name("book.jsonl")
"""Made by `scripts/training/train.py`. Each row is the lines drawn, and the good ones to add."""
DOTS = 6

Lines = tuple[int, ...]
Book = dict[Lines, list[int]]


@cache
def symmetries() -> list[Lines]:
    """The eight ways to turn and mirror the board, each as the line that every line becomes."""
    layout = layout_of(DOTS, DOTS)
    lines, found = layout.lines, []
    for step in range(8):
        # Two mirrors by turns, one straight and one diagonal, go through all eight.
        lines = [_mirrored(line, step % 2 == 1) for line in lines]
        found.append(tuple(layout.line_number[line] for line in lines))
    return found


def _mirrored(line: Line, is_diagonal: bool) -> Line:
    start, end = sorted((y, x) if is_diagonal else (DOTS - 1 - x, y) for x, y in line)
    return start, end


def folded(drawn: Collection[int]) -> Lines:
    """The one form that stands for all the forms of these lines."""
    return min(_form(drawn, symmetry) for symmetry in symmetries())


def _form(drawn: Collection[int], symmetry: Lines) -> Lines:
    return tuple(sorted(symmetry[line] for line in drawn))


def read_book(path: Path) -> Book:
    rows = map(json.loads, path.read_text().splitlines())
    return {tuple(drawn): lines for drawn, lines in rows}


def book_lines(position: Position, book: Book) -> list[int]:
    """The book's lines for a position, in all the places where its symmetries allow them."""
    layout = position.layout
    if (layout.columns, layout.rows) != (DOTS, DOTS):
        return []
    drawn = set(range(len(layout.lines))) - position.open_lines
    known = {
        symmetry.index(line)
        for symmetry in symmetries()
        for line in book.get(_form(drawn, symmetry), ())
    }
    return sorted(known)
