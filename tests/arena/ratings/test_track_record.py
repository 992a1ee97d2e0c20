import math
import random

import pytest

from arena.common.errors import ArenaError
from arena.ratings.elo import expected_score
from arena.ratings.track_record import Prior, Result, strength

PRIOR = Prior(1000, 600)


def games(opponent, wins, losses, elo=1500, version="v1"):
    deviation = 0 if opponent == "house" else 30
    return [Result(version, each, opponent, elo, deviation) for each in [1] * wins + [0] * losses]


EVEN = [each for name in ("house", "a", "b", "c", "d") for each in games(name, 20, 20)]


def rating(results, version="v1"):
    return strength(results, version, PRIOR).rating


def test_with_no_evidence_it_is_the_prior():
    assert strength([], "v1", PRIOR) == pytest.approx((13, 1000, -176, 2176), abs=5)


@pytest.mark.parametrize("elo", [500, 1500, 2500])
@pytest.mark.parametrize("wins", [2, 500])
def test_no_one_opponent_lifts_a_rating(elo, wins):
    assert rating(EVEN + games("friend", wins, 0, elo)) <= rating(EVEN) + 10


def test_one_opponent_that_hides_its_strength_does_not_sink_a_rating():
    assert rating(EVEN + games("enemy", 0, 50, 500)) == pytest.approx(rating(EVEN), abs=10)


def test_many_friends_lift_it_only_as_far_as_the_anchors_leave_possible():
    ring = [each for name in "vwxyz" for each in games(name, 100, 0, 2000)]
    house = games("house", 100, 100)
    assert rating(house + ring) < strength(house, "v1", PRIOR).high < 1550


@pytest.mark.parametrize(("size", "wins", "losses"), [(2, 12, 0), (3, 8, 0), (3, 27, 3), (9, 4, 0)])
def test_a_ring_that_throws_its_games_lifts_no_rating(size, wins, losses):
    ring = [each for name in range(size) for each in games(f"friend {name}", wins, losses)]
    assert rating(EVEN + ring) == pytest.approx(rating(EVEN), abs=10)


def test_clean_sweeps_count_if_the_anchors_bear_them_out():
    house = games("house", 10, 0)
    sweeps = [each for name in "abcd" for each in games(name, 10, 0)]
    assert rating(house + sweeps) > rating(house) + 150


def test_a_lucky_streak_under_a_new_label_gains_little():
    assert rating(EVEN + games("house", 8, 2, version="v2"), "v2") < rating(EVEN) + 30


def test_a_version_that_is_clearly_better_or_worse_is_rated_as_such():
    assert rating(EVEN + games("house", 15, 15, 2000, "v2"), "v2") > 1800
    assert strength(EVEN + games("house", 0, 10, 500, "v2"), "v2", PRIOR).high < 600


def test_the_most_lopsided_records_stay_finite():
    results = [
        each
        for n in range(10)
        for each in games("house", 99 * (n % 2), 99 * (1 - n % 2), 500 + 2000 * (n % 2), f"v{n}")
    ]
    found = strength(results, "v9", PRIOR)
    assert all(map(math.isfinite, found))
    assert 2500 < found.low < found.rating < found.high


def test_the_rating_is_below_the_truth_as_often_as_it_claims():
    dice, below = random.Random(1), 0
    for _ in range(300):
        truth = dice.uniform(1250, 1750)
        wins = sum(dice.random() < expected_score(truth - 1500) for _ in range(40))
        below += rating(games("house", wins, 40 - wins)) <= truth
    assert 0.92 <= below / 300 <= 0.98


def test_a_prior_needs_a_width():
    with pytest.raises(ArenaError, match="deviation above 0"):
        Prior(0, 0)
