"""Which of a league's versions play next: the neighbours whose order is least sure. Pure."""

import math
from collections.abc import Sequence
from itertools import pairwise

from arena.ratings.bradley_terry import Ratings

Pair = tuple[str, str]

_CAUTION = 1.5
"""How many times its 95% error a gap must be. One that is looked at after every round would too
often pass the error itself by luck."""
_PAIRS_A_ROUND = 8
_LEAST_GAMES = 10
_GROWTH = 1 / 4
"""A round adds about this share to a run's games, so that a long run has few rounds."""


def unsure_pairs(versions: Sequence[str], ratings: Ratings, precision: float) -> list[Pair]:
    """Return the neighbours that need more games, the least sure first.

    `versions` has each bot's in the order that they were written. Two are settled once one is
    clearly ahead, or their gap is known to within `precision` Elo.
    """
    guesses, elo = {}, 0.0
    for version in versions:  # one without games is about as strong as the one that it came from
        elo = guesses[version] = ratings[version].elo if version in ratings else elo
    doubts = {}
    for upper, lower in pairwise(sorted(versions, key=lambda each: -guesses[each])):
        if upper not in ratings or lower not in ratings:
            doubts[upper, lower] = math.inf
            continue
        gap = ratings.difference(upper, lower)
        doubt = _CAUTION * (gap.elo - gap.low) - gap.elo
        if doubt > 0 and gap.high - gap.low > 2 * precision:
            doubts[upper, lower] = doubt
    return sorted(doubts, key=lambda pair: -doubts[pair])


def next_round(
    unsure: Sequence[Pair], played: int, left: int, boards: int
) -> tuple[list[Pair], int]:
    """Return who meets, and for how many games each, after `played` games and with some `left`."""
    pairs, unit = list(unsure[:_PAIRS_A_ROUND]), 2 * boards  # both seats on every board
    games = unit * math.ceil(max(_LEAST_GAMES, _GROWTH * played / len(pairs)) / unit)
    games = min(games, left - left % 2)
    return pairs[: left // games], games
