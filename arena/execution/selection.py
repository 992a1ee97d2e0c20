"""Choosing an executor, and how many games it plays at once."""

import warnings
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager

import psutil

from arena.common.errors import ArenaWarning
from arena.common.open_files import allow_games
from arena.execution.executor import Executor
from arena.execution.local import LocalExecutor
from arena.execution.workers import GAMES_PER_LOOP, WorkerExecutor
from arena.packages.source import Sandbox
from arena.runner.meter import usable_cores


def open_executor(
    sandboxes: Sequence[Sandbox | None], concurrency: int | None = None, cluster: str | None = None
) -> AbstractAsyncContextManager[Executor]:
    """The executor for bots with these sandboxes: a cluster's if one is named, else the fastest."""
    if cluster:
        from arena.execution.cluster.executor import ClusterExecutor  # Dask is slow, and optional

        def warn(notice: str) -> None:
            warnings.warn(notice, ArenaWarning, stacklevel=1)

        return ClusterExecutor(cluster, concurrency, needs_sandbox=any(sandboxes), on_notice=warn)
    games = allow_games(concurrency or default_concurrency(*sandboxes))
    if min(games, usable_cores()) > GAMES_PER_LOOP:
        return WorkerExecutor(games, usable_cores())
    return LocalExecutor(games)


def default_concurrency(*sandboxes: Sandbox | None) -> int:
    """A game keeps one core busy. Two hyperthreads are not two fair cores, so those count once."""
    cores = usable_cores()
    cores = min(cores, max(2, psutil.cpu_count(logical=False) or cores))
    return max(1, cores // max((each.cores_per_game for each in sandboxes if each), default=1))
