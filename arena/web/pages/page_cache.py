"""A short-lived cache, for many browsers that ask for the same page at once."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

_SHARED_SECONDS = 1.0


class PageCache:
    """A cache that keeps each answer for a second, so that it is worked out only once."""

    def __init__(self) -> None:
        self._by_key: dict[str, asyncio.Task[str]] = {}

    async def get(self, key: str, work: Callable[[], Coroutine[Any, Any, str]]) -> str:
        """Return the answer that is on its way, or came within the last second, or a new one."""
        if key not in self._by_key:
            self._by_key[key] = asyncio.create_task(work())
            self._by_key[key].add_done_callback(partial(self._forget_later, key))
        return await asyncio.shield(self._by_key[key])

    def _forget_later(self, key: str, task: asyncio.Task[str]) -> None:
        if not task.cancelled():
            task.exception()  # all who asked may have left, and asyncio would then log it
        asyncio.get_running_loop().call_later(_SHARED_SECONDS, self._by_key.pop, key)
