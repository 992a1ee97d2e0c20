"""A command's queue: its executor, and how many games that plays at once."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

import psutil

from arena.common.clock import Clock
from arena.common.errors import ArenaError, warn
from arena.common.open_files import allow_games
from arena.execution.executor import Executor
from arena.execution.job import GameStarved
from arena.execution.local import GAMES_PER_LOOP, LocalExecutor, WorkerExecutor
from arena.execution.queue import JobQueue
from arena.execution.ticket import Ticket
from arena.packages.source import BotSource, Sandbox
from arena.runner.meter import usable_cores


@asynccontextmanager
async def open_queue(
    bots: Sequence[BotSource], concurrency: int | None = None, cluster: str | None = None
) -> AsyncIterator[JobQueue]:
    """Run a queue for these bots: on a cluster if one is named, or else here."""
    async with (
        _executor_for(bots, concurrency, cluster) as executor,
        JobQueue(executor, Clock(), _explain_wait) as queue,
    ):
        yield queue


def _explain_wait(_: Ticket[Any], error: BaseException) -> None:
    if isinstance(error, GameStarved):  # any other trouble soon passes, or ends the command
        warn(str(error))


def _executor_for(
    bots: Sequence[BotSource], concurrency: int | None, cluster: str | None
) -> AbstractAsyncContextManager[Executor]:
    sandboxes, has_model = [bot.sandbox for bot in bots], any(bot.is_model for bot in bots)
    if cluster and has_model:
        raise ArenaError("A model's key stays on this machine, so leave out --cluster.")
    if cluster:
        from arena.execution.cluster.executor import ClusterExecutor  # Dask is slow, and optional

        return ClusterExecutor(cluster, concurrency, needs_sandbox=any(sandboxes), on_notice=warn)
    games = allow_games(concurrency or default_concurrency(*sandboxes))
    if min(games, usable_cores()) > GAMES_PER_LOOP and not has_model:
        return WorkerExecutor(games, usable_cores())
    return LocalExecutor(games)


def default_concurrency(*sandboxes: Sandbox | None) -> int:
    """Return how many games fit: one a core, where two hyperthreads count as one."""
    cores = usable_cores()
    cores = min(cores, max(2, psutil.cpu_count(logical=False) or cores))
    return max(1, cores // max((each.cores_per_game for each in sandboxes if each), default=1))
