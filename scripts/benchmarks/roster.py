"""A class of 5,000: how long its roster takes to load, and its staff's pages to answer."""

import argparse
import statistics
from collections.abc import Callable
from functools import partial
from time import perf_counter

from hosted import served_course
from measuring import Targets

PAGES = (
    "/entrants?limit=100",
    "/entrants?limit=100&find=student+42",
    "/entrants?limit=100&only=extended",
    "/contenders",
    "/students",
    "/students?find=student+42",
    "/queue",
    "/actions",
)
"""What the tabs of `/admin` ask for."""


def roster(people: int, size: int, *, moved: int = 0) -> bytes:
    """Return a class in teams of `size`, whose first few people have moved to the last team."""
    last = (people - 1) // size
    rows = (
        f"t{last if n < moved else n // size},Student {n},{100_000 + n},s{n}@uni.example\n"
        for n in range(people)
    )
    return "".join(["team,name,id,email\n", *rows]).encode()


def seconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def measure(people: int, size: int, targets: Targets) -> None:
    print(f"{people:,} people in teams of {size}")
    with served_course(roster(1, 1).decode()) as server:
        for what, moved in (("First load", 0), ("Again, with 100 moves", 100)):
            took = seconds(partial(server.admin, "/roster", roster(people, size, moved=moved)))
            targets.report(f"{what}: {took:.2f} s", "5 s", took < 5)
        for page in PAGES:
            took = statistics.median(seconds(partial(server.admin, page)) for _ in range(11))
            targets.report(f"{page}: median {took * 1000:.0f} ms", "200 ms", took < 0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=5000)
    options, targets = parser.parse_args(), Targets()
    for size in (1, 4):
        measure(options.people, size, targets)
    targets.exit()


if __name__ == "__main__":
    main()
