"""What a score earns, and when a match may stop."""

import itertools

import pytest
from scipy.stats import betabinom

from arena.common.score import Score
from arena.competition.rubric import OpponentMark, earned
from arena.marking.scoring import chance_of_tipping, games_needed


def mark(score, games=40):
    return OpponentMark(title="M", points=20, opponent="random", games=games, score=score)


@pytest.mark.parametrize(
    ("share", "points"), [(0, 0), (0.5, 0), (0.6, 5), (0.755, 12.75), (0.9, 20), (1, 20)]
)
def test_a_scale_gives_points_in_proportion_between_its_ends(share, points):
    assert earned(20, (0.5, 0.9), share) == points


def test_a_score_that_equals_the_share_reaches_it():
    assert 0.55 * 100 > 55
    assert (earned(0.125, 0.55, 55 / 100), earned(0.125, 0.55, 54.5 / 100)) == (0.125, 0)


@pytest.mark.parametrize("score", [0.5, 0.75, 1, (0.5, 0.75), (0, 1), (0.2, 0.4)])
def test_a_match_plays_just_the_games_that_can_change_its_points(score):
    rule, every = mark(score, games=6), list(itertools.product((0, 0.5, 1), repeat=6))
    possible = {}
    for results in every:
        for played in range(7):
            possible.setdefault(results[:played], set()).add(earned(20, score, sum(results) / 6))
    for results in every:
        played = 0
        while (needed := games_needed(rule, results[:played])) > played:
            played = needed
        assert played == next(n for n in range(7) if len(possible[results[:n]]) == 1)
        assert games_needed(rule, results) == played
        assert {earned(20, score, sum(results[:played]) / 6)} == possible[results]


def test_a_mark_that_needs_no_win_plays_all_its_games_for_the_feedback():
    assert games_needed(mark(0), []) == 40


@pytest.mark.parametrize("wins", [0, 20, 29, 30, 35, 40])
def test_the_chance_of_tipping_is_the_tail_of_a_beta_binomial(wins):
    below = betabinom.cdf(29, 40, wins + 0.5, 40.5 - wins)
    chance = chance_of_tipping(mark(0.75), Score(wins, 0, 40 - wins))
    assert chance == pytest.approx(below if wins >= 30 else 1 - below, abs=1e-9)


def test_on_a_scale_only_a_large_move_counts_as_tipping():
    half = Score(20, 0, 20)
    assert chance_of_tipping(mark((0, 1)), half) < 0.05 < chance_of_tipping(mark((0.4, 0.6)), half)
