"""Who plays next in a league, among simulated versions whose strengths are known."""

import random
from collections import Counter

from arena.authoring.league.pairing import next_round, unsure_pairs
from arena.ratings.bradley_terry import Meeting, fit_ratings
from arena.ratings.elo import expected_score


def settled(strengths, seed):
    """Play until nobody is unsure. Returns the ratings, and each pair's games."""
    chance, meetings, games = random.Random(seed), [], Counter()
    while unsure := unsure_pairs(list(strengths), ratings := fit_ratings(meetings), 50):
        pairs, each = next_round(unsure, games.total(), 10**6, 1)
        for one, other in pairs:
            odds = expected_score(strengths[one] - strengths[other])
            wins = sum(chance.random() < odds for _ in range(each))
            meetings += [Meeting(one, other, 1, wins), Meeting(one, other, 0, each - wins)]
            games["".join(sorted(one + other))] += each
    return ratings, games


def test_the_games_go_to_the_close_pair_and_the_order_comes_out_right():
    ratings, games = settled({"a": 0, "b": 400, "c": 410, "d": 800}, seed=1)
    order = "".join(sorted(ratings, key=lambda name: ratings[name].elo))
    assert order in ("abcd", "acbd")
    assert games["bc"] > games.total() / 2
    assert games["ad"] == 0


def test_looking_after_every_round_seldom_parts_two_equal_versions():
    gaps = [settled({"a": 0, "b": 0}, seed)[0].difference("a", "b") for seed in range(60)]
    assert sum(not gap.low <= 0 <= gap.high for gap in gaps) <= 6


def test_a_new_version_first_meets_the_one_that_it_came_from():
    wins = [Meeting("b", "a", 1, 90), Meeting("b", "a", 0, 10)]
    assert unsure_pairs(["a", "b", "c"], fit_ratings(wins), 50)[0] == ("b", "c")


def test_a_round_has_both_seats_on_every_board_and_keeps_within_the_games_left():
    pairs = [("a", "b"), ("b", "c")]
    assert next_round(pairs, 0, 100, boards=3) == (pairs, 12)
    assert next_round(pairs, 0, 19, boards=1) == (pairs[:1], 10)
    assert next_round(pairs, 400, 7, boards=1) == (pairs[:1], 6)
