"""A run's tokens: their limit, and the answers that are kept so that none is paid for twice."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from pydantic import BaseModel

from arena.common.errors import ArenaError, ArenaFault, StoreError
from arena.llm.endpoint import Answer, endpoint_of
from arena.packages.source import BotSource
from arena.storage.store import Store

_NO_GAME = 0
_GREETING = [{"role": "user", "content": "Reply with the word OK."}]


class Progress(BaseModel):
    """A game as it stood when a model last answered."""

    versions: list[str | None]
    """Of its players. With others it would be another game."""
    moves: list[dict[str, Any]] = []
    answers: list[Answer] = []
    """Those of the turn after `moves`."""


class Spending:
    """Counts the tokens of one run, over all its sittings, and keeps its unfinished games."""

    def __init__(self, store: Store | None = None, run: str = "", limit: int | None = None) -> None:
        """Read what the store has under the name `run`, which blocks. Without one, keep nothing."""
        self._store = store
        self._run = run
        self._limit = limit
        self._tokens = Counter(store.paid.tokens(run) if store else {})
        self._stop: ArenaError | None = None
        self._requests: set[asyncio.Future[None]] = set()

    async def progress(self, game: int) -> Progress | None:
        if self._store is None:
            return None
        kept = await asyncio.to_thread(self._store.paid.progress, self._run, game)
        return Progress.model_validate_json(kept) if kept else None

    async def add(self, game: int, tokens: int, progress: Progress | None) -> None:
        self._tokens[game] += tokens
        if self._store:
            kept = progress.model_dump_json() if progress else ""
            await asyncio.to_thread(
                self._store.paid.save, self._run, game, self._tokens[game], kept
            )

    def forget(self) -> None:
        """Drop what was kept, once the run has ended. It blocks."""
        if self._store:
            self._store.paid.forget(self._run)

    async def check(self, bot: BotSource, seconds: float) -> None:
        """Find a wrong key or model before any game. It is free where the endpoint lists models."""
        if not await (endpoint := endpoint_of(bot)).lists(bot, seconds):
            async with self.request():
                await self.add(_NO_GAME, (await endpoint.ask(bot, _GREETING, seconds)).tokens, None)

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        """Allow one request, with the keeping of its answer.

        An error that ends the run first waits for the other requests, which are paid for already.
        """
        self._requests.add(ended := asyncio.Future[None]())
        try:
            try:
                self._check_limit()
                yield
            finally:
                self._requests.remove(ended)
                ended.set_result(None)
        except (ArenaFault, StoreError):
            raise  # the queue tries the game again
        except ArenaError as error:
            self._stop = self._stop or error
            if self._requests:
                await asyncio.wait(self._requests)
            self._check_limit()  # which now has the whole count
            raise

    def _check_limit(self) -> None:
        if self._limit is not None and (spent := self._tokens.total()) >= self._limit:
            raise ArenaError(
                f"The limit of {self._limit:,} tokens is reached, with {spent:,} spent. "
                "To go on, give a higher --token-limit."
            )
        if self._stop:
            raise self._stop
