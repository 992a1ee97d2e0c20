"""Writing to the store without holding up the event loop.

It uses callbacks, since each task between a write and its caller adds turns of a busy loop.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")

_MAX_WAITING = 200


class Batch(Generic[Item]):
    """Items that are written together."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.error: Exception | None = None
        self.ended = asyncio.Event()
        self.is_unwatched = False
        """Whether it has an item for which nobody waits."""

    async def written(self) -> None:
        """Wait for the write, and raise its error. Cancelling this does not stop the write."""
        await self.ended.wait()
        if self.error:
            raise self.error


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
        self._next = Batch[Item]()
        self._writing: Batch[Item] | None = None
        self._gathering: asyncio.TimerHandle | None = None
        self._failure: Exception | None = None

    async def write(self, item: Item) -> None:
        """Write an item, and wait until that is done."""
        await self.join([item]).written()

    async def add(self, items: Sequence[Item]) -> None:
        """Queue items, waiting only if the disk is behind. Raises an earlier write's error."""
        if items:
            self.join(items).is_unwatched = True
        if self._failure or len(self._next.items) > _MAX_WAITING:
            await self.flush()

    async def flush(self) -> None:
        """Wait until all that was added is written."""
        if latest := self._next if self._next.items else self._writing:
            self._stop_gathering()
            await latest.ended.wait()
        if self._failure:
            raise self._failure

    def join(self, items: Sequence[Item]) -> Batch[Item]:
        """Put items into the next batch, and return that."""
        batch = self._next
        if self._gather_seconds and not batch.items:
            later = asyncio.get_running_loop().call_later
            self._gathering = later(self._gather_seconds, self._stop_gathering)
        batch.items += items
        self._begin_if_due()
        return batch

    def _stop_gathering(self) -> None:
        if self._gathering:
            self._gathering.cancel()
        self._gathering = None
        self._begin_if_due()

    def _begin_if_due(self) -> None:
        if self._writing or self._gathering or not self._next.items:
            return
        loop, batch = asyncio.get_running_loop(), self._next
        self._writing, self._next = batch, Batch()

        def write() -> None:
            try:
                self._write(batch.items)
            except Exception as error:
                batch.error = error
            loop.call_soon_threadsafe(self._end, batch)

        try:
            loop.run_in_executor(None, write)
        except RuntimeError as error:  # the loop is closing, or no thread can be started
            batch.error = error
            loop.call_soon(self._end, batch)

    def _end(self, batch: Batch[Item]) -> None:
        try:
            if not batch.error:
                self._on_written(batch.items)
        except Exception as error:
            batch.error = error
        if batch.is_unwatched:
            self._failure = batch.error or self._failure
        batch.ended.set()
        self._writing = None
        self._begin_if_due()
