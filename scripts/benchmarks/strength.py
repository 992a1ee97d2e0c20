"""Plays each house bot against the one below it on 5x5 boxes."""

import argparse
import sys
from typing import Any

from measuring import Targets, arena_json, scratch

# The bot, its opponent, and the least share of the points that it must score.
MATCHES = [
    ("greedy", "random", 0.95),
    ("safe-move", "greedy", 0.95),
    ("chain-analysis", "safe-move", 0.90),
]
MEAN_MS_TARGETS = {"chain-analysis": 10.0}


def play_match(bot: str, opponent: str, games: int, seed: int) -> dict[str, Any]:
    """The bot's row of the standings."""
    with scratch() as folder:
        match = arena_json("match", bot, opponent, "--games", games, "--seed", seed, cwd=folder)
    [row] = (row for row in match["standings"] if row["name"] == bot)
    if row["played"] != games:
        sys.exit(f"{bot} played {row['played']} games against {opponent}, not {games}.")
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="games in each match")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    targets = Targets()
    for bot, opponent, least in MATCHES:
        row = play_match(bot, opponent, options.games, options.seed)
        share = row["points"] / row["played"]
        targets.report(f"{bot} on {opponent}: {share:.1%}", f"at least {least:.0%}", share >= least)
        if most := MEAN_MS_TARGETS.get(bot):
            mean = row["mean_ms"]
            targets.report(f"{bot}: {mean:.2f} ms a move", f"under {most:g} ms", mean < most)
    targets.exit()


if __name__ == "__main__":
    main()
