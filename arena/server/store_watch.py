"""Keeping a server going while its database is away, and stopping it if another has taken over."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from arena.common.errors import StoreError, StoreTaken
from arena.server import limits
from arena.storage.store import Store

_LOOK_SECONDS = 0.5


@asynccontextmanager
async def watching(store: Store, stop: asyncio.Event) -> AsyncIterator[None]:
    """Calls wait for the database until `stop` is set. If it is taken, that is set and raised."""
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
    """Even an idle server must connect again after a restart, since that takes its lock back."""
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
