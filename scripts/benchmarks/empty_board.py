"""Proves the value of an empty board, and checks it against the published one."""

import argparse
import json
import math
import resource
import time

from measuring import Targets
from solver import DATA, solve

from arena.solver.position import Position


def main() -> None:
    published = json.loads((DATA / "published-figures.json").read_text())["empty_board_margin"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boxes", choices=published["values"], default="4x4")
    parser.add_argument("--threads", type=int, default=2)
    options, targets = parser.parse_args(), Targets()
    empty = Position.empty(*(int(boxes) + 1 for boxes in options.boxes.split("x")))
    began = time.perf_counter()
    value, _, nodes = solve(empty, math.inf, options.threads)
    seconds = time.perf_counter() - began
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # as Linux counts
    figure = (
        f"{options.boxes} boxes: {value}, in {seconds:.0f} s, {nodes:,} nodes, {megabytes:.0f} MB"
    )
    wanted = published["values"][options.boxes]
    targets.report(figure, str(wanted), value == wanted)
    targets.exit()


if __name__ == "__main__":
    main()
