"""The editor's Run and Submit. The code runs in the sandbox or not at all."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from http import HTTPStatus

from arena.competition.entries import UPLOAD_FILE
from arena.execution.executor import Executor
from arena.execution.job import GameJob, Job, LoadCheck, Result
from arena.records.record import GameRecord
from arena.runner.packages.versions import current_version
from arena.runner.source import BotSource
from arena.seeds import SEED_LIMIT
from arena.server import limits
from arena.server.errors import Denied, not_found
from arena.server.house import house_name
from arena.server.participants import Participants
from arena.server.uploads import UploadFolders
from arena.text import quote, suggestion
from arena.token_bucket import HourlyLimit

_PLACE = re.compile(rf"\({re.escape(UPLOAD_FILE)}, line (\d{{1,9}})\)$", re.MULTILINE)


class Submissions:
    """Tries out the code that entrants send, and enters it if they ask."""

    def __init__(
        self,
        no_sandbox: str | None,
        participants: Participants,
        uploads: UploadFolders,
        executor: Executor,
    ) -> None:
        self._no_sandbox = no_sandbox
        self._settings = participants.competition.settings
        self._participants = participants
        self._uploads = uploads
        self._executor = executor
        self._queued: list[str | None] = []
        self._submissions = HourlyLimit(limits.UPLOADS_PER_HOUR)

    async def run(self, owner: str | None, source: str, opponent: str, seat: int) -> GameRecord:
        """One game against a house bot, which is not stored."""
        game = self._settings.game
        async with self._draft(owner, source) as draft:
            if not (name := house_name(game, opponent)):
                hint = suggestion(opponent, game.house_bots)
                raise not_found(f"There is no house bot called {quote(opponent)}. {hint}")
            bots = [replace(draft, version="draft"), self._participants.house[game.name, name]]
            return await self._try_out(GameJob, bots[:: -1 if seat else 1])

    async def submit(self, name: str, source: str) -> tuple[str, str | None]:
        """The version, and why it does not load. Unless there is such a reason, it is entered."""
        async with self._draft(name, source) as draft:
            if not self._submissions.take(name):
                message = f"A name may submit {limits.UPLOADS_PER_HOUR} times an hour."
                raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "rate_limit", message)
            version = await asyncio.to_thread(current_version, draft) or ""
            failure = await self._try_out(LoadCheck, [draft])
        if failure is None:
            await self._participants.entries.upload(name, version, _encodable(source))
        return version, failure

    async def _try_out(self, kind: type[Job[Result]], bots: list[BotSource]) -> Result:
        hosted, seed = self._settings, secrets.randbelow(SEED_LIMIT)
        job = kind.of(
            bots, hosted.game.name, hosted.game_settings, seed=seed, start_ms=hosted.start_ms
        )
        return await self._executor.run(replace(job, is_trial=True))

    @asynccontextmanager
    async def _draft(self, owner: str | None, source: str) -> AsyncIterator[BotSource]:
        """The code as a bot, if this server takes it just now."""
        if self._no_sandbox:
            message = f"This server runs no uploaded code. {self._no_sandbox}"
            raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, "no_sandbox", message)
        if len(source.encode(errors="replace")) > limits.MAX_UPLOAD_BYTES:
            message = f"A bot may have {limits.MAX_UPLOAD_BYTES:,} bytes at most."
            raise Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)
        if owner is not None and owner in self._queued:
            message = "A name may have one run at a time. Wait for yours to end."
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "too_many_runs", message)
        if len(self._queued) >= limits.MAX_QUEUED_RUNS:
            message = f"The sandbox queues {limits.MAX_QUEUED_RUNS} runs at most. Try again soon."
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "too_many_runs", message)
        self._queued.append(owner)
        try:
            async with self._uploads.written(owner or "your bot", _encodable(source)) as draft:
                yield draft
        finally:
            self._queued.remove(owner)


def _encodable(source: str) -> str:
    """JSON can hold half a surrogate pair, and a file cannot."""
    return source.encode(errors="replace").decode()


def line_of(detail: str) -> int | None:
    """The line of an upload that a forfeit's cause points to."""
    found = _PLACE.search(detail.partition("\n")[0])
    return int(found[1]) if found else None
