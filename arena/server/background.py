"""Work that goes on beside the games: tasks that nobody awaits."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

log = logging.getLogger("arena.server")

Result = TypeVar("Result")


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
