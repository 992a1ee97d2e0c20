"""What we know of a cluster's workers, and which of them gets a job. Nothing here needs Dask."""

import asyncio
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from statistics import median_low

from arena.execution.cluster.file_sets import FileSet

SLOW_FACTOR = 2


@dataclass(eq=False)
class Machine:
    """A Dask worker. The arena's own helper processes are called workers too, hence this name."""

    address: str
    threads: int
    is_examined: bool = False
    problem: str | None = None
    """Why it gets no jobs."""
    timings: list[float] = field(default_factory=list)
    """What a fixed piece of work took it, the last two times. One alone may be a busy moment."""
    is_slow: bool = False
    jobs: int = 0
    file_sets: dict[FileSet, asyncio.Task[None]] = field(default_factory=dict)
    """Those that it has, or that are on their way."""
    lost: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_fit(self) -> bool:
        return self.is_examined and not self.problem


def best_for(needed: Collection[FileSet], machines: Iterable[Machine]) -> Machine | None:
    """Return the machine with a free thread that lacks the fewest files, or the least busy."""

    def cost(machine: Machine) -> tuple[int, int, float]:
        lacking = sum(file_set not in machine.file_sets for file_set in needed)
        return machine.jobs // machine.threads, lacking, machine.jobs / machine.threads

    return min((each for each in machines if each.is_fit), key=cost, default=None)


def slow_among(machines: Iterable[Machine]) -> dict[Machine, float]:
    """Return the machines that are far slower than most, and how many times as slow."""
    timed = {each: min(each.timings) for each in machines if each.is_fit and each.timings[1:]}
    usual = median_low(timed.values()) if timed else 0
    return {each: took / usual for each, took in timed.items() if took > SLOW_FACTOR * usual}
