"""The numbers of a board's lines and boxes, and which touch which.

The horizontal lines come first, then the vertical ones, each row by row. So do the boxes.
A set of lines is one integer, in which bit `n` stands for line `n`.

    +-0-+-1-+
    4 0 5 1 6
    +-2-+-3-+
"""

from __future__ import annotations

import re
from functools import lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Dot = tuple[int, int]


class Geometry:
    """All that is the same in every position on one size of board."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.ends: list[tuple[Dot, Dot]] = [
            *(((x, y), (x + 1, y)) for y in range(rows + 1) for x in range(columns)),
            *(((x, y), (x, y + 1)) for y in range(rows) for x in range(columns + 1)),
        ]
        """Each line's two dots."""
        self.numbers = {ends: line for line, ends in enumerate(self.ends)}
        self.bits = [(line, 1 << line) for line in range(len(self.ends))]
        self.corners: list[Dot] = [(x, y) for y in range(rows) for x in range(columns)]
        """Each box's top left dot."""
        self.sides: list[int] = []
        """Each box's set of four lines."""
        self.beside: list[list[int]] = [[] for _ in self.ends]
        """Each line's boxes: two, or one on the border."""
        for box, (x, y) in enumerate(self.corners):
            left = self.numbers[(x, y), (x, y + 1)]
            lines = (box, left, left + 1, box + columns)
            self.sides.append(sum(1 << line for line in lines))
            for line in lines:
                self.beside[line].append(box)
        self.touches = {
            line: (1 << line, self.sides[boxes[0]], self.sides[boxes[-1]])
            for line, boxes in enumerate(self.beside)
        }
        """Each line's bit, and the sides of its two boxes. On the border they are the same box."""

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return geometry_of, (self.columns, self.rows)  # so that copies of a board share it


@lru_cache(maxsize=16)
def geometry_of(columns: int, rows: int) -> Geometry:
    return Geometry(columns, rows)


def plain_move(move: Any) -> Any:
    """Return the dots of a recorded move, or of text like `0,0-1,0`. Anything else stays."""
    if isinstance(move, str) and (found := re.fullmatch(r"(\d+),(\d+)-(\d+),(\d+)", move)):
        x1, y1, x2, y2 = map(int, found.groups())
        return [[x1, y1], [x2, y2]]
    return getattr(move, "move", move)
