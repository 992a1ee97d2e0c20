"""Where a run's games are played and stored, and the event loop that plays them."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import PlainValidator, ValidationInfo

from arena.common.errors import ArenaError
from arena.common.importing import long_lived
from arena.common.locations import DEFAULT_STORE, StoreLocation, parse_location
from arena.common.settings import FilePath, Settings, path_from_file
from arena.packages.source import BotSource
from arena.tournament.options import MAX_CONCURRENCY, Help
from arena.tournament.stored_versions import StoredVersions

if TYPE_CHECKING:
    from arena.execution.queue import JobQueue

_T = TypeVar("_T")
_WAKE_SECONDS = 0.1
"""On Windows, Ctrl-C does not end a wait."""


def store_help(what: str) -> Help:
    return Help("STORE", f"{what}: a file, or a postgresql:// URL. Default: {DEFAULT_STORE}.")


STORE_HELP = store_help("The store")


def _store_from_file(value: Any, info: ValidationInfo) -> Any:
    is_url = isinstance(value, str) and not isinstance(parse_location(value), Path)
    return parse_location(value) if is_url else path_from_file(value, info)


class RunOptions(Settings):
    """Where games are played and stored, and how many at once."""

    concurrency: Annotated[int | None, Help("N", "Games at once. Default: by the cores.")] = None
    cluster: Annotated[
        str | None, Help("ADDRESS", "Play on the Dask cluster with this scheduler.")
    ] = None
    db: Annotated[StoreLocation | None, PlainValidator(_store_from_file), STORE_HELP] = None
    show_output: Annotated[bool | None, Help("", "Show what the bots print.")] = None
    log: Annotated[FilePath, Help("FILE", "Also append each game to this .jsonl file.")] = None

    @property
    def store_path(self) -> StoreLocation:
        return self.db or DEFAULT_STORE

    @property
    def versions(self) -> StoredVersions:
        return StoredVersions(self.store_path)

    def check(self) -> None:
        if self.concurrency is not None and not 1 <= self.concurrency <= MAX_CONCURRENCY:
            raise ArenaError(f"--concurrency must be between 1 and {MAX_CONCURRENCY}.")
        if self.log and self.log.resolve() == self.store_path.resolve():
            raise ArenaError("--log and --db name the same file. Give each its own.")

    def on_queue(self, bots: list[BotSource], work: Callable[["JobQueue"], Awaitable[_T]]) -> _T:
        """Open a queue that can play these bots, and return what `work` makes with it."""
        with long_lived():  # slow to import, and many commands play nothing
            from arena.execution.command_queue import open_queue

        async def run() -> _T:
            async with open_queue(bots, self.concurrency, self.cluster) as queue:
                return await work(queue)

        return _on_own_thread(run) if _is_in_event_loop() else asyncio.run(run())


def _is_in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _on_own_thread(work: Callable[[], Awaitable[_T]]) -> _T:
    """Do as `asyncio.run` would, for a thread that has a running loop, such as a notebook's.

    So an interrupt cancels the work, and is raised once that has cleaned up.
    """
    canceller = Future[Callable[[], object]]()

    async def run() -> _T:
        task = asyncio.current_task()
        assert task is not None
        canceller.set_result(partial(task.get_loop().call_soon_threadsafe, task.cancel))
        return await work()

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(copy_context().run, asyncio.run, run())
        try:
            while not running.done():
                wait([running], _WAKE_SECONDS)
        except BaseException:
            with suppress(RuntimeError):  # its loop has just closed
                canceller.result()()
            raise
    return running.result()
