"""Times the exact solver on the answer keys, and on ever emptier 5x5 boards. Times are CPU time."""

import argparse
import json
import random
import statistics
import time
from pathlib import Path

from measuring import Targets

from arena.solver.engine import Engine, OutOfReach
from arena.solver.kernel.table import MAX_MEGABYTES
from arena.solver.position import Position

DATA = Path(__file__).parents[2] / "tests" / "data"


def solve(position: Position, seconds: float, threads: int = 1) -> tuple[int | None, float, int]:
    """The value, the CPU time of one thread and the nodes, from an empty table."""
    engine = Engine(MAX_MEGABYTES, threads)
    engine.table.fill(0)
    began = time.thread_time()
    # What a cut-off search found stays in the table, so time lost to other programs is made up.
    while (left := seconds - (time.thread_time() - began)) > 0:
        engine.stop_at = time.perf_counter() + max(left, 0.1)
        try:
            return engine.value(position), time.thread_time() - began, engine.nodes
        except OutOfReach:
            continue
    return None, float("inf"), engine.nodes


def deep_positions(targets: Targets, seconds: float) -> None:
    by_lines: dict[int, list[tuple[float, int]]] = {}
    cases = [json.loads(line) for line in (DATA / "deep-positions.jsonl").read_text().splitlines()]
    right = 0
    for case in cases:
        empty = Position.empty(*case["dots"])
        drawn = (empty.layout.line_number[tuple(start), tuple(end)] for start, end in case["moves"])
        value, spent, nodes = solve(empty.after(*drawn), seconds)
        right += value == case["value"]
        by_lines.setdefault(case["left"], []).append((spent, nodes))
    targets.report(f"Deep positions right: {right}", str(len(cases)), right == len(cases))
    for lines, costs in sorted(by_lines.items()):
        spent, nodes = map(statistics.median, zip(*costs, strict=True))
        figure = f"{lines} lines left: median {spent * 1000:.1f} ms, {nodes:,.0f} nodes"
        if lines == 40:
            targets.report(figure, "under 250 ms", spent < 0.25)
        else:
            print(figure, flush=True)


def empty_boards(targets: Targets, most_boxes: int, seconds: float) -> None:
    published = json.loads((DATA / "published-figures.json").read_text())["empty_board_margin"]
    for size, wanted in published["values"].items():
        columns, rows = map(int, size.split("x"))
        if columns * rows <= most_boxes:
            value, spent, _ = solve(Position.empty(columns + 1, rows + 1), seconds)
            figure = f"Empty board of {size} boxes: {value}, in {spent:.3f} s"
            targets.report(figure, str(wanted), value == wanted)


def random_opening(lines_left: int, rng: random.Random) -> Position:
    position = Position.empty(6, 6)
    while len(position.open_lines) > lines_left:
        position = position.after(rng.choice(position.safe_lines))
    return position


def reach(targets: Targets, options: argparse.Namespace) -> None:
    """The most lines left at which the median position of random safe play is solved in time."""
    positions, seconds, most = options.positions, options.seconds, 0
    for lines in range(options.fewest_lines, 61):
        rng = random.Random(f"{options.seed} {lines}")
        openings = (random_opening(lines, rng) for _ in range(positions))
        times = [solve(each, seconds, options.threads)[1] for each in openings]
        solved, median = sum(each <= seconds for each in times), statistics.median_high(times)
        print(f"{lines} lines left: {solved} of {positions} solved, median {median:.2f} s")
        if median > seconds:
            break
        most = lines
    figure = f"Most lines left solved in {seconds:g} s: {most or 'too few'}"
    targets.report(figure, "47 in 10 s", most >= 47)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="the limit for one position")
    parser.add_argument("--positions", type=int, default=7, help="for each number of lines left")
    parser.add_argument("--most-boxes", type=int, default=12, help="of the empty boards")
    parser.add_argument("--fewest-lines", type=int, default=42, help="of the ever emptier boards")
    parser.add_argument("--threads", type=int, default=2, help="for those boards")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    targets = Targets()
    deep_positions(targets, options.seconds)
    empty_boards(targets, options.most_boxes, options.seconds)
    reach(targets, options)
    targets.exit()


if __name__ == "__main__":
    main()
