"""The shares that a final's games give, on games that are drawn by lot."""

import random
from collections import Counter

import pytest

from arena.marking.places import place_of_latecomer, places_in
from arena.tournament import formats
from arena.tournament.stages import Outcome, Rules
from arena.tournament.standings import standings


def games_between(first, second, elo, games, lots, stage=0):
    chance = 1 / (1 + 10 ** ((elo[second] - elo[first]) / 400))
    winners = Counter(int(lots.random() > chance) for _ in range(games))
    rest = 0, (None, None), (1, 1), (1, 1), (1, 1)
    return [Outcome(stage, (first, second), w, False, n, n, *rest) for w, n in winners.items()]


def final(elo, rules):
    lots, stages, outcomes = random.Random(rules.seed), [], []
    while stage := formats.next_stage(rules, list(elo), stages, outcomes):
        for each in stage.pairings:
            outcomes += games_between(each.first, each.second, elo, each.games, lots, len(stages))
        stages.append(stage)
    return places_in(standings(rules, list(elo), stages, outcomes).rows, outcomes), outcomes


def test_teams_that_are_alike_share_their_places_points():
    elo = {"top": 3000, "a": 1500, "b": 1500, "c": 1500, "last": 0}
    places, _ = final(elo, Rules(games=20, seed=1))
    shares = {name: place.share for name, place in places.items()}
    assert shares == {"top": 1, "a": 0.5, "b": 0.5, "c": 0.5, "last": 0}


@pytest.mark.parametrize("form", ["swiss", "round-robin", "knockout"])
@pytest.mark.parametrize("seed", range(3))
def test_a_better_place_never_gets_less_and_no_point_is_lost(form, seed):
    places, _ = final({f"t{n}": 60 * n for n in range(16)}, Rules(form, games=4, seed=seed))
    shares = [place.share for place in sorted(places.values(), key=lambda place: place.rank)]
    assert shares == sorted(shares, reverse=True) and sum(shares) == pytest.approx(8)


def test_a_row_of_near_neighbours_is_no_single_tie():
    places, _ = final({f"t{n}": 40 * n for n in range(24)}, Rules(games=4, seed=1))
    assert places["t23"].share > 0.8 and places["t0"].share < 0.2


@pytest.mark.parametrize(("strength", "share"), [(5000, 1), (1500, 0.5), (-2000, 0)])
def test_a_latecomer_is_placed_among_the_field(strength, share):
    elo = {"top": 3000, "middle": 1500, "last": 0}
    _, outcomes = final(elo, Rules(games=20, seed=1))
    for name in elo:
        outcomes += games_between("late", name, elo | {"late": strength}, 20, random.Random(2))
    assert place_of_latecomer("late", elo, outcomes).share == share


@pytest.mark.parametrize(
    ("games", "distinct", "forfeit", "share"),
    [(8, 8, None, 1), (4, 4, None, 0.5), (8, 1, None, 0.5), (4, 1, "crash", 1)],
)
def test_a_clean_sweep_parts_two_teams_unless_it_may_be_luck(games, distinct, forfeit, share):
    rest = 0, (None, forfeit), (1, 1), (1, 1), (1, 1)
    outcomes = [Outcome(0, ("won", "lost"), 0, False, games, distinct, *rest)]
    assert place_of_latecomer("won", ["lost"], outcomes).share == share
