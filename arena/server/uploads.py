"""Entrants' code on the disk, for as long as a job needs it."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from arena.competition.entries import UPLOAD_FILE, Entries
from arena.execution.job import GameJob
from arena.referee.referee import GameVoided
from arena.runner.source import BotSource, Sandbox


class UploadFolders:
    """Turns code from the store or the editor into packages that run in the sandbox."""

    def __init__(self, entries: Entries, sandbox: Sandbox, scratch: Path) -> None:
        """Blocks on the disk. `scratch` is this server's alone, and is emptied."""
        self._entries = entries
        self._sandbox = sandbox
        self._scratch = scratch
        shutil.rmtree(scratch, ignore_errors=True)

    async def unpack(self, job: GameJob, stack: AsyncExitStack) -> GameJob:
        """The job with packages in place of its uploads. They last as long as the stack."""
        bots = list(job.bots)
        for seat, bot in enumerate(bots):
            if bot.is_upload:
                source = await asyncio.to_thread(self._entries.source_of, bot)
                bots[seat] = await stack.enter_async_context(self.written(bot.name, source))
        return replace(job, bots=tuple(bots))

    @asynccontextmanager
    async def written(self, name: str, source: str) -> AsyncIterator[BotSource]:
        folder = await asyncio.to_thread(self._write, source)
        try:
            file = str(folder / UPLOAD_FILE)
            yield BotSource(name, "folder", file, str(folder), sandbox=self._sandbox)
        finally:
            await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)

    def _write(self, source: str) -> Path:
        try:
            self._scratch.mkdir(parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(dir=self._scratch))
            (folder / UPLOAD_FILE).write_text(source, encoding="utf-8")
        except OSError as error:
            raise GameVoided(f"Cannot write to {self._scratch}: {error.strerror}.") from error
        return folder
