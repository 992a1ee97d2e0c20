"""The executor that runs jobs on a Dask cluster."""

import asyncio
import logging
import pickle
import secrets
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self

from arena.errors import ArenaError
from arena.execution import cluster_task
from arena.execution.executor import Executor
from arena.execution.job import Job, Result
from arena.execution.worker import WorkerFailed
from arena.games import find_game
from arena.text import quote

try:
    import distributed
except ImportError:
    raise ArenaError(
        '--cluster needs the cluster extra. In the Dots Arena folder, run: pip install ".[cluster]"'
    ) from None

_CONNECT_SECONDS = 10
_BATCHES_PER_THREAD = 2  # one in play and one on its way
_MOST_BATCHES = 4096


class ClusterExecutor(Executor):
    """Sends batches of jobs to Dask, which runs a lost worker's again. It works in its context."""

    batch_seconds = 1.0

    def __init__(self, address: str, concurrency: int | None) -> None:
        super().__init__(concurrency or _MOST_BATCHES)
        self._address = address
        self._concurrency = concurrency
        self._run = secrets.token_hex(8)
        self._shared: dict[Hashable, Any] = {}

    async def __aenter__(self) -> Self:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its faults reach us as errors
        where = {"scheduler_file" if self._address.endswith(".json") else "address": self._address}
        try:
            async with asyncio.timeout(_CONNECT_SECONDS + 1):
                self._client = await distributed.Client(  # type: ignore[no-untyped-call]
                    **where, asynchronous=True, timeout=_CONNECT_SECONDS, set_as_default=False
                )
        except (OSError, ValueError) as error:
            raise ArenaError(
                f"No Dask scheduler answers at {quote(self._address)}. Give the address that "
                "`dask scheduler` prints, like tcp://HOST:8786."
            ) from error
        return self

    async def __aexit__(self, *_: object) -> None:
        with suppress(Exception):
            await self._client.close(timeout=_CONNECT_SECONDS)

    async def capacity(self, bots: int) -> int:
        try:
            threads = await self._client.nthreads()
        except Exception as error:
            raise _lost(error) from error
        return self._concurrency or max(1, _BATCHES_PER_THREAD * sum(threads.values()))

    async def attempt(self, jobs: Sequence[Job[Result]]) -> list[Result]:
        spec, bots = jobs[0].spec, [bot for bot in jobs[0].bots if bot.top and not bot.fault]
        digests = tuple(find_game(spec.game).assets(spec.settings))
        try:
            results = await self._client.submit(
                cluster_task.run_batch,
                cluster_task.VERSION,
                pickle.dumps((self._run, [bot.name for bot in bots], jobs)),
                self._share(digests, partial(cluster_task.pack_assets, spec)),
                *(self._share(bot.name, partial(cluster_task.pack_files, bot)) for bot in bots),
                key=f"games-{secrets.token_hex(8)}",
            )
        except distributed.KilledWorker as error:
            raise WorkerFailed("The cluster's workers keep dying in the same games.") from error
        except ArenaError:
            raise
        except Exception as error:
            raise _lost(error) from error
        return list(pickle.loads(results))

    def _share(self, key: Hashable, pack: Callable[[], bytes]) -> Any:
        """Sent once, as a task rather than as scattered data, so that Dask can make it again."""
        if key not in self._shared:
            self._shared[key] = self._client.submit(bytes, pack(), key=secrets.token_hex(8))
        return self._shared[key]


def _lost(error: Exception) -> ArenaError:
    if isinstance(error, ImportError):
        return ArenaError(f"A worker lacks a package ({error}). Install Dots Arena on every one.")
    reason = str(error).partition("\n")[0] or type(error).__name__
    return ArenaError(f"The cluster failed: {reason}")
