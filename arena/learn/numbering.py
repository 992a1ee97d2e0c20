"""How a board's lines and boxes are numbered for learning, which is OpenSpiel's way.

The horizontal lines come first, then the vertical ones, each row by row. So do the boxes.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.common.units import MAX_BOXES, parse_size

Boxes = str | Sequence[int]
"""Columns and rows of boxes, like `"5x4"` or `(5, 4)`."""


class Numbering:
    """The actions and boxes of one size of board, and which touch which."""

    def __init__(self, columns: int, rows: int) -> None:
        """A board of `columns` by `rows` boxes."""
        if not (1 <= columns <= MAX_BOXES and 1 <= rows <= MAX_BOXES):
            raise ArenaError(
                f"There is no board of {columns}x{rows} boxes. "
                f"Choose from 1x1 to {MAX_BOXES}x{MAX_BOXES}."
            )
        self.columns = columns
        self.rows = rows
        self._horizontal = (rows + 1) * columns
        self.lines = self._horizontal + rows * (columns + 1)
        self.boxes = rows * columns
        self.observation_size = self.lines + 2 * self.boxes
        row, column = np.divmod(np.arange(self.boxes), columns)
        top, left = row * columns + column, self._horizontal + row * (columns + 1) + column
        self.sides = np.stack([top, left, left + 1, top + columns], axis=1)
        """For each box, the actions that draw its top, left, right and bottom."""
        self.sides_of: list[list[int]] = self.sides.tolist()
        """The same as lists, of which one item is quicker to read."""
        self.beside: list[list[int]] = [[] for _ in range(self.lines)]
        """For each action, the one or two boxes that its line borders."""
        for box, sides in enumerate(self.sides_of):
            for line in sides:
                self.beside[line].append(box)
        self.settings = {"dots": [columns + 1, rows + 1]}
        across, down = range(self._horizontal), range(self._horizontal, self.lines)
        self.in_grid_order = sorted(across, key=self.move_of) + sorted(down, key=self.move_of)
        """The actions in the order of a gamestate's Grid."""

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return numbering_of, (self.columns, self.rows)

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    def action_of(self, move: Sequence[Sequence[int]]) -> int:
        """The action for two adjacent dots, given in either order."""
        (x1, y1), (x2, y2) = move[:2]
        if y1 == y2:
            return y1 * self.columns + min(x1, x2)
        return self._horizontal + min(y1, y2) * (self.columns + 1) + x1

    def action_meant(self, move: Any) -> int | None:
        """The action for any move that the arena hands out; None if that is none on this board."""
        # Not above: a trained bot imports this module, and no library but numpy.
        from arena.games.dots.board import board_of
        from arena.games.dots.moves import line_meant

        line = line_meant(board_of(self.columns + 1, self.rows + 1), move)
        return None if line is None else self.action_of(line)

    def move_of(self, action: int) -> list[list[int]]:
        if not 0 <= action < self.lines:
            raise self.no_such_action(action)
        if action < self._horizontal:
            y, x = divmod(action, self.columns)
            return [[x, y], [x + 1, y]]
        y, x = divmod(action - self._horizontal, self.columns + 1)
        return [[x, y], [x, y + 1]]

    def no_such_action(self, action: object) -> ArenaError:
        return ArenaError(
            f"{quote(action)} is no action. "
            f"On {self} boxes, give a whole number from 0 to {self.lines - 1}."
        )


@lru_cache(maxsize=16)
def numbering_of(columns: int, rows: int) -> Numbering:
    return Numbering(columns, rows)


def parse_boxes(boxes: Boxes, option: str = "boxes") -> Numbering:
    text = "x".join(map(str, boxes)) if isinstance(boxes, tuple | list) else str(boxes)
    return numbering_of(*parse_size(text, option))
