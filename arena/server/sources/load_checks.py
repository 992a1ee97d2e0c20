"""Checking uploads: the build, loading and a short game. Those that wait are in the store."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from arena.common.errors import ArenaError
from arena.execution.job import Result
from arena.execution.short_game import UploadCheck
from arena.execution.slots import BUILDS, CHECKS
from arena.execution.ticket import Attempt, JobCancelled, Priority, Ticket
from arena.packages.source import BotSource
from arena.runner.preparation.install import requirements_file
from arena.server.background import Tasks
from arena.server.packages import Packages
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.storage.rows import Upload

_SLOW_PER_SLOT = 2
"""How many slow checks may run beside each slot for quick ones."""
_NEEDS_A_BUILD = "needs a build"
_PLAYER = "your bot"
"""In the stored game, so that it needs no rewriting when its team is renamed or erased."""
_NOT_DUE = "A newer upload or a ban came first."


@dataclass
class QueuedUpload:
    """An upload that has yet to be checked."""

    upload: Upload
    settled: asyncio.Future[Upload] = field(default_factory=asyncio.Future)
    """Gives it with its new status, once that is committed."""
    ticket: Ticket[str | None] | None = None
    """Set while it is the one of its team's that is in the server's queue."""


class LoadChecks:
    """Checks each team's newest upload, and an older one only if it may yet count."""

    def __init__(
        self, resources: ServerResources, participants: Participants, packages: Packages
    ) -> None:
        self.queued: dict[int, QueuedUpload] = {}
        """By id. A banned team's stay here until the ban is lifted."""
        self.tasks = Tasks()
        self._resources = resources
        self._queue = resources.queue
        self._participants = participants
        self._competition = participants.competition
        self._entries = participants.entries
        self._packages = packages
        self._teams: set[str] = set()
        """Those whose uploads are being gone through."""
        self._entries.listeners.append(self.reconsider)

    async def resume_all(self) -> None:
        for upload in await self._stored(status="queued"):
            self.add(upload)
        for team in {each.team for each in await self._stored(status="skipped")}:
            self.reconsider(team)

    def add(self, upload: Upload) -> None:
        self.queued[upload.id] = QueuedUpload(upload)
        self.reconsider(upload.team)

    def reconsider(self, team: str) -> None:
        """Turn to the upload that is now due, after a change of uploads, bans or deadlines."""
        self._queue_skipped(team)
        due = self._due(team)
        for each in self._of(team):
            if each.ticket and each is not due:
                self._queue.cancel(each.ticket, _NOT_DUE)
        if due and team not in self._teams:
            self._teams.add(team)
            self.tasks.start(self._go_through(team))

    async def recheck(self, team: str) -> Upload:
        """Queue a team's last upload again. It keeps the time at which it was received."""
        uploads = await self._stored(team=team)
        if not uploads or uploads[-1].status != "failed":
            raise ArenaError(f"The last upload of {team} has not failed, or there is none.")
        upload = uploads[-1]._replace(status="queued", problem=None)
        await self._entries.settle(upload)
        if upload.id not in self.queued:
            self.add(upload)
        return upload

    def is_under_way(self, upload: Upload) -> bool:
        queued = self.queued.get(upload.id)
        return bool(queued and queued.ticket and queued.ticket.task)

    def forecast(self, upload: Upload) -> tuple[int, int]:
        """Return how many uploads are before one, and the seconds until it has been checked."""
        own = self._of(upload.team)
        ticket = next((each.ticket for each in own if each.ticket), None)
        ahead, seconds = self._queue.forecast(ticket) if ticket else (0, 1)
        return ahead + sum(each.upload.id > upload.id for each in own), math.ceil(seconds)

    async def _stored(self, **only: object) -> list[Upload]:
        uploads = self._resources.store.entries.uploads
        return await asyncio.to_thread(uploads, self._competition.id, **only)

    def _of(self, team: str) -> list[QueuedUpload]:
        return [each for each in self.queued.values() if each.upload.team == team]

    def _queue_skipped(self, team: str) -> None:
        """Queue the uploads that were skipped, but would count by the deadlines that now hold."""
        for upload in self._entries.of(team).all_awaited():
            if upload.status == "skipped" and upload.id not in self.queued:
                self.queued[upload.id] = QueuedUpload(upload)

    def _due(self, team: str) -> QueuedUpload | None:
        own = self._of(team) if self._participants.may_run(team) else []
        return max(own, key=lambda each: each.upload.id, default=None)

    async def _go_through(self, team: str) -> None:
        try:
            while due := self._due(team):
                try:
                    problem = await self._why_not_loading(due)
                except JobCancelled as cancelled:
                    if str(cancelled) == _NOT_DUE:
                        continue
                    problem = str(cancelled)
                await self._settle(due, "failed" if problem else "passed", problem)
                for older in () if problem else self._of(team):
                    if self._entries.of(team).is_outdone(older.upload, due.upload):
                        await self._settle(older, "skipped")
                self._queue_skipped(team)
        finally:
            self._teams.remove(team)

    async def _why_not_loading(self, queued: QueuedUpload) -> str | None:
        try:
            # A build or an install may take minutes, and must not hold up those that need none.
            problem = await self._load_in(CHECKS, queued)
            return await self._load_in(BUILDS, queued) if problem == _NEEDS_A_BUILD else problem
        finally:
            queued.ticket = None

    async def _load_in(self, pool: str, queued: QueuedUpload) -> str | None:
        upload, executor = queued.upload, self._queue.executor
        if self._due(upload.team) is not queued:
            raise JobCancelled(_NOT_DUE)

        def offer() -> Attempt[str | None]:
            slots = executor.slots_for([], pool)
            attempt = Attempt(partial(self._load, queued, pool), slots, kind=pool)
            if self._resources.cluster:  # which has no more than its threads
                return attempt
            return replace(attempt, slow_slots={"slow": _SLOW_PER_SLOT * executor.concurrency})

        ticket = self._ticket(f"Check of upload {upload.id} of {upload.team}", offer, upload.team)
        queued.ticket, ticket.attempt = ticket, offer()
        return await self._queue.result(ticket)

    async def _load(self, queued: QueuedUpload, pool: str) -> str | None:
        hosted = self._competition.settings
        upload = queued.upload = await self._packages.measured(queued.upload)
        bot = await self._packages.bot_of(upload.package, upload.team)
        if pool == CHECKS and await asyncio.to_thread(_needs_a_build, bot):
            return _NEEDS_A_BUILD
        # Always the same seed and opponent, so that what comes of it depends on the bot alone.
        opponent = self._participants.house_bot(next(iter(hosted.game.house_bots)))
        assert opponent is not None
        job = UploadCheck.of(
            [bot, opponent], hosted.game.name, hosted.game_settings, start_ms=hosted.start_ms
        )
        earlier = (each for each in self._entries.of(upload.team).uploads if each.id < upload.id)
        job = replace(job, would_replace=any(each.status != "failed" for each in earlier))
        [checked] = await self._queue.executor.run([job])
        if record := checked.record:
            record.players[0].name = _PLAYER
            save = self._resources.store.entries.save_short_game
            await asyncio.to_thread(save, upload.id, record.to_json())
            queued.upload = upload._replace(
                build_log=checked.build_log,
                moves=sum(move.seat == 0 for move in record.moves),
                fault=checked.fault,
            )
        return checked.not_loading

    async def _settle(
        self,
        queued: QueuedUpload,
        status: Literal["passed", "failed", "skipped"],
        problem: str | None = None,
    ) -> None:
        upload = await self._packages.checked(
            queued.upload._replace(status=status, problem=problem)
        )
        attempt = Attempt(partial(self._entries.settle, upload))
        title = f"Storing the check of upload {upload.id} of {upload.team}"
        while upload.id in self.queued:
            with suppress(JobCancelled):  # which only starts the wait for the store anew
                await self._queue.result(self._ticket(title, lambda: attempt, upload.team))
                self.queued.pop(upload.id).settled.set_result(upload)

    def _ticket(
        self, title: str, offer: Callable[[], Attempt[Result]], team: str
    ) -> Ticket[Result]:
        competition = self._competition.id
        return Ticket(
            title, offer, priority=Priority.CHECK, turn=team, competition=competition, is_kept=True
        )


def _needs_a_build(bot: BotSource) -> bool:
    return bool(bot.build or (bot.install and requirements_file(bot)))
