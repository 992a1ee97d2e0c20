"""Playing on a Dask cluster: the organiser's side."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from arena.errors import ArenaError
from arena.records.record import GameRecord
from arena.text import quote
from arena.tournament import cluster_task
from arena.tournament.plan import Plan
from arena.tournament.schedule import Job
from arena.tournament.workers import WorkerLost

try:
    import distributed
except ImportError:
    raise ArenaError(
        '--cluster needs the cluster extra. In the Dots Arena folder, run: pip install ".[cluster]"'
    ) from None

_CONNECT_SECONDS = 10
_ATTEMPTS = 5
_BATCHES_A_THREAD = 2  # one in play and one on its way


class Cluster:
    """A Executor. Dask itself plays a lost worker's batches again."""

    batch_seconds = 1.0

    def __init__(self, client: Any, plan: Plan, concurrency: int | None) -> None:
        self._client = client
        self._concurrency = concurrency
        self._run = secrets.token_hex(8)
        # As tasks rather than scattered data, so that the scheduler can make them again.
        self._assets = self._share(cluster_task.pack_assets(plan))
        self._files = {bot.name: self._share(cluster_task.pack_files(bot)) for bot in plan.bots}

    async def lanes(self) -> int:
        if self._concurrency:
            return self._concurrency
        try:
            threads = await self._client.nthreads()
        except Exception as error:
            raise _lost(error) from error
        return max(1, _BATCHES_A_THREAD * sum(threads.values()))

    async def play(self, lane: int, jobs: Sequence[Job]) -> list[GameRecord]:
        for _ in range(_ATTEMPTS - 1):
            with suppress(WorkerLost):
                return await self._submit(jobs)
        return await self._submit(jobs)

    async def _submit(self, jobs: Sequence[Job]) -> list[GameRecord]:
        names = sorted(bot.name for bot in jobs[0].bots if not bot.fault)
        try:
            lines = await self._client.submit(
                cluster_task.play_batch,
                cluster_task.Batch(self._run, names, jobs).to_bytes(),
                self._assets,
                *(self._files[name] for name in names),
                key=f"games-{secrets.token_hex(8)}",
            )
        except distributed.KilledWorker as error:
            raise WorkerLost("The cluster's workers keep dying in the same games.") from error
        except ArenaError:
            raise
        except Exception as error:
            raise _lost(error) from error
        return [GameRecord.model_validate_json(line) for line in lines]

    def _share(self, content: bytes) -> Any:
        return self._client.submit(bytes, content, key=f"files-{secrets.token_hex(8)}")


@asynccontextmanager
async def open_cluster(address: str, plan: Plan, concurrency: int | None) -> AsyncIterator[Cluster]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its faults reach us as errors
    where = {"scheduler_file": address} if address.endswith(".json") else {"address": address}
    try:
        async with asyncio.timeout(_CONNECT_SECONDS + 1):
            client = await distributed.Client(  # type: ignore[no-untyped-call]
                **where, asynchronous=True, timeout=_CONNECT_SECONDS, set_as_default=False
            )
    except (OSError, ValueError) as error:
        raise ArenaError(
            f"No Dask scheduler answers at {quote(address)}. Give the address that "
            "`dask scheduler` prints, like tcp://HOST:8786."
        ) from error
    try:
        yield Cluster(client, plan, concurrency)
    finally:
        with suppress(Exception):
            await client.close(timeout=_CONNECT_SECONDS)


def _lost(error: Exception) -> ArenaError:
    if isinstance(error, ImportError):
        return ArenaError(f"A worker lacks a package ({error}). Install Dots Arena on every one.")
    reason = str(error).partition("\n")[0] or type(error).__name__
    return ArenaError(f"The cluster failed: {reason}")
