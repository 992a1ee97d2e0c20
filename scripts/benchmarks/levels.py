"""Plays each level of master against the one below, and rates them on the ladder's scale.

Level 1 meets chain-analysis, whose rating is a convention, and each step adds its measured gap.
The games depend on the seed alone, so the machine and its load do not matter.
"""

import argparse
import json
import math
import subprocess
import tempfile

from measuring import ARENA, Targets

from arena.games import find_game
from arena.solver.levels import LEVELS

LEAST_SHARE, MOST_SHARE = 0.65, 0.85
NEAR_CHAIN_ANALYSIS = 0.15


def share_won(bot: str, other: str, options: argparse.Namespace) -> float:
    command = [*ARENA, "match", bot, other, "--json", "--boxes", options.boxes]
    command += ["--games", str(options.games), "--seed", str(options.seed), "--move-time", "60s"]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    row = next(row for row in json.loads(done.stdout)["standings"] if row["name"] == bot)
    return row["points"] / row["played"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="of each pair")
    parser.add_argument("--boxes", default="5x5")
    parser.add_argument("--seed", type=int, default=1)
    options, targets = parser.parse_args(), Targets()
    below = "chain-analysis"
    rating = find_game("dots").house_bots[below].rating
    for number in LEVELS:
        bot = f"master:level={number}"
        share = share_won(bot, below, options)
        rating += 400 * math.log10(share / (1 - share)) if 0 < share < 1 else math.nan
        figure = f"Level {number} scores {share:.1%} against {below}, and is rated {rating:.0f}"
        if number == 1:
            targets.report(figure, "35% to 65%", abs(share - 0.5) <= NEAR_CHAIN_ANALYSIS)
        else:
            targets.report(figure, "65% to 85%", LEAST_SHARE <= share <= MOST_SHARE)
        below = bot
    targets.exit()


if __name__ == "__main__":
    main()
