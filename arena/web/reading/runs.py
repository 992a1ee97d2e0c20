"""The result of the editor's Run."""

from pydantic import BaseModel

from arena.records.privacy import redacted
from arena.records.record import GameRecord
from arena.server.submissions import line_of
from arena.storage.store import Store
from arena.web.replay import Replay, replay_of


class Run(BaseModel):
    replay: Replay
    error: str | None
    """Why the bot forfeited: the cause in one line, then any traceback."""
    line: int | None


def describe(_: Store, record: GameRecord, seat: int) -> Run:
    forfeit = record.result.forfeit_of(seat)
    error = (forfeit.detail or forfeit.reason) if forfeit else None
    return Run(replay=replay_of(redacted(record, [seat])), error=error, line=line_of(error or ""))
