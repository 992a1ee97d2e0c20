"""The turn of a finished game that a bot's author should look at first."""

from collections.abc import Callable, Sequence

from arena.analysis.judgement import Analysis
from arena.analysis.own_mistakes import mistakes_of
from arena.analysis.running import DEFAULT_SECONDS, require_analysis
from arena.analysis.verdict import KIND_NAMES
from arena.authoring.debugging.moments import Moment, last_turn
from arena.common.errors import ArenaError
from arena.records.record import GameRecord

_FIRST_LOOK_SECONDS = 0.5
"""Most games are thrown away so late that this finds the move."""


def turn_to_debug(
    record: GameRecord, seats: Sequence[int], judge: Callable[[float], Analysis]
) -> tuple[Moment, Analysis | None]:
    """The key move, or else the costliest mistake. `judge` analyses the game within a time."""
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
