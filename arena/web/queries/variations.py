"""Lines that a person tries from a position of a finished game."""

from pydantic import BaseModel

from arena.analysis import Appraisal, appraise_variation
from arena.common.errors import ArenaError, InvalidMove
from arena.common.text import count
from arena.records.record import MoveRecord, state_at
from arena.server.errors import not_found
from arena.storage.store import Store
from arena.web.queries.games import record_for
from arena.web.replay import why_no_analysis
from arena.web.steps import Step, step_of


class Variation(BaseModel):
    """The tried lines as the viewer shows moves, and the position that they lead to."""

    moves: list[MoveRecord]
    steps: list[Step]
    """One after each of these moves."""
    position: Appraisal


def variation(
    store: Store, scope: int | None, game_id: int, at: int, lines: list[int]
) -> Variation:
    """`lines` follow the game's first `at` moves. Each is a place in a gamestate's `Grid`."""
    record = record_for(store, scope, game_id, None)
    if reason := why_no_analysis(record):
        raise not_found(reason)
    if at > len(record.moves):
        raise ArenaError(f"Game {game_id} has only {count(len(record.moves), 'move')}, not {at}.")
    state, moves, steps = state_at(record, at), [], []
    grid = state.gamestate(0)["Grid"]
    for line in lines:
        if not 0 <= line < len(grid):
            raise ArenaError(f"There is no line {line}. This board has 0 to {len(grid) - 1}.")
        seat, move = state.mover, grid[line][:2]
        try:
            state.play(move)
        except InvalidMove:
            raise ArenaError(f"Line {line}, which is {move}, is already drawn.") from None
        moves.append(MoveRecord(seat=seat, move=move))
        steps.append(step_of(state, move))
    return Variation(moves=moves, steps=steps, position=appraise_variation(record, state))
