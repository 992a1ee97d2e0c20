"""Where games are played: on this event loop, in worker processes, or on a cluster."""

import asyncio
import math
import os
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Protocol

import psutil

from arena.execution.local_arena import LocalArena
from arena.execution.process_pool import MAX_IDLE_PROCESSES
from arena.open_files import allow_games
from arena.records.record import GameRecord
from arena.tournament.plan import Plan
from arena.tournament.schedule import Job
from arena.tournament.workers import LANES_PER_LOOP, Workers


class Executor(Protocol):
    batch_seconds: float
    """About how much play to send at once. With 0, games go one by one."""

    async def lanes(self) -> int:
        """How many batches it can play at once just now."""

    async def play(self, lane: int, jobs: Sequence[Job]) -> list[GameRecord]:
        """Play every job, again if the arena was at fault."""


class ThisLoop:
    batch_seconds = 0.0

    def __init__(self, arena: LocalArena, concurrency: int) -> None:
        self._arena = arena
        self._concurrency = concurrency

    async def lanes(self) -> int:
        return self._concurrency

    async def play(self, lane: int, jobs: Sequence[Job]) -> list[GameRecord]:
        return [await self._arena.play_until_it_counts(job.spec, job.bots) for job in jobs]


class _OneGameAnAgent:
    """A leuven: agent is one process, so a second game would run its clock during the first."""

    def __init__(self, executor: Executor) -> None:
        self.batch_seconds = executor.batch_seconds
        self._executor = executor
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def lanes(self) -> int:
        return await self._executor.lanes()

    async def play(self, lane: int, jobs: Sequence[Job]) -> list[GameRecord]:
        async with AsyncExitStack() as stack:
            for agent in sorted({bot.target for bot in jobs[0].bots if bot.kind == "leuven"}):
                await stack.enter_async_context(self._locks[agent])
            return await self._executor.play(lane, jobs)


@asynccontextmanager
async def open_executor(
    plan: Plan, concurrency: int | None = None, cluster: str | None = None
) -> AsyncIterator[Executor]:
    async with _open(plan, concurrency, cluster) as executor:
        yield (
            _OneGameAnAgent(executor)
            if any(bot.kind == "leuven" for bot in plan.bots)
            else executor
        )


@asynccontextmanager
async def _open(
    plan: Plan, concurrency: int | None, cluster: str | None
) -> AsyncIterator[Executor]:
    cores_a_game = max((bot.sandbox.cores_per_game for bot in plan.bots if bot.sandbox), default=1)
    lanes = concurrency or max(1, default_concurrency() // cores_a_game)
    lanes = lanes if cluster else allow_games(lanes)
    if cluster:
        from arena.tournament.cluster import open_cluster  # Dask is slow to import, and optional

        async with open_cluster(cluster, plan, concurrency) as executor:
            yield executor
    elif min(lanes, usable_cores()) > LANES_PER_LOOP:
        with closing(Workers(lanes, usable_cores())) as workers:
            yield workers
    else:
        async with LocalArena(max(MAX_IDLE_PROCESSES, 2 * lanes)) as arena:
            yield ThisLoop(arena, lanes)


def default_concurrency() -> int:
    """A game keeps one core busy. Two hyperthreads are not two fair cores, so those count once."""
    cores = usable_cores()
    return min(cores, max(2, psutil.cpu_count(logical=False) or cores))


def usable_cores() -> int:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    with suppress(OSError, ValueError):  # a container's quota
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores
