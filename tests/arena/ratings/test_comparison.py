import random
from collections import Counter
from functools import cache
from itertools import product, repeat

import pytest

from arena.common.errors import ArenaError
from arena.ratings.comparison import compare
from arena.ratings.elo import expected_score

cached_compare = cache(compare)


def run(cells, elo=50):
    """Judge after every pair, and stop at the first verdict."""
    counts = [0] * 5
    for cell in cells:
        counts[cell] += 1
        if (state := cached_compare(tuple(counts), elo)).verdict:
            return state
    raise AssertionError("no verdict")


def pairs_at(elo, chance):
    score = expected_score(elo)
    while True:
        yield 2 * (chance.random() < score) + 2 * (chance.random() < score)


def verdicts(truth, elo):
    chance = random.Random(1)
    return Counter(run(pairs_at(truth, chance), elo).verdict for _ in range(400))


def test_equal_bots_are_seldom_told_apart():
    assert verdicts(0, 100)["no difference"] >= 380


@pytest.mark.parametrize(("truth", "verdict"), [(100, "stronger"), (-100, "weaker")])
def test_a_gap_of_the_given_size_is_seldom_missed(truth, verdict):
    assert verdicts(truth, 100)[verdict] >= 380


@pytest.mark.parametrize("elo", [5, 50, 1000])
def test_a_bot_is_not_stronger_than_itself(elo):
    state = run(repeat(2, 1000), elo)
    assert (state.verdict, state.estimate.elo, state.progress) == ("no difference", 0, 1)


@pytest.mark.parametrize(("cell", "verdict"), [(4, "stronger"), (0, "weaker")])
def test_a_rout_is_decided_in_ten_pairs(cell, verdict):
    assert run(repeat(cell, 10)).verdict == verdict


def test_a_few_pairs_decide_nothing():
    few = [counts for counts in product(range(4), repeat=5) if sum(counts) <= 3]
    assert {compare(counts, 1000, 0.4, 0.4).verdict for counts in few} == {None}


def test_progress_starts_at_zero():
    assert compare([0] * 5).progress == 0 < compare([0, 0, 1, 0, 3]).progress < 1


@pytest.mark.parametrize("arguments", [([1] * 3,), ([1] * 5, 0), ([1] * 5, 50, 0.9)])
def test_bad_parameters_are_refused(arguments):
    with pytest.raises(ArenaError):
        compare(*arguments)
