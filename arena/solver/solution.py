"""The solver as a bot's author calls it: on a gamestate."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from arena.common.extras import require_extra
from arena.games.dots.board import Board, Line, board_of
from arena.games.dots.moves import line_meant


class LineValues(dict[Line, int | None]):
    """A dictionary by lines, in which any spelling of a move finds its line."""

    board: Board | None = None

    def __getitem__(self, move: Any) -> int | None:
        if move not in self:
            raise KeyError(move)
        return super().__getitem__(self._key(move))

    def __contains__(self, move: object) -> bool:
        return super().__contains__(self._key(move))

    def get(self, move: Any, default: Any = None, /) -> Any:
        return super().get(self._key(move), default)

    def _key(self, move: Any) -> Any:
        return line_meant(self.board, move) if self.board else move


@dataclass(frozen=True)
class Solution:
    """Values under perfect play: the mover's boxes less the opponent's, of those still open.

    What was not proven in time is None.
    """

    value: int | None
    best: list[list[int]] | None
    """A line that keeps the value, as a move."""
    lines: LineValues
    """Each legal line, like `((0, 0), (1, 0))`, with the value of drawing it. In Grid order."""


def solve(gamestate: Mapping[str, Any], seconds: float | None = 10.0) -> Solution:
    """Solve a Dots and Boxes gamestate for whoever is to move. `seconds=None` never gives up."""
    require_extra("engine", "solve")
    from arena.solver.engine import Engine, OutOfReach
    from arena.solver.position import Position

    position = Position.from_gamestate(gamestate)
    seconds = math.inf if seconds is None else seconds
    engine = Engine.sized_for(position, seconds)
    engine.stop_at = time.perf_counter() + seconds
    value = best = None
    names = position.layout.lines
    lines = LineValues((names[line], None) for line in sorted(position.open_lines))
    lines.board = board_of(*gamestate["Dimensions"])
    with suppress(OutOfReach):
        value = engine.value(position)
        best = engine.best_line(position, value) if lines else None
        for line in sorted(position.open_lines):
            engine.mind_the_time()
            lines[names[line]] = engine.line_value(position, line, value)
    return Solution(value, None if best is None else position.layout.as_move(best), lines)
