"""The result of the editor's Run."""

from pydantic import BaseModel

from arena.records.privacy import redacted
from arena.records.record import GameRecord
from arena.server.hosted import line_of
from arena.storage.store import Store
from arena.web.replay import Replay, replay_of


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
