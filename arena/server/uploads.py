"""Receiving a team's upload: from the request's body to the store, within its allowance."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import AsyncIterable, Callable
from contextlib import nullcontext, suppress
from datetime import datetime
from pathlib import Path

from arena.common.errors import ArenaFault
from arena.common.token_bucket import HourlyLimit
from arena.common.units import format_bytes
from arena.competition.entries.uploads import OverAllowance, Purpose, Sent, receive, side_by_side
from arena.execution.worker import WorkerFailed
from arena.packages.capped import LARGE_BYTES
from arena.protocol.refusal import Refusal
from arena.server import limits
from arena.server.background import log
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.storage.rows import Upload

_FLUSH_BYTES = 256 * 1024
_MOST_IN_MEMORY = 512 * 2**20


class Uploads:
    """Receives the uploads of one competition."""

    def __init__(
        self,
        resources: ServerResources,
        participants: Participants,
        on_queued: Callable[[Upload], object],
    ) -> None:
        """`on_queued` hears of each upload that is in the store and needs its load check."""
        self._resources = resources
        self._competition = participants.competition
        self._participants = participants
        self._on_queued = on_queued
        self._rate = HourlyLimit(limits.UPLOADS_PER_HOUR)
        self._sending: dict[Path, tuple[str, Sent]] = {}
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._one_large_upload = asyncio.Lock()
        """So that their memory does not add up, and they leave the store to others in between."""

    @property
    def arriving(self) -> Counter[str]:
        """How many of each team's uploads are on their way to the store."""
        return Counter(team for team, _ in self._sending.values())

    async def submit(
        self,
        team: str,
        body: AsyncIterable[bytes],
        seconds_since_data: Callable[[], float],
        purpose_at: Callable[[datetime], Purpose],
    ) -> Upload:
        """Put an upload in the store. Its time is when its last byte reached this machine.

        `seconds_since_data` tells how long ago the latest did, though it may not have been read.
        `purpose_at` says what an upload of a given time is for, or refuses it.
        """
        resources, entries = self._resources, self._participants.entries
        require_sandbox(resources)
        purpose_at(resources.clock.utc(seconds_since_data()))
        if self.arriving[team] >= limits.MAX_ARRIVING_UPLOADS:
            message = f"A team may send {limits.MAX_ARRIVING_UPLOADS} uploads at once."
            raise Refusal("too_many_runs", message)
        sent = Sent(resources.scratch / secrets.token_hex(8))
        self._sending[sent.file] = team, sent
        try:
            await self._read(body, sent)
            arrival = resources.clock.utc(seconds_since_data())
            purpose = purpose_at(arrival)
            if not self._rate.take(team):
                message = f"A name may submit {limits.UPLOADS_PER_HOUR} times an hour."
                raise Refusal("rate_limit", message)
            # The team's own go in the order of their arrival, since the last one counts.
            is_large = sent.size > LARGE_BYTES
            async with self._turns[team], self._one_large_upload if is_large else nullcontext():
                upload = await self._keep(team, sent, arrival.isoformat(), purpose)
                entries.note(upload)
                if upload.status == "queued":
                    self._on_queued(upload)
                return upload
        finally:
            del self._sending[sent.file]
            with suppress(OSError):
                await asyncio.to_thread(sent.file.unlink)

    async def _read(self, body: AsyncIterable[bytes], sent: Sent) -> None:
        """While the disk takes no more, the rest waits in memory."""
        has_warned = False
        async for chunk in body:
            sent.rest += chunk
            try:
                if len(sent.rest) > _FLUSH_BYTES:
                    await asyncio.to_thread(sent.flush)
            except OSError as error:
                cause = f"Cannot write to {self._resources.scratch}: {error.strerror}."
                if sum(len(each.rest) for _, each in self._sending.values()) > _MOST_IN_MEMORY:
                    raise ArenaFault(cause) from error
                if not has_warned:
                    log.warning("%s An upload waits in memory.", cause)
                has_warned = True

    async def _keep(self, team: str, sent: Sent, received_at: str, purpose: Purpose) -> Upload:
        resources, competition = self._resources, self._competition
        largest = competition.settings.max_upload_bytes
        most = max(limits.KEPT_UPLOADS * largest, limits.LEAST_KEPT_BYTES)
        room = most - await asyncio.to_thread(
            resources.store.entries.bytes_kept, competition.id, team
        )

        async def keep(*, unpack: bool) -> Upload:
            worker, number = resources.workers.for_upload(sent.size), competition.id
            return await worker.call(
                side_by_side,
                receive,
                number,
                team,
                sent,
                received_at,
                room,
                unpack=unpack,
                purpose=purpose,
            )

        try:
            if sent.size > room:
                raise OverAllowance
            try:
                return await keep(unpack=True)
            except WorkerFailed:  # its check can unpack it, so that its time is not lost
                return await keep(unpack=False)
        except OverAllowance:
            message = (
                f"A team's uploads may add up to {format_bytes(most)}, counted as they unpack. "
                "Ask the organiser to raise max-upload."
            )
            raise Refusal("too_large", message) from None


def require_sandbox(resources: ServerResources) -> None:
    if reason := resources.settings.no_sandbox:
        message = f"This server runs no uploaded code. {reason}"
        raise Refusal("no_sandbox", message)
