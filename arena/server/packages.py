"""Entrants' code on this machine's disk, as bots that run in the sandbox."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

from arena.common.errors import ArenaError, ArenaFault
from arena.competition.entries.entries import Entries
from arena.competition.entries.uploads import (
    PYTHON_FILE,
    NoBot,
    bot_of,
    discard,
    folder_of,
    measure_copies,
    side_by_side,
)
from arena.competition.people.enrolment import Enrolment
from arena.competition.people.teams import team_of
from arena.execution.job import GameJob
from arena.packages import cache
from arena.packages.capped import Result
from arena.packages.source import BotSource, Package
from arena.server.resources import Workers
from arena.storage.rows import Upload


class Packages:
    """Unpacks uploads from the store, and writes the editor's drafts."""

    def __init__(self, entries: Entries, teams: Enrolment, workers: Workers, scratch: Path) -> None:
        self._entries = entries
        self._teams = teams
        self._settings = teams.competition.settings
        self._workers = workers
        self._scratch = scratch
        self._unpacked: dict[str, BotSource] = {}

    async def unpack(self, job: GameJob) -> GameJob:
        """The job with packages in place of its uploads."""
        bots = list(job.bots)
        for seat, bot in enumerate(bots):
            if bot.is_upload:
                team = self._teams.team_named(team_of(bot.name))  # a plan may have an older name
                assert team is not None
                package = self._entries.packages[team.name, bot.version or ""]
                bots[seat] = await self.bot_of(package, bot.name)
        return replace(job, bots=tuple(bots))

    async def bot_of(self, package: str, name: str) -> BotSource:
        """A stored package's bot, unpacked again if the cache has dropped it. Raises ArenaFault."""
        bot = self._unpacked.get(package)
        if not (bot and bot.top and cache.is_kept(bot.top)):
            try:
                bot = self._unpacked[package] = await self._call(bot_of, package)
            except NoBot as error:
                return BotSource(name, "upload", "", fault=str(error))
        return self._entrant(bot, name)

    async def file_of(self, upload: Upload) -> Path:
        """A copy of what was handed in, which stays long enough to be opened."""
        return await self._call(folder_of, upload.package) / upload.file

    async def measured(self, upload: Upload) -> Upload:
        """Return an upload with its `copies`, if any house bot is withheld."""
        if upload.copies is not None or not self._settings.sandbox.withhold:
            return upload
        copies = await self._call(measure_copies, upload.package, self._settings.game.name)
        return upload._replace(copies=copies)

    async def checked(self, upload: Upload) -> Upload:
        """Return an upload that has its verdict with its true version, and tidy up after it."""
        bot = self._unpacked.get(upload.package)
        if upload.status == "failed" and upload.package not in self._entries.packages.values():
            self._unpacked.pop(upload.package, None)
            with suppress(ArenaError):  # the cache's limit will see to it
                await self._call(discard, upload.package)
        return upload._replace(version=bot.version) if bot and bot.version else upload

    @asynccontextmanager
    async def draft(self, name: str, source: str) -> AsyncIterator[BotSource]:
        async with self.scratch_folder() as folder:
            file = folder / PYTHON_FILE
            # JSON can hold half a surrogate pair, and a file cannot.
            await asyncio.to_thread(file.write_bytes, source.encode(errors="replace"))
            bot = BotSource(name, "folder", str(file), Package(str(folder)), "draft")
            yield self._entrant(bot, name)

    @asynccontextmanager
    async def scratch_folder(self) -> AsyncIterator[Path]:
        """A new folder. It is removed afterwards, or when a killed server starts again."""
        folder = None
        try:
            await asyncio.to_thread(self._scratch.mkdir, parents=True, exist_ok=True)
            yield (folder := Path(await asyncio.to_thread(tempfile.mkdtemp, dir=self._scratch)))
        except OSError as error:
            raise ArenaFault(f"Cannot write to {self._scratch}: {error.strerror}.") from error
        finally:
            if folder:
                await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)

    async def _call(self, function: Callable[..., Result], package: str, *more: str) -> Result:
        worker = self._workers.for_upload(self._entries.sizes.get(package, 0))
        return await worker.call(side_by_side, function, package, *more)

    def _entrant(self, bot: BotSource, name: str) -> BotSource:
        settings = self._settings
        return replace(bot, name=name, sandbox=settings.sandbox, install=settings.install)
