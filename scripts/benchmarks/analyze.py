"""Measures how many moves of a game `arena analyze` gets exact, and how long the command takes."""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measuring import Targets, arena_json, scratch, time_arena


def analyze(game: int, budget: str, folder: Path) -> tuple[int, float]:
    began = time.perf_counter()
    moves = arena_json("analyze", game, "--time", budget, cwd=folder)["moves"]
    return sum(move["exact"] for move in moves), time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=9)
    parser.add_argument("--boxes", default="5x5", metavar="CxR")
    parser.add_argument("--time", default="10s", help="the budget for each game")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    subprocess.run([sys.executable, "-m", "arena.solver"], check=True)
    with scratch() as folder:
        match = ["--games", options.games, "--boxes", options.boxes, "--seed", options.seed]
        time_arena("match", "chain-analysis", "safe-move", *match, cwd=folder)
        runs = [analyze(game + 1, options.time, folder) for game in range(options.games)]
    exact, seconds = zip(*runs, strict=True)
    median, targets = statistics.median(exact), Targets()
    figure = f"Exact moves on {options.boxes} boxes: median {median:g}, fewest {min(exact)}"
    targets.report(figure, "40 on 5x5 boxes", median >= 40)
    targets.report(f"Slowest command: {max(seconds):.1f} s", "within 15 s", max(seconds) <= 15)
    targets.exit()


if __name__ == "__main__":
    main()
