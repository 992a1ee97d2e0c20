"""Work that goes on beside the games: unawaited tasks, garbage, backups, the store's watch."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from arena.common.clock import Clock
from arena.common.errors import ArenaError, StoreError, StoreTaken
from arena.competition.rotation import Rotation, rotate
from arena.execution.worker import Worker
from arena.server import limits
from arena.storage.store import Store

log = logging.getLogger("arena.server")

Result = TypeVar("Result")
IDLE_SECONDS = 1
"""Between the turns of a periodic task while no game is on, so that an idle server sleeps."""
_YOUNG_SECONDS = 0.05
_FULL_SECONDS = 20
_FULL_SECONDS_WHEN_BUSY = 600
_FEW_GAMES = 50
_LOOK_SECONDS = 0.5
BACKUP_LOOK_SECONDS = 300


class Tasks:
    """A group of tasks in which one's failure is logged, and leaves the others running."""

    def __init__(self, *, logs_failures: bool = True) -> None:
        self._logs_failures = logs_failures
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._on_done)
        return task

    async def close(self, patience: float = 0) -> None:
        if self._running and patience:
            await asyncio.wait(self._running, timeout=patience)
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _on_done(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()) and self._logs_failures:
            log.error("A task of the server failed.", exc_info=error)


async def collect_garbage(games_in_play: Callable[[], int]) -> None:
    """Collect garbage at times of the server's choosing."""
    # Python collects when allocations outnumber deallocations. With games ending as fast as they
    # begin, that is seldom, and then it walks every gamestate, which stalls all games for 200 ms.
    gc.collect()
    gc.freeze()
    gc.disable()
    try:
        last_full = monotonic()
        while True:
            await asyncio.sleep(_YOUNG_SECONDS if games_in_play() else IDLE_SECONDS)
            is_busy = games_in_play() > _FEW_GAMES
            if monotonic() - last_full < (_FULL_SECONDS_WHEN_BUSY if is_busy else _FULL_SECONDS):
                gc.collect(1)
            else:
                gc.collect()
                last_full = monotonic()
    finally:
        gc.enable()


async def keep_backing_up(rotation: Rotation, worker: Worker[Store], clock: Clock) -> None:
    """Write each backup as it falls due. One that fails is logged, and tried again."""
    while True:
        await asyncio.sleep(BACKUP_LOOK_SECONDS)
        try:
            if await asyncio.to_thread(rotation.is_due, clock.utc()):
                await worker.call(rotate, rotation, clock.utc())
        except (ArenaError, OSError) as error:
            log.error("The store has not been backed up: %s", error)


@asynccontextmanager
async def watching_store(store: Store, stop: asyncio.Event) -> AsyncIterator[None]:
    """Sit out the database's outages until `stop` is set. Set it if another server takes over."""
    if isinstance(store.location, Path):
        yield
        return
    store.wait_without_limit()
    # Each call that waits has a thread, and the games in play must still find one.
    threads = ThreadPoolExecutor(2 * limits.MAX_HTTP_CONNECTIONS)
    asyncio.get_running_loop().set_default_executor(threads)
    looking = asyncio.create_task(_keep_looking(store, stop))
    stopping = asyncio.create_task(stop.wait())
    stopping.add_done_callback(lambda _: store.stop_waiting())
    try:
        yield
    finally:
        stop.set()
        await asyncio.gather(stopping, looking)


async def _keep_looking(store: Store, stop: asyncio.Event) -> None:
    # Even an idle server must connect again after a restart, since that takes its lock back.
    while not stop.is_set():
        try:
            await asyncio.to_thread(store.competitions.last_served)
        except StoreTaken:
            stop.set()
            raise
        except StoreError:
            pass  # whoever needs the store will say so
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), _LOOK_SECONDS)
