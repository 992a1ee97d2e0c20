"""Plays each level of master against the one below, and rates them on the ladder's scale.

Level 1 meets chain-analysis, and master the top level. Those two have fixed ratings, and the way
between them is shared out as the measured gaps are. Only master's games depend on the machine.
"""

import argparse
import json
import math
import subprocess
import tempfile
from itertools import accumulate

from measuring import ARENA, Targets

from arena.games import find_game
from arena.solver.levels import LEVELS

LEAST_SHARE, MOST_SHARE = 0.65, 0.85
NEAR_CHAIN_ANALYSIS = 0.15


def share_won(bot: str, other: str, games: int, clock: str, options: argparse.Namespace) -> float:
    command = [*ARENA, "match", bot, other, "--json", "--boxes", options.boxes]
    command += ["--games", str(games), "--seed", str(options.seed), "--move-time", clock]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    row = next(row for row in json.loads(done.stdout)["standings"] if row["name"] == bot)
    return row["points"] / row["played"]


def elo_of(share: float) -> float:
    return 400 * math.log10(share / (1 - share)) if 0 < share < 1 else math.nan


def level_ratings(gaps: list[float]) -> list[float]:
    """The ratings that these steps lead to, on the way from chain-analysis up to master."""
    house_bots = find_game("dots").house_bots
    low, high = house_bots["chain-analysis"].rating, house_bots["master"].rating
    return [low + (high - low) * gap / sum(gaps) for gap in accumulate(gaps[:-1])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="of each pair")
    parser.add_argument("--master-games", type=int, default=100, help="at 200 ms a move")
    parser.add_argument("--boxes", default="5x5")
    parser.add_argument("--seed", type=int, default=1)
    options, targets = parser.parse_args(), Targets()
    below, gaps = "chain-analysis", []
    for number in LEVELS:
        bot = f"master:level={number}"
        share = share_won(bot, below, options.games, "60s", options)
        gaps.append(elo_of(share))
        figure = f"Level {number} scores {share:.1%} against {below}"
        if number == 1:
            targets.report(figure, "35% to 65%", abs(share - 0.5) <= NEAR_CHAIN_ANALYSIS)
        else:
            targets.report(figure, "65% to 85%", LEAST_SHARE <= share <= MOST_SHARE)
        below = bot
    share = share_won("master", below, options.master_games, "200ms", options)
    print(f"master scores {share:.1%} against {below}")
    print("Ratings:", *(f"{rating:.0f}" for rating in level_ratings([*gaps, elo_of(share)])))
    targets.exit()


if __name__ == "__main__":
    main()
