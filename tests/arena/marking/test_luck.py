import pytest
from scipy.stats import betabinom

from arena.common.score import Score
from arena.marking.final import likely_places
from arena.marking.marker import reaches
from arena.marking.opponent import chance_of_tipping


@pytest.mark.parametrize("wins", [0, 20, 29, 30, 35, 40])
def test_the_chance_of_tipping_is_the_tail_of_a_beta_binomial(wins):
    below = betabinom.cdf(29, 40, wins + 0.5, 40.5 - wins)
    chance = chance_of_tipping(Score(wins, 0, 40 - wins), 0.75)
    assert chance == pytest.approx(below if wins >= 30 else 1 - below, abs=1e-9)


def test_a_score_that_equals_the_share_reaches_it():
    assert 0.55 * 100 > 55
    assert reaches(Score(50, 10, 40), 0.55)
    assert not reaches(Score(50, 9, 41), 0.55)


def test_a_rating_that_overlaps_others_could_have_their_places():
    assert likely_places(1400, 1600, [1900, 1550, 1450, 1000]) == (2, 4)
