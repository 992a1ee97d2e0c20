"""Measures master: its score against chain-analysis, its timing, its memory and a cold start."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from measuring import ARENA, Targets

LEAST_SHARE = {"5x5": 0.95, "7x7": 0.85}
ODD_SIZES = ("1x1", "1x9", "30x30")


def play(boxes: str, games: int, options: argparse.Namespace) -> tuple[dict[str, Any], float]:
    """master's row of the standings, and the megabytes of the largest bot process."""
    command = [*ARENA, "match", "master", "chain-analysis", "--json", "--boxes", boxes]
    command += ["--games", str(games), "--move-time", options.move_time]
    command += ["--seed", str(options.seed), "--concurrency", str(options.concurrency)]
    memory = 0
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        quiet = subprocess.DEVNULL
        with results.open("w") as file:
            arena = psutil.Popen(command, cwd=folder, stdout=file, stderr=quiet)
        while arena.poll() is None:
            with suppress(psutil.Error):
                children = arena.children(recursive=True)
                memory = max([memory, *(each.memory_info().rss for each in children)])
                arena.wait(0.5)
        if arena.returncode:
            sys.exit(f"The match on {boxes} boxes failed with status {arena.returncode}.")
        rows = json.loads(results.read_text())["standings"]
    return next(row for row in rows if row["name"] == "master"), memory / 2**20


def cold_start(targets: Targets) -> None:
    """Two processes at once, with nothing compiled."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "ARENA_ENGINE_CACHE": folder, "TMPDIR": folder}
        for state in ("empty", "filled"):
            began = time.perf_counter()
            command = [sys.executable, "-c", "import bots.master"]
            pair = [subprocess.Popen(command, env=environment) for _ in range(2)]
            failed = any([process.wait() for process in pair])  # noqa: C419 - waits for both
            seconds = time.perf_counter() - began
            figure = f"Two masters start in {seconds:.1f} s with the cache {state}"
            targets.report(figure, "under 30 s", seconds < 30 and not failed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="on 5x5 and 7x7; others get 2")
    parser.add_argument("--boxes", nargs="+", default=[*LEAST_SHARE, *ODD_SIZES], metavar="CxR")
    parser.add_argument("--move-time", default="100ms")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    targets, peak = Targets(), 0.0
    cold_start(targets)
    for boxes in options.boxes:
        row, megabytes = play(boxes, 2 if boxes in ODD_SIZES else options.games, options)
        share, forfeits = row["points"] / row["played"], sum(row["forfeits"].values())
        score = f"{boxes} boxes: {share:.1%} of {row['played']} games"
        if least := LEAST_SHARE.get(boxes):
            targets.report(score, f"at least {least:.0%}", share >= least)
        else:
            print(score)
        timing = f"{boxes} boxes: {forfeits} forfeits, slowest move {row['slowest_ms']:.0f} ms"
        targets.report(timing, "no forfeit", not forfeits)
        peak = max(peak, megabytes)
    targets.report(f"Peak memory: {peak:.0f} MB", "at most 300 MB", peak <= 300)
    targets.exit()


if __name__ == "__main__":
    main()
