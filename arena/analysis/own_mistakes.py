"""One bot's mistakes in its games: the one to debug first, and puzzles made of them."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from arena.analysis.judgement import Analysis, MoveAnalysis
from arena.analysis.running import DEFAULT_SECONDS, can_analyze, require_analysis
from arena.analysis.verdict import KIND_NAMES
from arena.authoring.debugging.moments import Moment, last_turn
from arena.authoring.puzzles.puzzle import Puzzle
from arena.common.errors import ArenaError
from arena.common.extras import require_extra
from arena.records.record import GameRecord

MOST_PUZZLES = 50
_SECONDS_EACH = 2
_FIRST_LOOK_SECONDS = 0.5
"""Most games are thrown away so late that this finds the move."""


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
    """The seats' mistakes: the one that threw the game away first, and then the costliest."""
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
    """Make as many different puzzles as time allows, first of mistakes that changed a result."""
    require_extra("engine", "Making puzzles")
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


def turn_to_debug(
    record: GameRecord, seats: Sequence[int], judge: Callable[[float], Analysis]
) -> tuple[Moment, Analysis | None]:
    """Find the key move, or else the costliest mistake. `judge` analyses the game within a time."""
    try:
        require_analysis(record)
    except ArenaError as error:
        return last_turn(record, seats, f"This is its last turn. {error}"), None
    analysis, has_lost = judge(_FIRST_LOOK_SECONDS), seats != [record.result.winner]
    if has_lost and not analysis.losing_move and None in analysis.margins:
        analysis = judge(DEFAULT_SECONDS)
    if number := analysis.key_move:
        key = record.moves[number - 1]
        if key.seat in seats and not key.opening:
            return Moment(key.seat, number - 1, analysis.verdict), analysis
    for _, move, _ in mistakes_of(record, analysis, seats)[:1]:
        why = analysis.verdict
        if move.kind:
            mistake = f"{KIND_NAMES[move.kind]}, cost {move.cost}"
            why = f"{why} This is its costliest solved move: {mistake}."
        return Moment(move.seat, move.number - 1, why), analysis
    unsolved = len(analysis.moves) - analysis.solved
    why = f"{analysis.verdict} None of its solved moves was a mistake."
    return last_turn(record, seats, why, before=unsolved), analysis
