"""Keeping the queue supplied from more work than it should hold at once.

A lane takes one piece of work after another. There are as many as the executor has room for.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from arena.execution.job import Job, Result
from arena.execution.queue import JobQueue
from arena.execution.ticket import Ticket

Item = TypeVar("Item")

_MAX_BATCH = 200
_RECOUNT_SECONDS = 2


async def in_lanes(step: Callable[[int], Awaitable[bool]], lanes: Callable[[], int]) -> None:
    """Call `step` with each lane's number until it returns False. An error ends every lane."""
    handed_out = asyncio.Event()

    async def run_lane(lane: int) -> None:
        while await step(lane):
            pass
        handed_out.set()

    try:
        async with asyncio.TaskGroup() as group:
            started = 0
            while not handed_out.is_set():  # a cluster may grow
                while started < max(1, lanes()):
                    group.create_task(run_lane(started))
                    started += 1
                with suppress(TimeoutError):
                    await asyncio.wait_for(handed_out.wait(), _RECOUNT_SECONDS)
    except ExceptionGroup as errors:  # jobs tend to fail for one cause
        raise errors.exceptions[0] from None


async def for_each(
    queue: JobQueue, work: Callable[[Item], Awaitable[Result]], items: Iterable[Item]
) -> list[Result]:
    """Return what `work` makes of each item. Few are under way at once, so few bots are loaded."""
    waiting, results = enumerate(items), dict[int, Result]()

    async def step(_: int) -> bool:
        for place, item in waiting:
            results[place] = await work(item)
        return False

    await in_lanes(step, lambda: queue.executor.concurrency)
    return [results[place] for place in range(len(results))]


async def in_batches(
    queue: JobQueue,
    take: Callable[[int, int], Sequence[Job[Result]]],
    on_results: Callable[[list[Result]], Awaitable[None]],
    **terms: Any,
) -> None:
    """Run what `take(lane, most)` gives until it gives nothing. `terms` are fields of a Ticket.

    Quick jobs go in larger batches.
    """
    executor, sizes = queue.executor, defaultdict[int, int](lambda: 1)

    async def step(lane: int) -> bool:
        if not (jobs := take(lane, size := sizes[lane])):
            return False
        began = time.monotonic()
        ticket = Ticket(jobs[0].title, partial(executor.attempt, jobs), **terms)
        await on_results(await queue.result(ticket))
        is_quick = time.monotonic() - began < executor.batch_seconds
        sizes[lane] = min(size * 2, _MAX_BATCH) if is_quick else max(size // 2, 1)
        return True

    await in_lanes(step, lambda: executor.concurrency)
