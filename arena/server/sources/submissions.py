"""What teams send: uploads to be entered, and the editor's runs. All of it runs in the sandbox."""

import asyncio
import re
import secrets
from collections import Counter
from collections.abc import AsyncIterable
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.seeds import SEED_LIMIT
from arena.common.text import quote, suggestion
from arena.common.token_bucket import HourlyLimit
from arena.common.units import format_bytes
from arena.competition.entries.uploads import PYTHON_FILE, receive
from arena.execution.job import GameJob
from arena.records.record import GameRecord
from arena.server import limits
from arena.server.errors import Denied, not_found
from arena.server.house import house_name
from arena.server.packages import Packages
from arena.server.participants import Participants
from arena.server.shared import Shared
from arena.server.sources.load_checks import LoadChecks
from arena.storage.rows import Upload

_PLACE = re.compile(rf"\({re.escape(PYTHON_FILE)}, line (\d{{1,9}})\)$", re.MULTILINE)


class Submissions:
    """Takes the code that entrants send, within the limits."""

    def __init__(
        self, shared: Shared, participants: Participants, packages: Packages, checks: LoadChecks
    ) -> None:
        self.arriving: Counter[str] = Counter()
        """Each team's uploads that are on their way to the store."""
        self._shared = shared
        self._competition = participants.competition
        self._participants = participants
        self._packages = packages
        self._checks = checks
        self._runs: dict[asyncio.Task[object], str | None] = {}
        self._rate = HourlyLimit(limits.UPLOADS_PER_HOUR)

    async def submit(self, team: str, body: AsyncIterable[bytes]) -> Upload:
        """Returns once it is in the store. It counts as received when its last byte has come."""
        shared, entries = self._shared, self._participants.entries
        self._require_sandbox()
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
                    self._checks.add(upload)
                return upload
        finally:
            self.arriving -= Counter([team])

    async def recheck(self, team: str) -> Upload:
        """Queue a team's last upload again. It keeps the time at which it was received."""
        self._require_sandbox()
        queries = self._shared.store.entries
        uploads = await asyncio.to_thread(queries.uploads, self._competition.id, team=team)
        if not uploads or uploads[-1].status != "failed":
            raise ArenaError(f"The last upload of {team} has not failed, or there is none.")
        upload = uploads[-1]._replace(status="queued", problem=None)
        await self._participants.entries.settle(upload)
        if upload.id not in self._checks.queued:
            self._checks.add(upload)
        return upload

    async def run(self, owner: str | None, source: str, opponent: str, seat: int) -> GameRecord:
        """One game against a house bot, which is not stored. Cancelling it ends its process."""
        hosted = self._competition.settings
        self._check_run(owner, source)
        if not (name := house_name(hosted.game, opponent)):
            hint = suggestion(opponent, hosted.game.house_bots)
            raise not_found(f"There is no house bot called {quote(opponent)}. {hint}")
        task = asyncio.current_task()
        assert task is not None
        self._runs[task] = owner
        try:
            async with self._packages.draft(owner or "your bot", source) as draft:
                bots = [draft, self._participants.house[hosted.game.name, name]][
                    :: -1 if seat else 1
                ]
                spec = {"seed": secrets.randbelow(SEED_LIMIT), "start_ms": hosted.start_ms}
                job = GameJob.of(bots, hosted.game.name, hosted.game_settings, **spec)
                return await self._shared.executor.run(replace(job, pool="trials"))
        finally:
            del self._runs[task]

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

    def _check_run(self, owner: str | None, source: str) -> None:
        self._require_sandbox()
        if len(source.encode(errors="replace")) > limits.MAX_DRAFT_BYTES:
            message = f"A bot in the editor may have {limits.MAX_DRAFT_BYTES:,} bytes at most."
            raise Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)
        running = (each for task, each in self._runs.items() if not task.cancelling())
        if owner is not None and owner in running:
            message = "A name may have one run at a time. Wait for yours to end."
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "too_many_runs", message)
        if len(self._runs) >= limits.MAX_QUEUED_RUNS:
            message = f"The sandbox queues {limits.MAX_QUEUED_RUNS} runs at most. Try again soon."
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "too_many_runs", message)

    def _require_sandbox(self) -> None:
        if reason := self._shared.settings.no_sandbox:
            message = f"This server runs no uploaded code. {reason}"
            raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, "no_sandbox", message)


async def _save(body: AsyncIterable[bytes], path: Path) -> int:
    with path.open("wb") as file:
        async for chunk in body:
            await asyncio.to_thread(file.write, chunk)
        return file.tell()


def line_of(detail: str) -> int | None:
    """The line of an upload that a forfeit's cause points to."""
    found = _PLACE.search(detail.partition("\n")[0])
    return int(found[1]) if found else None
