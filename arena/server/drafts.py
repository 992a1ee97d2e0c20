"""The code that each team last had in the site's editor, for its other browsers to find."""

import asyncio
from http import HTTPStatus

from arena.common.token_bucket import HourlyLimit
from arena.server import limits
from arena.server.errors import Denied
from arena.server.shared import Shared
from arena.storage.rows import Draft


class Drafts:
    """Keeps one draft for each team of a competition. A draft never plays, and is never marked."""

    def __init__(self, shared: Shared, competition: int) -> None:
        self._queries = shared.store.entries
        self._clock = shared.clock
        self._competition = competition
        self._rate = HourlyLimit(limits.DRAFTS_PER_HOUR)

    async def of(self, team: str) -> Draft | None:
        return await asyncio.to_thread(self._queries.draft, self._competition, team)

    async def save(self, team: str, source: str) -> Draft:
        if not self._rate.take(team):
            message = f"A team may save {limits.DRAFTS_PER_HOUR:,} drafts an hour."
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "rate_limit", message)
        draft = Draft(source, self._clock.timestamp())
        await asyncio.to_thread(self._queries.save_draft, self._competition, team, draft)
        return draft
