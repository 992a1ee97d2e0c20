"""What `arena tune` gains for examples/tunable.py, in what time, and how long puzzles take."""

import argparse
import os
import time
from pathlib import Path

from measuring import Targets, arena_json, scratch

EXAMPLE = Path(__file__).parents[2] / "examples" / "tunable.py"
LEAST_ELO, MOST_SECONDS, MOST_PUZZLE_SECONDS = 100, 300, 10


def timed(*arguments: object, cwd: Path) -> tuple[dict, float, float]:
    """A command's JSON, its time, and its processor time."""
    began, used = time.perf_counter(), sum(os.times()[2:4])
    return arena_json(*arguments, cwd=cwd), time.perf_counter() - began, sum(os.times()[2:4]) - used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1, help="how many searches to run")
    targets = Targets()
    with scratch() as folder:
        for seed in range(parser.parse_args().seeds):
            command = "tune", EXAMPLE, "--seed", seed, "--concurrency", 2
            result, seconds, processor = timed(*command, cwd=folder)
            test = result["test"] or {"elo": 0, "low": 0, "high": 0}
            gain = "{elo:+.0f} Elo ({low:+.0f} to {high:+.0f})".format(**test)
            figure = f"Seed {seed}: {gain} with {result['params']}"
            targets.report(figure, f"at least {LEAST_ELO}", test["elo"] >= LEAST_ELO)
            figure = f"It took {seconds:.0f} s, and {processor:.0f} s of processor time"
            targets.report(figure, f"at most {MOST_SECONDS} s", seconds <= MOST_SECONDS)
            print(f"Again, from the store: {timed(*command, cwd=folder)[1]:.1f} s")
        for bot in ("random", "greedy", "safe-move", "chain-analysis", "master"):
            report, seconds, _ = timed("puzzles", bot, cwd=folder)
            figure = f"{bot} solves {report['solved']} of {report['total']} in {seconds:.1f} s"
            targets.report(
                figure, f"at most {MOST_PUZZLE_SECONDS} s", seconds <= MOST_PUZZLE_SECONDS
            )
    targets.exit()


if __name__ == "__main__":
    main()
