"""A seat's gamestate, kept as pieces of JSON.

A move changes three pieces at most. Encoding hundreds of small lists anew for each move would be
a large part of its cost, and keeping them would burden the garbage collector of a busy server.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from orjson import Fragment

from arena.games.dots.board import NOBODY, Board

_DRAWN = (b"false", b"true")


class EncodedGamestate:
    """One seat's gamestate as pieces of JSON, of which a move changes only a few."""

    def __init__(
        self, board: Board, seat: int, line_owners: Sequence[int], box_owners: Sequence[int]
    ) -> None:
        """Encode an empty board. The owners are the state's own lists, which `update` consults."""
        self._board = board
        self._line_owners = line_owners
        self._box_owners = box_owners
        self._as_seen = {NOBODY: NOBODY, seat: 0, 1 - seat: 1}
        self._line_forms, self._box_forms, grid, squares = _forms(board)
        self._grid, self._squares = grid.copy(), squares.copy()

    def update(self, line: int) -> None:
        owners = self._line_owners
        self._grid[line] = self._line_forms[line] % self._as_seen[owners[line]]
        for box, _ in self._board.beside[line]:
            top, left, right, bottom = self._board.sides_of[box]
            self._squares[box] = self._box_forms[box] % (
                _DRAWN[owners[top] != NOBODY],
                _DRAWN[owners[left] != NOBODY],
                _DRAWN[owners[right] != NOBODY],
                _DRAWN[owners[bottom] != NOBODY],
                self._as_seen[self._box_owners[box]],
            )

    def as_dict(self) -> dict[str, Any]:
        return {
            "Dimensions": (self._board.columns, self._board.rows),
            "Grid": Fragment(b"[%b]" % b",".join(self._grid)),
            "Squares": Fragment(b"[%b]" % b",".join(self._squares)),
        }


@lru_cache(maxsize=16)
def _forms(board: Board) -> tuple[list[bytes], list[bytes], list[bytes], list[bytes]]:
    """Each line's and each box's JSON with blanks to fill, and then as on the empty board."""
    dots = [b"[%d,%d],[%d,%d]" % (*start, *end) for start, end in board.lines]
    lines = [b"[%b,%%d]" % each for each in dots]
    boxes = [
        b"[[%b],%%d]" % b",".join(b"[%b,%%b]" % dots[line] for line in sides)
        for sides in board.sides_of
    ]
    untouched = (*[_DRAWN[False]] * 4, NOBODY)
    return lines, boxes, [each % NOBODY for each in lines], [each % untouched for each in boxes]
