"""Writing to the store without holding up the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

Item = TypeVar("Item")

_MAX_WAITING = 200


class BatchWriter(Generic[Item]):
    """Calls `write` on a thread, once for all the items that arrived while it was last running."""

    def __init__(
        self,
        write: Callable[[list[Item]], object],
        *,
        gather_seconds: float = 0,
        on_written: Callable[[list[Item]], None] = lambda _: None,
    ) -> None:
        """A batch waits `gather_seconds` for more items, unless it is flushed."""
        self._write = write
        self._gather_seconds = gather_seconds
        self._on_written = on_written
        self._waiting: list[Item] = []
        self._latest: asyncio.Task[None] | None = None
        self._hurry = asyncio.Event()
        self._failure: BaseException | None = None

    async def write(self, item: Item) -> None:
        """Write an item, and wait until that is done."""
        await asyncio.shield(self._join([item]))

    async def add(self, items: Sequence[Item]) -> None:
        """Queue items, waiting only if the disk is behind. Raises an earlier write's error."""
        if items:
            self._join(items).add_done_callback(self._note_failure)
        if self._failure or len(self._waiting) > _MAX_WAITING:
            await self.flush()

    async def flush(self) -> None:
        """Wait until all that was added is written."""
        if self._latest:
            self._hurry.set()
            await asyncio.wait([self._latest])
        if self._failure:
            raise self._failure

    def _join(self, items: Sequence[Item]) -> asyncio.Task[None]:
        if not (self._waiting and self._latest):
            self._hurry.clear()
            self._latest = asyncio.create_task(self._write_after(self._latest))
        self._waiting += items
        return self._latest

    async def _write_after(self, earlier: asyncio.Task[None] | None) -> None:
        if earlier and not earlier.done():
            await asyncio.wait([earlier])
        if self._gather_seconds:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), self._gather_seconds)
        batch, self._waiting = self._waiting, []
        await asyncio.to_thread(self._write, batch)
        self._on_written(batch)

    def _note_failure(self, batch: asyncio.Task[None]) -> None:
        if not batch.cancelled():
            self._failure = batch.exception() or self._failure
