"""One bot's mistakes in its games: the one to debug first, and puzzles made of them."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arena.analysis.judgement import Analysis, MoveAnalysis
from arena.analysis.running import can_analyze
from arena.authoring.puzzles.puzzle import Puzzle
from arena.records.record import GameRecord
from arena.solver import require_engine

MOST_PUZZLES = 50
_SECONDS_EACH = 2


class Mistake(NamedTuple):
    """A move that cost its bot something."""

    record: GameRecord
    move: MoveAnalysis
    game: int = 0
    """The place of its game among those that were searched."""

    @property
    def least(self) -> int | None:
        """The margin that would have kept the result; None if the move kept that too."""
        before, after = self.move.before or 0, self.move.after or 0
        return 1 if before > 0 >= after else 0 if before == 0 > after else None


def mistakes_of(
    record: GameRecord, analysis: Analysis, seats: Sequence[int], game: int = 0
) -> list[Mistake]:
    """The one that threw the game away first, and then the costliest."""
    own = [m for m in analysis.moves if m.cost and m.seat in seats]
    own = [m for m in own if not record.moves[m.number - 1].opening]
    own.sort(key=lambda move: (move.number != analysis.losing_move, -(move.cost or 0)))
    return [Mistake(record, move, game) for move in own]


def judged_again(record: GameRecord, analysis: Analysis, at: int) -> Puzzle | None:
    """The position after `at` moves as a puzzle, if it was solved and is quick to solve in full."""
    if at >= len(analysis.moves) or not analysis.moves[at].exact or not can_analyze(record):
        return None
    made = puzzles_of([Mistake(record, analysis.moves[at])], _SECONDS_EACH)
    return made[0][0] if made else None


def puzzles_of(mistakes: Iterable[Mistake], seconds: float) -> list[tuple[Puzzle, Mistake]]:
    """Of as many different positions as the time allows, first those that changed a result."""
    require_engine("Making puzzles")
    from arena.analysis.puzzle_making import PuzzleMaker  # it imports numba

    maker, made = PuzzleMaker(), dict[str, tuple[Puzzle, Mistake]]()
    stop_at = time.perf_counter() + seconds
    for mistake in sorted(mistakes, key=lambda each: (each.least is None, -(each.move.cost or 0))):
        left = stop_at - time.perf_counter()
        if left < 0 or len(made) == MOST_PUZZLES:
            break
        record = mistake.record
        moves = [each.move for each in record.moves[: mistake.move.number - 1]]
        if puzzle := maker.make(record.settings, moves, min(left, _SECONDS_EACH), mistake.least):
            puzzle.number = len(made) + 1
            made.setdefault(f"{puzzle.boxes} {sorted(puzzle.margins.items())}", (puzzle, mistake))
    return list(made.values())
