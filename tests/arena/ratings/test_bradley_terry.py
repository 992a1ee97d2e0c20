import json
import math
import random
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import choix
import numpy as np
import pytest

from arena.ratings.bradley_terry import Meeting, fit_ratings, posteriors
from arena.ratings.elo import expected_score

PUBLISHED = json.loads((Path(__file__).parents[2] / "data/published-figures.json").read_text())


def match(first, second, wins, losses, draws=0):
    results = ((1, wins), (0, losses), (0.5, draws))
    return [Meeting(first, second, score, int(games)) for score, games in results]


def simulate(truth, games, chance, draw_rate=0.0):
    meetings = []
    for a, b in combinations(truth, 2):
        score = expected_score(truth[a] - truth[b])
        drawn = draw_rate * min(score, 1 - score)
        counts = chance.multinomial(games, [score - drawn, 1 - score - drawn, 2 * drawn])
        meetings += match(a, b, *counts)
    return meetings


def plain_fit(meetings, names):
    """By maximum likelihood alone: with no correction of bias, and a prior too wide to matter."""
    strength = replace(posteriors(meetings, names)[0], precision=1e-8).peak()
    return dict(zip(names, (strength - strength.mean()) * 400 / math.log(10), strict=True))


def test_published_figures():
    meetings = match("A", "B", 75, 25) + match("B", "C", 75, 25) + match("A", "C", 90, 10)
    ratings = plain_fit(meetings, ["A", "B", "C"])
    assert ratings == pytest.approx(PUBLISHED["bradley_terry"]["ratings"], abs=0.005)


@pytest.mark.parametrize("seed", range(5))
def test_equal_to_choix(seed):
    chance = random.Random(seed)
    games = [tuple(chance.sample(range(9), 2)) for _ in range(200)]
    ratings = plain_fit([Meeting(a, b, 1) for a, b in games], range(9))
    expected = choix.ilsr_pairwise(9, games, tol=1e-12) * 400 / math.log(10)
    assert list(ratings.values()) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("elos", "games", "draw_rate"),
    [
        (range(-350, 351, 100), 20, 0.0),
        (range(-350, 351, 100), 20, 0.4),
        (range(-475, 476, 50), 2, 0.0),
        (range(-1040, 1041, 520), 100, 0.0),
    ],
)
def test_intervals_hold_the_truth(elos, games, draw_rate):
    truth, chance = {str(elo): elo for elo in elos}, np.random.default_rng(1)
    ratings_held, gaps_held = [], []
    for _ in range(800 // len(truth)):
        ratings = fit_ratings(simulate(truth, games, chance, draw_rate))
        ratings_held += [each.low <= truth[name] <= each.high for name, each in ratings.items()]
        for a, b in pairwise(truth):
            gap = ratings.difference(a, b)
            gaps_held.append(gap.low <= truth[a] - truth[b] <= gap.high)
    assert 0.92 <= np.mean(ratings_held) <= 0.98
    assert 0.92 <= np.mean(gaps_held) <= 0.98


def test_the_order_of_games_and_seats_does_not_matter():
    meetings = simulate({"a": 0, "b": 90, "c": 400}, 9, np.random.default_rng(1), 0.3)
    turned = [Meeting(m.second, m.first, 1 - m.score, m.games) for m in reversed(meetings)]
    assert dict(fit_ratings(meetings)) == dict(fit_ratings(turned))


def test_equal_points_in_a_round_robin_give_equal_ratings():
    ratings = fit_ratings(match("a", "b", 6, 4) + match("a", "c", 7, 3) + match("b", "c", 9, 1))
    assert ratings["a"].elo == ratings["b"].elo


@pytest.mark.parametrize(("games", "clear"), [(1, False), (4, False), (10, True), (10**6, True)])
def test_a_clean_sweep_is_finite_and_clear_once_long_enough(games, clear):
    gap = fit_ratings(match("a", "b", games, 0)).difference("a", "b")
    assert 0 < gap.elo < gap.high < 4000
    assert (gap.low > 0) == clear


def test_a_chain_of_routs_keeps_its_steps():
    meetings = [m for a, b in combinations("abcdef", 2) for m in match(a, b, 20, 0)]
    ratings = fit_ratings(meetings)
    for a, b in zip("abcde", "bcdef", strict=True):
        assert ratings.difference(a, b).elo > 500
        assert ratings.difference(a, b).low > 0


def test_players_who_never_met_cannot_be_told_apart():
    ratings = fit_ratings(match("a", "b", 900, 100) + match("c", "d", 500, 500))
    assert ratings.difference("a", "c").low < 0 < ratings.difference("a", "b").low


def test_an_idle_player_changes_nobody_else():
    meetings = match("a", "b", 7, 3)
    assert dict(fit_ratings(meetings + match("a", "idle", 0, 0))) == dict(fit_ratings(meetings))
    assert dict(fit_ratings([])) == {}


def test_a_difference_can_be_clear_though_the_intervals_overlap():
    ratings = fit_ratings(match("a", "b", 560, 440) + match("b", "c", 1, 1))
    assert ratings["a"].low < ratings["b"].high
    assert ratings.difference("a", "b").low > 0


def test_identical_games_count_once_in_the_intervals():
    once = match("a", "b", 3, 1)
    repeated = [m._replace(games=50 * m.games, distinct=m.games) for m in once]
    short, long = fit_ratings(once)["a"], fit_ratings(repeated)["a"]
    assert (long.low, long.high) == (short.low, short.high)
    assert long.elo == pytest.approx(fit_ratings(match("a", "b", 150, 50))["a"].elo)


def test_an_interval_holds_its_own_estimate():
    rating = fit_ratings([Meeting("a", "b", 1, 5000, distinct=2)])["a"]
    assert rating.low < 0 < rating.elo <= rating.high
