"""How fair the rubric of `arena new` is, and how many of its games a mixed class needs."""

import argparse
import json
import re
from itertools import pairwise

from measuring import Targets, run_arena, scratch

LEVELS = {
    "random": "random_move",
    "greedy": "greedy",
    "safe": "safe_move",
    "chain": "chain_analysis",
}
MOST_SPREAD, LEAST_GAP, MOST_GAMES = 0.1, 0.15, 0.7
# Every team gets the same seeds, so plain copies would play the very same games.
BOT = """
import random
from bots.{module} import calculate_move as strategy

def calculate_move(gamestate):
    random.seed(f"{name} {{random.random()}}")
    return strategy(gamestate)
"""


def mark(teams: dict[str, str]) -> tuple[dict[str, float], int, int]:
    """Return each team's share of the full marks, and the games that were played and planned."""
    with scratch() as folder:
        run_arena("new", "c.toml", cwd=folder)
        file = folder / "c.toml"
        # These bots do not play by the clock, so a long one only keeps a busy machine out of it.
        file.write_text("withhold = []\n" + file.read_text().replace('"500ms"', '"60s"'))
        for team, level in teams.items():
            (folder / f"{team}.py").write_text(BOT.format(module=LEVELS[level], name=team))
        bots = [f"{team}.py" for team in teams]
        done = run_arena("grade", "c.toml", *bots, "--no-sandbox", "--json", cwd=folder)
    counts = re.findall(r"(?:up to|Played) ([0-9,]+) games", done.stderr)
    planned, played = (int(each.replace(",", "")) for each in counts)
    marks = json.loads(done.stdout)
    full = sum(marks["points"].values())
    shares = {team["name"]: team["total"] / full for team in marks["teams"]}
    return shares, played, planned


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies-of", choices=LEVELS, default="safe")
    given, targets = parser.parse_args(), Targets()

    shares, _, _ = mark({f"copy{number}": given.copies_of for number in range(12)})
    least, most = min(shares.values()), max(shares.values())
    figure = f"Twelve copies get from {least:.1%} to {most:.1%} of the full marks"
    targets.report(figure, f"within {MOST_SPREAD:.0%}", most - least <= MOST_SPREAD)

    shares, played, planned = mark({f"{level}{n}": level for level in LEVELS for n in range(3)})
    ranges = [sorted(shares[f"{level}{n}"] for n in range(3)) for level in LEVELS]
    each = (
        f"{level} {own[0]:.1%} to {own[-1]:.1%}" for level, own in zip(LEVELS, ranges, strict=True)
    )
    gap = min(upper[0] - lower[-1] for lower, upper in pairwise(ranges))
    targets.report(
        f"A mixed class gets: {', '.join(each)}", f"{LEAST_GAP:.0%} apart", gap >= LEAST_GAP
    )
    figure = f"It is marked with {played:,} of {planned:,} games, or {played / planned:.1%}"
    targets.report(figure, f"at most {MOST_GAMES:.0%}", played <= MOST_GAMES * planned)
    targets.exit()


if __name__ == "__main__":
    main()
