"""What tricks gain on the ladder, and how soon honest bots find their place, in a simulation.

The real pairing, ratings and store run on an injected clock. Nine honest bots are 100 apart, and
dice decide each game. A cheat of 1500 is measured at the best moment of its run, against the best
moment of the same bot playing honestly.
"""

import argparse
import shutil
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

import hosted  # noqa: F401 - makes the tests importable
from measuring import Targets, scratch

from tests.support.ladder_tricks import BEYOND_THE_RULES, TRICKS, TRUE_ELO, Best, best_with, honest
from tests.support.simulated_ladder import FIELD, SimulatedLadder

FIELD_GAMES, TRICK_GAMES, RUNS = 300, 190, 10
NEW_ELO, MOST_GAMES = 1750, 300
CLIMBS = {
    "A newcomer": (0, 0, 30),
    "A version 300 better than one with 200 games": (1, 200, 60),
    "The same after 19 versions with 10 games each": (19, 10, 60),
}
"""How many versions came before it, the games of each, and the most games that it should need."""


def games_to_climb(field: Path, seed: int, versions: int, games_each: int) -> int:
    """Until a bot of 1750 is first within one place of its own, which is the third."""
    with SimulatedLadder(shutil.copy(field, field.with_name("copy.db")), f"climb {seed}") as ladder:
        for version in range(versions):
            ladder.connect("ada", NEW_ELO - 300, f"old-{version}")
            for _ in range(games_each // 2):
                ladder.play_pair("ada")
        ladder.connect("ada", NEW_ELO, "new")
        for games in range(2, MOST_GAMES, 2):
            ladder.play_pair("ada")
            if ladder.place("ada") <= 4:
                return games
    return MOST_GAMES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", type=int, default=4, help="of honest bots, each settled anew")
    parser.add_argument("--runs", type=int, default=RUNS, help="in each field")
    parser.add_argument("--only", default="", help="the tricks and climbs with this in their title")
    options = parser.parse_args()
    chosen = {
        name: each for name, each in (TRICKS | BEYOND_THE_RULES).items() if options.only in name
    }
    tricks = {"honest": honest, **chosen}
    bests: dict[str, list[Best]] = defaultdict(list)
    climbs: dict[str, list[int]] = defaultdict(list)
    errors: list[float] = []
    for number in range(options.fields):
        with scratch() as folder:
            with SimulatedLadder(field := folder / "field.db", number) as ladder:
                ladder.settle(FIELD_GAMES)
                errors += (ladder.board.standings[n].estimate - elo for n, elo in FIELD.items())
            seeds = range(number * options.runs, (number + 1) * options.runs)
            for title, trick in tricks.items():
                bests[title] += (best_with(trick, field, seed, TRICK_GAMES) for seed in seeds)
            for title, (versions, each, _) in CLIMBS.items():
                if options.only in title:
                    climbs[title] += (games_to_climb(field, s, versions, each) for s in seeds)

    print(f"The honest bots' estimates are {mean(map(abs, errors)):.0f} points off on average")
    targets, fair = Targets(), bests["honest"]
    for title, found in bests.items():
        points = mean(each.rating for each in found) - mean(each.rating for each in fair)
        places = mean(each.place for each in fair) - mean(each.place for each in found)
        luckiest = max(each.rating for each in found) - TRUE_ELO
        figure = (
            f"{title.capitalize()}: {points:+.0f} points and {places:+.1f} places on average; "
            f"the luckiest run was {luckiest:+.0f} from its true strength"
        )
        if title in TRICKS:
            targets.report(figure, "50 points, under one place", points <= 50 and places < 1)
        else:
            print(figure)
    for title, games in climbs.items():
        figure = f"{title}: within one place after {median(games):.0f} games; at most {max(games)}"
        target = CLIMBS[title][2]
        targets.report(figure, f"a median of {target}", median(games) <= target)
    targets.exit()


if __name__ == "__main__":
    main()
