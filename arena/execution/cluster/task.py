"""What runs on a Dask worker. Games go on to processes of ours, away from Dask's own threads."""

import asyncio
import functools
import os
import pickle
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from arena.common.errors import ArenaError
from arena.execution.cluster import file_sets
from arena.execution.cluster.file_sets import BotFiles, FileSet
from arena.execution.job import Job
from arena.execution.local import LocalExecutor, WorkerExecutor
from arena.packages.source import BotSource
from arena.referee.feed import FrozenFeed
from arena.runner.sandbox import why_unavailable

NEWS_SECONDS = 0.25
_IDLE_SECONDS = 30


class Batch(NamedTuple):
    """Jobs of the same bots, as they are sent to a worker."""

    run: str
    """Tells one command or server from the others that use the cluster."""
    jobs: Sequence[Job[Any]]
    bot_files: dict[str, BotFiles]
    """By the bot's name."""
    is_watched: bool


def run_batch(key: str, pickled: bytes) -> bytes:
    """The Dask task. It gives the results or our own error, pickled."""
    import distributed  # not at the top, since our own processes import this module too

    batch: Batch = pickle.loads(pickled)
    report = functools.partial(distributed.get_worker().log_event, batch.run)
    with _starting:
        loop = _own_loop()
    _under_way[key] = asyncio.run_coroutine_threadsafe(_run_batch(batch, report), loop)
    try:
        return pickle.dumps(_under_way[key].result())
    except ArenaError as error:
        return pickle.dumps(error)
    except CancelledError:
        return b""
    finally:
        del _under_way[key]


def call_off(key: str) -> None:
    if work := _under_way.get(key):
        work.cancel()


async def examine() -> tuple[str | None, float]:
    """Return why this machine has no sandbox, if so, and its time for a fixed piece of work."""
    return await asyncio.to_thread(lambda: (why_unavailable(), min(map(_timed, range(5)))))


async def receive(file_set: FileSet, content: bytes | None) -> bool:
    """Keep the content, if there is any. Returns whether this machine has the files."""
    if content is not None:
        await asyncio.to_thread(file_sets.keep, file_set, content)
    return await asyncio.to_thread(file_sets.is_kept, file_set)


def _timed(_: int) -> float:
    began = time.perf_counter()
    sum(number * number for number in range(200_000))
    return time.perf_counter() - began


async def _run_batch(batch: Batch, report: Callable[[bytes], None]) -> list[Any]:
    if batch.run not in _workspaces:
        _workspaces[batch.run] = _Workspace(batch.run, report if batch.is_watched else None)
    return await _workspaces[batch.run].run(batch)


def _news(executor: LocalExecutor, known: dict[int, int]) -> dict[int, FrozenFeed | None]:
    """Return each game in play, with None for one whose number of moves is `known`."""
    return {
        game: None if known.get(game) == feed.move_count else feed.frozen()
        for game, feed in executor.feeds.items()
    }


class _Workspace:
    """One command's files and processes here. It clears itself up, since the command may die."""

    def __init__(self, run: str, report: Callable[[bytes], None] | None) -> None:
        self._run = run
        self._cleanup = AsyncExitStack()
        self._root = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="dots-arena-"))
        self._executor = WorkerExecutor(cores := os.cpu_count() or 1, cores)
        self._cleanup.push_async_exit(self._executor)
        if report:
            self._cleanup.callback(asyncio.create_task(self._keep_reporting(report)).cancel)
        self._copying = threading.Lock()
        self._batches = 0
        self._closing: asyncio.Task[None] | None = None

    async def run(self, batch: Batch) -> list[Any]:
        if self._closing:
            self._closing.cancel()
        self._batches += 1
        try:
            return await self._executor.run(await asyncio.to_thread(self._placed, batch))
        finally:
            self._batches -= 1
            if not self._batches:
                self._closing = asyncio.create_task(self._close_when_idle())

    def _placed(self, batch: Batch) -> list[Job[Any]]:
        @functools.cache
        def placed(bot: BotSource) -> BotSource:
            if not (files := batch.bot_files.get(bot.name)):
                return bot
            top = file_sets.kept_folder(files.file_set)
            if not bot.sandbox:  # it may write among its files, which must stay as they were sent
                copy = Path(self._root, files.file_set.digest, top.name)
                with self._copying:
                    top = copy if copy.exists() else shutil.copytree(top, copy)
            return file_sets.placed(bot, files, top)

        return [replace(job, bots=tuple(map(placed, job.bots))) for job in batch.jobs]

    async def _keep_reporting(self, report: Callable[[bytes], None]) -> None:
        known: dict[int, int] = {}
        while True:
            await asyncio.sleep(NEWS_SECONDS)
            games: dict[int, FrozenFeed | None] = {}
            for worker in filter(lambda each: each.calls, self._executor.workers):
                with suppress(ArenaError):  # its games fail with it, and say so
                    games |= await worker.call(_news, known)
            known = {g: len(new.moves) if new else known[g] for g, new in games.items()}
            if news := {game: frozen for game, frozen in games.items() if frozen}:
                report(pickle.dumps(news))

    async def _close_when_idle(self) -> None:
        await asyncio.sleep(_IDLE_SECONDS)
        del _workspaces[self._run]
        await self._cleanup.aclose()


_workspaces: dict[str, _Workspace] = {}
_under_way: dict[str, Future[list[Any]]] = {}
_starting = threading.Lock()


@functools.cache
def _own_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":  # the kind of loop that Dask chooses there cannot start processes
        loop = asyncio.ProactorEventLoop()
    else:
        loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
