"""Making a puzzle of a position, by solving each of its lines. It needs the `engine` extra."""

import time
from collections.abc import Sequence
from typing import Any

from arena.authoring.puzzles.puzzle import GAME, Puzzle, Theme
from arena.games.base import Settings
from arena.games.dots.state import DotsState
from arena.solver.engine import Engine, OutOfReach
from arena.solver.position import Position


class PuzzleMaker:
    """Solves positions with one table, so that those of one game help each other."""

    def __init__(self) -> None:
        self._engine = Engine()

    def make(
        self, board: Settings, moves: Sequence[Any], seconds: float, least: int | None = None
    ) -> Puzzle | None:
        """None if the time is too short, or if no line leaves the mover a margin of `least`.

        The right lines are all that do. Without `least`, they are the best ones.
        """
        state = GAME.state_after(board, 0, moves)
        assert isinstance(state, DotsState) and state.mover is not None
        position = Position.empty(state.board.columns, state.board.rows).after(*state.drawn)
        lead = state.scores[state.mover] - state.scores[1 - state.mover]
        engine, margins = self._engine, {}
        engine.stop_at = time.perf_counter() + seconds
        try:
            if least is not None and not engine.reaches(position, least - lead):
                return None
            value = engine.value(position)
            for line in sorted(position.open_lines):
                engine.mind_the_time()
                margins[line] = lead + engine.line_value(position, line, value)
        except OutOfReach:
            return None
        least = lead + value if least is None else least
        right = sorted((n for n in margins if margins[n] >= least), key=lambda n: -margins[n])
        names = {line: GAME.write_moves([state.board.as_move(line)]) for line in margins}
        return Puzzle(
            theme=theme_of(position, right[0]),
            boxes=f"{state.board.columns - 1}x{state.board.rows - 1}",
            moves=GAME.write_moves(moves),
            right=" ".join(names[line] for line in right),
            margins={names[line]: margin for line, margin in margins.items()},
        )


def theme_of(position: Position, line: int) -> Theme:
    """What a puzzle is about, if this line solves it."""
    if position.offer.boxes:
        return "capture" if position.completes(line) else "double-deal"
    return "control" if position.is_safe(line) else "sacrifice"
