"""Whether luck could have tipped a mark."""

import math
from collections.abc import Sequence

from arena.common.score import Score

DOUBT = 0.05
"""A mark is flagged if new games would tip it at least this often."""
_ROUNDING = 1e-9


def reaches(score: Score, share: float) -> bool:
    return score.points >= share * score.played - _ROUNDING


def chance_of_tipping(score: Score, share: float) -> float:
    """The chance that as many new games would end on the other side of `share`.

    Their wins are beta-binomial, from Jeffreys' prior and the games so far. A draw counts as half
    a win and half a loss, which overstates the doubt a little.
    """
    games = score.played
    won, lost = score.points + 0.5, games - score.points + 0.5

    def chance_of(wins: int) -> float:
        ways = -math.log(games + 1) - _log_beta(wins + 1, games - wins + 1)
        return math.exp(ways + _log_beta(won + wins, lost + games - wins) - _log_beta(won, lost))

    needed = math.ceil(share * games - _ROUNDING)
    return sum(map(chance_of, range(needed) if reaches(score, share) else range(needed, games + 1)))


def likely_places(low: float, high: float, others: Sequence[float]) -> tuple[int, int]:
    """The best and worst place that a rating between `low` and `high` has among the others."""
    return 1 + sum(each > high for each in others), 1 + sum(each >= low for each in others)


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
