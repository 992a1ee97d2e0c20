"""What travels to a Dask worker, and what runs there."""

import asyncio
import functools
import io
import json
import os
import pickle
import sys
import tempfile
import threading
import zlib
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from arena import assets
from arena.errors import ArenaError
from arena.execution.job import Job
from arena.execution.workers import WorkerExecutor
from arena.games import find_game
from arena.referee.player import GameSpec
from arena.runner import transfer
from arena.runner.packages.ownership import bundle_of
from arena.runner.source import BotSource
from arena.runner.tracebacks import BotFailure

VERSION = version("dots-arena")
_IDLE_SECONDS = 5

_Move = Callable[[BotSource], BotSource]
"""Turns the organiser's description of a bot into this machine's."""


def pack_files(bot: BotSource) -> bytes:
    """Its place among its files as a line of JSON, then the files; or why they cannot be sent."""
    assert bot.top is not None
    try:
        files, target = bundle_of(bot)
    except BotFailure as failure:
        return json.dumps({"fault": str(failure)}).encode()
    folder = Path(bot.folder or "").relative_to(bot.top).as_posix()
    packed = io.BytesIO()
    transfer.pack(files, packed, compress=True)
    layout = {"top": bot.top.name or "bot", "folder": folder, "target": target}
    return json.dumps(layout).encode() + b"\n" + packed.getvalue()


def _unpack_files(packed: bytes, into: Path) -> _Move:
    line, _, archive = packed.partition(b"\n")
    layout = json.loads(line)
    if "fault" in layout:
        return lambda bot: replace(bot, fault=layout["fault"])
    top = into / layout["top"]  # a Python package is imported by this name
    top.mkdir()
    transfer.unpack(io.BytesIO(archive), top)
    return lambda bot: replace(
        bot,
        root=bot.root and str(top),
        folder=str(top / layout["folder"]),
        target=str(top / layout["target"]) if bot.entry else layout["target"],
        foreign=(),
    )


def pack_assets(spec: GameSpec) -> bytes:
    game = find_game(spec.game)
    game.prepare(spec.settings)
    return zlib.compress(pickle.dumps(list(map(assets.get, game.assets(spec.settings)))))


def run_batch(theirs: str, batch: bytes, packed_assets: bytes, *packed_files: bytes) -> bytes:
    """The Dask task. Games go to worker processes, away from Dask's own threads and event loop."""
    if theirs != VERSION:
        raise ArenaError(
            f"A worker has Dots Arena {VERSION}, and this machine {theirs}. "
            "Install the same version everywhere."
        )
    run, names, jobs = pickle.loads(batch)
    work = _run_jobs(run, packed_assets, dict(zip(names, packed_files, strict=True)), jobs)
    with _starting:
        loop = _own_loop()
    return pickle.dumps(asyncio.run_coroutine_threadsafe(work, loop).result())


async def _run_jobs(
    run: str, packed_assets: bytes, files: dict[str, bytes], jobs: Sequence[Job[Any]]
) -> list[Any]:
    if run not in _workspaces:
        for content in pickle.loads(zlib.decompress(packed_assets)):
            assets.put(content)
        _workspaces[run] = _Workspace(run)
    return await _workspaces[run].run(files, jobs)


class _Workspace:
    """One command's files and processes here. It clears itself up, since the command may die."""

    def __init__(self, run: str) -> None:
        self._run = run
        self._cleanup = AsyncExitStack()
        self._root = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="dots-arena-"))
        self._executor = WorkerExecutor(cores := os.cpu_count() or 1, cores)
        self._cleanup.push_async_exit(self._executor)
        self._moves: dict[str, _Move] = {}
        self._batches = 0
        self._closing: asyncio.Task[None] | None = None

    async def run(self, files: dict[str, bytes], jobs: Sequence[Job[Any]]) -> list[Any]:
        if self._closing:
            self._closing.cancel()
        self._batches += 1
        try:
            for name in files.keys() - self._moves.keys():
                folder = Path(tempfile.mkdtemp(dir=self._root))
                self._moves[name] = _unpack_files(files[name], folder)
            moved = [replace(job, bots=tuple(map(self._moved, job.bots))) for job in jobs]
            return await self._executor.attempt(moved)
        finally:
            self._batches -= 1
            if not self._batches:
                self._closing = asyncio.create_task(self._close_when_idle())

    def _moved(self, bot: BotSource) -> BotSource:
        return self._moves[bot.name](bot) if bot.name in self._moves else bot

    async def _close_when_idle(self) -> None:
        await asyncio.sleep(_IDLE_SECONDS)
        del _workspaces[self._run]
        await self._cleanup.aclose()


_workspaces: dict[str, _Workspace] = {}
_starting = threading.Lock()


@functools.cache
def _own_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":  # the kind of loop that Dask chooses there cannot start processes
        loop = asyncio.ProactorEventLoop()
    else:
        loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
