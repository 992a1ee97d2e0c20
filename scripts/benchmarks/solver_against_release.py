"""Times the exact value of the same 5x5 positions in this version and in an earlier release.

Install the release beside this one first, as `against_release.py` says. Each proof has one
thread and an empty table. Times are processor time, and the versions take turns.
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
engine = Engine(128)
for line in sys.stdin:
    position = Position(Position.empty(6, 6).layout, frozenset(map(int, line.split())))
    engine.table.fill(0)
    began = time.process_time()
    print(engine.value(position), time.process_time() - began, flush=True)
"""
LEAST_GAIN = 2


def start(python: str) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    return subprocess.Popen([python, "-P", "-c", SOLVE], stdin=pipe, stdout=pipe, text=True)


def solve(solver: subprocess.Popen[str], lines: frozenset[int]) -> tuple[int, float]:
    assert solver.stdout
    print(*lines, file=solver.stdin, flush=True)
    value, seconds = solver.stdout.readline().split()
    return int(value), float(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python of the release's environment")
    parser.add_argument("--lines", type=int, default=44, help="left after random safe lines")
    parser.add_argument("--positions", type=int, default=25)
    parser.add_argument("--seed", type=int, default=1)
    options, targets = parser.parse_args(), Targets()
    solvers = [start(options.python), start(sys.executable)]
    rng, times, agreed = random.Random(options.seed), [], 0
    for _ in range(options.positions):
        lines = random_opening(options.lines, rng).open_lines
        values, seconds = zip(*(solve(each, lines) for each in solvers), strict=True)
        agreed += len(set(values)) == 1
        times.append(seconds)
        print("  " + ", ".join(f"{each:.2f} s" for each in seconds), flush=True)
    targets.report(f"Equal values: {agreed}", str(len(times)), agreed == len(times))
    then, now = map(statistics.median, zip(*times, strict=True))
    print(f"Median: {now:.2f} s against {then:.2f} s, {then / now:.2f} times as fast")
    then, now = map(sum, zip(*times, strict=True))
    figure = f"In all: {now:.1f} s against {then:.1f} s, {then / now:.2f} times as fast"
    targets.report(figure, f"{LEAST_GAIN} times", then >= LEAST_GAIN * now)
    targets.exit()


if __name__ == "__main__":
    main()
