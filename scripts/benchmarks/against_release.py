"""The same commands under this version and under an earlier release, taking turns in one run.

Install the release beside this one first:

    git worktree add ../release-2 71d6929 && ../release-2/scripts/install engine,words
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measuring import Targets, scratch

MOVE = 'def calculate_move(gamestate):\n    return findLegalMoves(gamestate["Grid"])[0]\n'
PLAY = "import arena\nfor _ in range(1000): arena.play('random', 'random')"
# Python's arguments, and the most of the release's time that they may take.
COMMANDS = {
    "arena --help": (["-m", "arena", "--help"], 1.0),
    "the default tournament": (["-m", "arena", "tournament", "--seed", "1"], 0.95),
    "1,500 quick games": (
        ["-m", "arena", "match", "random", "random", "--games", "1500", "--log", "a.jsonl"],
        0.95,
    ),
    "600 sandboxed games": (
        ["-m", "arena", "match", "a.py", "a.py", "--games", "600", "--sandbox"],
        1.0,
    ),
    "1,000 games of arena.play": (["-c", PLAY], 1.1),
}


def seconds(python: str, arguments: list[str]) -> float:
    with scratch() as folder:
        (folder / "a.py").write_text(MOVE)
        began = time.perf_counter()
        subprocess.run([python, "-P", *arguments], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("python", help="the Python of the release's environment")
    parser.add_argument("--rounds", type=int, default=5, help="figures are medians of these")
    parser.add_argument("--only", default="", help="only the commands whose title has this in it")
    options, targets = parser.parse_args(), Targets()
    pythons = str(Path(options.python).absolute()), sys.executable
    for python in pythons:
        seconds(python, COMMANDS["the default tournament"][0])  # Python compiles on a first run
    for title, (arguments, most) in COMMANDS.items():
        if options.only in title:
            rounds = [[seconds(each, arguments) for each in pythons] for _ in range(options.rounds)]
            then, now = map(statistics.median, zip(*rounds, strict=True))
            figure = f"{title}: {now:.2f} s against {then:.2f} s, or {now / then:.0%}"
            targets.report(figure, f"{most:.0%}", now <= most * then)
    targets.exit()


if __name__ == "__main__":
    main()
