"""Entrants' code on this machine's disk, as bots that run in the sandbox."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path

from arena.competition.entries.entries import Entries
from arena.competition.entries.uploads import PYTHON_FILE, NoBot, bot_of
from arena.competition.people.teams import team_of
from arena.competition.settings import CompetitionSettings
from arena.execution.job import GameJob
from arena.execution.worker import Worker
from arena.packages.source import BotSource, Package
from arena.referee.referee import GameVoided
from arena.storage.store import Store


class Packages:
    """Unpacks uploads from the store, and writes the editor's drafts."""

    def __init__(
        self, entries: Entries, settings: CompetitionSettings, worker: Worker[Store], scratch: Path
    ) -> None:
        self._entries = entries
        self._settings = settings
        self._worker = worker
        self._scratch = scratch
        self._unpacked: dict[str, tuple[date, BotSource]] = {}

    async def unpack(self, job: GameJob) -> GameJob:
        """The job with packages in place of its uploads."""
        bots = list(job.bots)
        for seat, bot in enumerate(bots):
            if bot.is_upload:
                package = self._entries.packages[team_of(bot.name), bot.version or ""]
                bots[seat] = await self.bot_of(package, bot.name)
        return replace(job, bots=tuple(bots))

    async def bot_of(self, package: str, name: str) -> BotSource:
        day, bot = self._unpacked.get(package, (None, None))
        # Anybody may empty the cache, and it drops what has not been asked for in a month.
        if bot is None or day != date.today() or not (bot.top and bot.top.exists()):
            try:
                bot = await self._worker.call(bot_of, package)
            except NoBot as error:
                return BotSource(name, "upload", "", fault=str(error))
            self._unpacked[package] = date.today(), bot
        return self._entrant(bot, name)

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
        """It is removed afterwards, or if the server is killed, when that starts again."""
        folder = None
        try:
            await asyncio.to_thread(self._scratch.mkdir, parents=True, exist_ok=True)
            yield (folder := Path(await asyncio.to_thread(tempfile.mkdtemp, dir=self._scratch)))
        except OSError as error:
            raise GameVoided(f"Cannot write to {self._scratch}: {error.strerror}.") from error
        finally:
            if folder:
                await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)

    def _entrant(self, bot: BotSource, name: str) -> BotSource:
        settings = self._settings
        return replace(bot, name=name, sandbox=settings.sandbox, install=settings.install)
