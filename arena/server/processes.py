"""The bots that the server itself runs: house bots as they are, and uploads in the sandbox."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Self

from arena.competition.entries import UPLOAD_FILE, Entries, Upload
from arena.execution.local_arena import LocalArena
from arena.games import GAMES
from arena.records.record import GameRecord
from arena.referee.player import GameSpec, Player
from arena.referee.referee import GameVoided, Referee
from arena.runner.packages.discovery import find_each
from arena.runner.packages.inspection import version_of
from arena.runner.source import BotSource, Sandbox


class Processes:
    def __init__(self, entries: Entries, sandbox: Sandbox, scratch: Path) -> None:
        """Blocks on the disk. `scratch` is this server's alone, and is emptied."""
        self._entries = entries
        self._sandbox = sandbox
        self._scratch = scratch
        self.house = {
            (game.name, bot.name): bot
            for game in GAMES.values()
            for bot in find_each(list(game.house_bots), game)
        }
        shutil.rmtree(scratch, ignore_errors=True)

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            self._trusted = await stack.enter_async_context(LocalArena())
            # An upload's process ends with its game, so that it cannot idle at others' expense.
            self._strangers = await stack.enter_async_context(LocalArena(max_idle=0))
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    async def play(
        self,
        spec: GameSpec,
        sides: Sequence[BotSource | Upload | Player],
        on_start: Callable[[Referee], None] | None = None,
    ) -> GameRecord:
        trusted = [side for side in sides if not isinstance(side, Upload)]
        if len(trusted) == len(sides):
            return await self._trusted.play(spec, trusted, on_start)
        async with AsyncExitStack() as stack:
            seats = [await self._beside_a_stranger(side, stack) for side in sides]
            return await self._strangers.play(spec, seats, on_start)

    async def version_of(self, draft: Upload) -> str:
        """The same as for that file on its author's machine."""
        async with self._unpacked(draft) as source:
            return await asyncio.to_thread(version_of, [Path(source.target)])

    async def _beside_a_stranger(
        self, side: BotSource | Upload | Player, stack: AsyncExitStack
    ) -> BotSource | Player:
        if isinstance(side, Upload):
            return await stack.enter_async_context(self._unpacked(side))
        if isinstance(side, BotSource):
            return await stack.enter_async_context(self._trusted.borrow(side))
        return side

    @asynccontextmanager
    async def _unpacked(self, upload: Upload) -> AsyncIterator[BotSource]:
        folder = await asyncio.to_thread(self._write, upload)
        try:
            file = str(folder / UPLOAD_FILE)
            yield BotSource(upload.name, "folder", file, str(folder), sandbox=self._sandbox)
        finally:
            await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)

    def _write(self, upload: Upload) -> Path:
        source = self._entries.source_of(upload)
        try:
            self._scratch.mkdir(parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(dir=self._scratch))
            (folder / UPLOAD_FILE).write_text(source, encoding="utf-8")
        except OSError as error:
            raise GameVoided(f"Cannot write to {self._scratch}: {error.strerror}.") from error
        return folder
