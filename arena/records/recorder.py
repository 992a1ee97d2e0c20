"""Committing finished games without holding up the event loop."""

import asyncio
from collections.abc import Callable, Sequence

from arena.records.log_writer import LogWriter
from arena.records.record import GameRecord
from arena.records.store import Store

_MAX_WAITING = 200
_GATHER_SECONDS = 0.1


class Recorder:
    """Writes games in batches on a thread: first to the store, then to the log, if any."""

    def __init__(
        self,
        store: Store,
        log: LogWriter | None,
        on_saved: Callable[[Sequence[GameRecord]], None],
    ) -> None:
        self._store = store
        self._log = log
        self._on_saved = on_saved
        self._waiting: list[GameRecord] = []
        self._writer: asyncio.Task[None] | None = None
        self._hurry = asyncio.Event()

    async def add(self, records: Sequence[GameRecord]) -> None:
        """Returns at once, unless the disk has fallen behind. Raises an earlier write's error."""
        self._waiting += records
        if self._writer is None or (self._writer.done() and not self._writer.exception()):
            self._hurry.clear()
            self._writer = asyncio.create_task(self._write_waiting())
        if self._writer.done() or len(self._waiting) > _MAX_WAITING:
            await self.flush()

    async def flush(self) -> None:
        if self._writer is not None:
            self._hurry.set()
            await asyncio.shield(self._writer)

    async def _write_waiting(self) -> None:
        while self._waiting:
            timer = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._hurry.set)
            await self._hurry.wait()
            timer.cancel()
            batch, self._waiting = self._waiting, []
            await asyncio.to_thread(self._write, batch)
            self._on_saved(batch)

    def _write(self, batch: Sequence[GameRecord]) -> None:
        lines = self._store.add_games(batch)
        if self._log:
            self._log.append(lines)
