"""Play that is among no competition's games: the editor's run, a check's, and tried lines."""

from pydantic import BaseModel

from arena.analysis import Appraisal, appraise_variation
from arena.common.errors import ArenaError, InvalidMove
from arena.common.text import count
from arena.competition.entries.uploads import line_of
from arena.execution.short_game import STOPPED
from arena.protocol.refusal import not_found
from arena.records.privacy import redacted
from arena.records.record import GameRecord, MoveRecord, state_at
from arena.storage.store import Store
from arena.web.queries.games import record_for
from arena.web.replay import Replay, Step, replay_of, step_of, why_no_analysis


class Run(BaseModel):
    """What came of running the editor's code."""

    replay: Replay
    error: str | None
    """Why the bot forfeited: the cause in one line, then any traceback."""
    line: int | None
    refusal: str | None = None
    """What was wrong with an invalid move that the bot then put right."""
    refusal_line: int | None = None


def describe(_: Store, record: GameRecord, seat: int) -> Run:
    forfeit = record.result.forfeit_of(seat)
    error = (forfeit.detail or forfeit.reason) if forfeit else None
    refusals = [move.refusal for move in record.moves if move.seat == seat and move.refusal]
    refusal = min(refusals, key=lambda each: line_of(each) is None, default=None)
    return Run(
        replay=replay_of(redacted(record, [seat])),
        error=error,
        line=line_of(error or ""),
        refusal=refusal,
        refusal_line=line_of(refusal or ""),
    )


def short_game(store: Store, upload: int) -> Run:
    if not (stored := store.entries.short_game(upload)):
        raise not_found("Its check has played no game.")
    run = describe(store, record := GameRecord.model_validate_json(stored), 0)
    if record.result.forfeit_of(1) and not run.error:
        run.replay.outcome = STOPPED
    return run


class Variation(BaseModel):
    """The tried lines as the viewer shows moves, and the position that they lead to."""

    moves: list[MoveRecord]
    steps: list[Step]
    """One after each of these moves."""
    position: Appraisal


def variation(
    store: Store, scope: int | None, game_id: int, at: int, lines: list[int]
) -> Variation:
    """Play `lines` after a game's first `at` moves. Each is a place in a gamestate's `Grid`."""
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
