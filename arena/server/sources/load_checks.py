"""The queue of uploads that wait to be built and loaded. It is in the store, so it outlasts us."""

import asyncio
import math
import secrets
from collections import defaultdict
from collections.abc import Callable
from time import monotonic

from arena.common.errors import ArenaError, StoreError
from arena.common.seeds import SEED_LIMIT
from arena.competition.entries.entries import Entries
from arena.competition.settings import Competition
from arena.execution.executor import Executor
from arena.execution.job import LoadCheck
from arena.packages.source import BotSource
from arena.runner.preparation.install import requirements_file
from arena.server.background import Tasks, log
from arena.server.packages import Packages
from arena.storage.rows import Upload
from arena.storage.store import Store

MOST_ATTEMPTS = 5
"""Of a check that the arena itself fails to finish, a killed server included."""
_RETRY_SECONDS = 2
_WEIGHT_OF_LATEST = 0.2


class LoadChecks:
    """Checks uploads in the order of their arrival, and of each team only one at a time."""

    def __init__(
        self,
        store: Store,
        competition: Competition,
        entries: Entries,
        packages: Packages,
        executor: Executor,
        wake: Callable[[], None],
    ) -> None:
        self.queued: dict[int, tuple[Upload, asyncio.Task[Upload]]] = {}
        """By id, those under way included."""
        self.under_way: set[int] = set()
        self.tasks = Tasks()
        self._queries = store.entries
        self._competition = competition
        self._entries = entries
        self._packages = packages
        self._executor = executor
        self._wake = wake
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._usual_seconds = 1.0

    async def resume_all(self) -> None:
        competition = self._competition.id
        for upload in await asyncio.to_thread(self._queries.uploads, competition, status="queued"):
            self.add(upload)

    def add(self, upload: Upload) -> asyncio.Task[Upload]:
        """The task gives the upload with its new status, once that is committed."""
        task = self.tasks.start(self._settle(upload))
        self.queued[upload.id] = upload, task
        return task

    def ahead_of(self, upload: int) -> int:
        return sum(other < upload for other in self.queued)

    def expected_seconds(self, ahead: int) -> int:
        """Until the end of a check that has so many before it."""
        return math.ceil(
            self._usual_seconds * (1 + ahead / max(1, self._executor.limiter.concurrency))
        )

    async def _settle(self, upload: Upload) -> Upload:
        async with self._turns[upload.team]:
            while True:
                try:
                    problem = await self._why_not_loading(upload)
                    upload = upload._replace(status="failed" if problem else "passed")
                    await self._entries.settle(upload := upload._replace(problem=problem))
                    break
                except StoreError as error:  # not even its failure could be kept
                    log.error("Upload %d has to wait: %s", upload.id, error)
                    await asyncio.sleep(_RETRY_SECONDS)
        del self.queued[upload.id]
        self._wake()
        return upload

    async def _why_not_loading(self, upload: Upload) -> str | None:
        for _ in range(MOST_ATTEMPTS):
            try:
                return await self._attempt(upload)
            except StoreError:
                raise
            except ArenaError as error:
                log.error("Upload %d could not be checked: %s", upload.id, error)
                await asyncio.sleep(_RETRY_SECONDS)
        return _given_up(upload)

    async def _attempt(self, upload: Upload) -> str | None:
        hosted, limiter = self._competition.settings, self._executor.limiter
        bot = await self._packages.bot_of(upload.package, upload.team)
        spec = {"seed": secrets.randbelow(SEED_LIMIT), "start_ms": hosted.start_ms}
        job = LoadCheck.of([bot], hosted.game.name, hosted.game_settings, **spec)
        # A build or an install may take minutes, and must not hold up those that need none.
        is_slow = await asyncio.to_thread(_is_slow, bot)
        async with limiter.hold(
            self._executor.places_for([bot], "builds" if is_slow else "checks")
        ):
            if await asyncio.to_thread(self._queries.count_attempt, upload.id) > MOST_ATTEMPTS:
                return _given_up(upload)
            self.under_way.add(upload.id)
            began = monotonic()
            try:
                [problem] = await self._executor.attempt([job])
            finally:
                self.under_way.remove(upload.id)
        self._usual_seconds += _WEIGHT_OF_LATEST * (monotonic() - began - self._usual_seconds)
        return problem


def _is_slow(bot: BotSource) -> bool:
    return bool(bot.build or (bot.install and requirements_file(bot)))


def _given_up(upload: Upload) -> str:
    return (
        f"The server failed {MOST_ATTEMPTS} times to check it, which need not be the bot's fault. "
        f"The organiser can try again with `arena admin recheck {upload.team}`."
    )
