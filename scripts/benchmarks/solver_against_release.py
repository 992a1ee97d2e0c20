"""Times the exact value of the same 5x5 positions in this version and in an earlier release.

Install the release beside this one first, as `against_release.py` says. Times are by the wall
clock, from an empty table, and the versions take turns.
"""

import argparse
import random
import statistics
import subprocess
import sys

from measuring import Targets
from solver import random_opening

SOLVE = """
import sys, time
from arena.solver.engine import Engine
from arena.solver.position import Position
engine = Engine(128, *map(int, sys.argv[1:]))
for line in sys.stdin:
    position = Position(Position.empty(6, 6).layout, frozenset(map(int, line.split())))
    engine.table.fill(0)
    began = time.perf_counter()
    print(engine.value(position), time.perf_counter() - began, flush=True)
"""
LEAST_GAIN = 5


def start(python: str, *threads: str) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [python, "-P", "-c", SOLVE, *threads], stdin=pipe, stdout=pipe, text=True
    )


def solve(solver: subprocess.Popen[str], lines: frozenset[int]) -> tuple[int, float]:
    assert solver.stdout
    print(*lines, file=solver.stdin, flush=True)
    value, seconds = solver.stdout.readline().split()
    return int(value), float(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python of the release's environment")
    parser.add_argument("--lines", type=int, default=44, help="left after random safe lines")
    parser.add_argument("--positions", type=int, default=30)
    parser.add_argument("--threads", nargs="+", default=["1", "2"])
    parser.add_argument("--seed", type=int, default=1)
    options, targets = parser.parse_args(), Targets()
    solvers = [start(options.python), *(start(sys.executable, each) for each in options.threads)]
    rng, times, agreed = random.Random(options.seed), [], 0
    for _ in range(options.positions):
        lines = random_opening(options.lines, rng).open_lines
        values, seconds = zip(*(solve(each, lines) for each in solvers), strict=True)
        agreed += len(set(values)) == 1
        times.append(seconds)
        print("  " + ", ".join(f"{each:.2f} s" for each in seconds), flush=True)
    targets.report(f"Equal values: {agreed}", str(len(times)), agreed == len(times))
    then, *medians = map(statistics.median, zip(*times, strict=True))
    for threads, now in zip(options.threads, medians, strict=True):
        figure = (
            f"Threads {threads}: median {now:.2f} s against {then:.2f} s, {then / now:.1f} times"
        )
        if threads == options.threads[-1]:
            targets.report(figure, f"{LEAST_GAIN} times", then >= LEAST_GAIN * now)
        else:
            print(figure)
    targets.exit()


if __name__ == "__main__":
    main()
