"""Receiving a team's upload: from the request's body to the store, within its allowance."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterable, Callable
from http import HTTPStatus
from pathlib import Path

from arena.common.token_bucket import HourlyLimit
from arena.common.units import format_bytes
from arena.competition.entries.uploads import receive
from arena.server import limits
from arena.server.errors import Denied
from arena.server.packages import Packages
from arena.server.participants import Participants
from arena.server.shared import Shared
from arena.storage.rows import Upload


class Uploads:
    """Receives the uploads of one competition."""

    def __init__(
        self,
        shared: Shared,
        participants: Participants,
        packages: Packages,
        on_queued: Callable[[Upload], object],
    ) -> None:
        """`on_queued` hears of each upload that is in the store and needs its load check."""
        self.arriving: Counter[str] = Counter()
        """Each team's uploads that are on their way to the store."""
        self._shared = shared
        self._competition = participants.competition
        self._participants = participants
        self._packages = packages
        self._on_queued = on_queued
        self._rate = HourlyLimit(limits.UPLOADS_PER_HOUR)

    async def submit(self, team: str, body: AsyncIterable[bytes]) -> Upload:
        """Returns once it is in the store. It counts as received when its last byte has come."""
        shared, entries = self._shared, self._participants.entries
        require_sandbox(shared)
        entries.check_open(team)
        if self.arriving[team] >= limits.MAX_ARRIVING_UPLOADS:
            message = f"A team may send {limits.MAX_ARRIVING_UPLOADS} uploads at once."
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "too_many_runs", message)
        self.arriving[team] += 1
        try:
            async with self._packages.scratch_folder() as folder:
                size = await _save(body, sent := folder / "upload")
                entries.check_open(team)
                received_at = shared.clock.timestamp()
                await self._check_allowance(team, size)
                arguments = self._competition.id, team, sent, received_at
                upload = await shared.workers.uploads.call(receive, *arguments)
                entries.note(upload)
                if upload.status == "queued":
                    self._on_queued(upload)
                return upload
        finally:
            self.arriving -= Counter([team])

    async def _check_allowance(self, team: str, size: int) -> None:
        if not self._rate.take(team):
            message = f"A name may submit {limits.UPLOADS_PER_HOUR} times an hour."
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "rate_limit", message)
        largest = self._competition.settings.max_upload_bytes
        most = max(limits.KEPT_UPLOADS * largest, limits.LEAST_KEPT_BYTES)
        bytes_kept = self._shared.store.entries.bytes_kept
        if size + await asyncio.to_thread(bytes_kept, self._competition.id, team) > most:
            message = (
                f"A team's uploads may add up to {format_bytes(most)}. "
                "Ask the organiser to raise max-upload."
            )
            raise Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)


def require_sandbox(shared: Shared) -> None:
    if reason := shared.settings.no_sandbox:
        message = f"This server runs no uploaded code. {reason}"
        raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, "no_sandbox", message)


async def _save(body: AsyncIterable[bytes], path: Path) -> int:
    with path.open("wb") as file:
        async for chunk in body:
            await asyncio.to_thread(file.write, chunk)
        return file.tell()
