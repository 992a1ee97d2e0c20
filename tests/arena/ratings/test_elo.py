import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.common.errors import ArenaError
from arena.ratings.elo import elo_from_score, estimate_elo, expected_score

PUBLISHED = json.loads((Path(__file__).parents[2] / "data/published-figures.json").read_text())
COUNT = st.sampled_from([0, 0, 1, 2, 9, 10, 11, 40, 1000, 10**6])


@pytest.mark.parametrize("case", PUBLISHED["elo"]["cases"])
def test_published_figures(case):
    estimate = estimate_elo(case["counts"])
    figures = estimate.elo, estimate.error, 100 * estimate.los
    assert figures == pytest.approx((case["elo"], case["error"], case["los"]), abs=0.005)


def test_400_elo_is_ten_to_one():
    assert expected_score(400) == pytest.approx(10 / 11)
    assert elo_from_score(1 / 11) == pytest.approx(-400)


@given(st.lists(COUNT, min_size=3, max_size=3) | st.lists(COUNT, min_size=5, max_size=5))
def test_any_counts_give_finite_figures_that_mirror(counts):
    ours, theirs = estimate_elo(counts), estimate_elo(counts[::-1])
    assert -math.inf < ours.low < ours.elo < ours.high < math.inf
    mirrored = -theirs.elo, -theirs.high, 1 - theirs.los
    assert (ours.elo, ours.low, ours.los) == pytest.approx(mirrored, abs=1e-4)


def test_exactly_ten_losses_get_the_normal_interval_from_either_side():
    # 80% of 50 games, give or take 1.96 * sqrt(0.8 * 0.2 / 50), is 68.9% at the least.
    assert estimate_elo([10, 0, 40]).low == pytest.approx(138.29, abs=0.01)
    assert estimate_elo([40, 0, 10]).high == pytest.approx(-138.29, abs=0.01)


def test_two_wins_prove_nothing_and_twenty_do():
    assert estimate_elo([0, 0, 2]).low < 0 < estimate_elo([0, 0, 20]).low


@pytest.mark.parametrize("chances", [(0.4, 0.2, 0.4), (0.1, 0, 0.9), (0.05, 0, 0.5, 0.05, 0.4)])
def test_intervals_hold_the_truth(chances):
    truth = elo_from_score(np.dot(chances, np.linspace(0, 1, len(chances))))
    matches = np.random.default_rng(1).multinomial(40, chances, 1500).tolist()
    held = [each.low <= truth <= each.high for each in map(estimate_elo, matches)]
    assert 0.92 <= np.mean(held) <= 0.98


@pytest.mark.parametrize("counts", [[], [1, 2], [1, 2, 3, 4], [1, -1, 1], [1, math.nan, 1]])
def test_other_counts_are_refused(counts):
    with pytest.raises(ArenaError, match="not the counts of a match"):
        estimate_elo(counts)
