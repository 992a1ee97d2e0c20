import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.common.errors import ArenaError
from arena.ratings.comparison import llr_bounds, log_likelihood
from arena.ratings.elo import expected_score

PUBLISHED = json.loads((Path(__file__).parents[2] / "data/published-figures.json").read_text())
COUNT = st.sampled_from([0, 0, 1, 7, 300, 10**5])


def llr(counts, elo0, elo1):
    return log_likelihood(counts, elo1) - log_likelihood(counts, elo0)


@pytest.mark.parametrize("case", PUBLISHED["sprt"]["cases"])
def test_published_figures(case):
    ratio = llr(case["counts"], case["elo0"], case["elo1"])
    assert ratio == pytest.approx(case["llr"], abs=0.03)


def test_bounds():
    assert llr_bounds(0.05, 0.05) == pytest.approx((-2.944, 2.944), abs=0.001)
    assert llr_bounds(0.05, 0.1) == pytest.approx((-2.251, 2.890), abs=0.001)


def test_without_draws_it_is_the_binomial_ratio():
    chance = expected_score(30)
    binomial = 60 * math.log(2 * chance) + 40 * math.log(2 * (1 - chance))
    assert llr([40, 0, 60], 0, 30) == pytest.approx(binomial, abs=0.001)


def test_no_games_are_no_evidence():
    assert llr([0] * 5, 0, 10) == 0


@given(
    st.lists(COUNT, min_size=3, max_size=3) | st.lists(COUNT, min_size=5, max_size=5),
    st.sampled_from([1, 20, 300, 1000]),
)
def test_any_counts_give_a_finite_ratio_that_mirrors(counts, elo):
    ratio = llr(counts, 0, elo)
    assert math.isfinite(ratio)
    assert ratio == pytest.approx(llr(counts[::-1], 0, -elo), rel=1e-4, abs=0.01)


@pytest.mark.parametrize("truth", [0, 60])
def test_it_errs_no_more_often_than_alpha_and_beta(truth):
    lower, upper = llr_bounds(0.1, 0.1)
    score, chance = expected_score(truth), np.random.default_rng(truth)
    errors = 0
    for _ in range(400):
        counts = np.zeros(3)
        while lower < (ratio := llr(counts.tolist(), 0, 60)) < upper:
            counts += chance.multinomial(10, [0.9 - score, 0.2, score - 0.1])
        errors += (ratio >= upper) != (truth == 60)
    assert 0 < errors <= 40


@pytest.mark.parametrize(
    "call",
    [
        lambda: llr_bounds(0, 0.05),
        lambda: llr_bounds(0.05, 5),
        lambda: llr([1, 1, 1], 0, math.nan),
    ],
)
def test_bad_parameters_are_refused(call):
    with pytest.raises(ArenaError):
        call()
