"""What the games of a match earn, when the rest cannot change that, and what luck could do."""

import math
from collections.abc import Sequence
from itertools import accumulate

from arena.common.score import Score
from arena.competition.rubric import MAX_POINTS, OpponentMark, earned

_MUCH = 0.25
"""A change of more than this share of a mark's points is worth a flag."""


def games_needed(mark: OpponentMark, results: Sequence[float]) -> int:
    """Return the fewest games after which the mark may be settled.

    `results` are the team's points in the first games. If those settle the mark, this is the
    number of them that it rests on.
    """
    if _is_settled(mark, 0, 0):  # no game could change it, so the games are for the feedback
        return mark.games
    sums = [0, *accumulate(results)]
    for played, points in enumerate(sums):
        if _is_settled(mark, points, played):
            return played
    return next(
        played
        for played in range(len(results) + 1, mark.games + 1)
        if any(_is_settled(mark, sums[-1] + more, played) for more in (0, played - len(results)))
    )


def _is_settled(mark: OpponentMark, points: float, played: int) -> bool:
    return _share(mark, points) == _share(mark, points + mark.games - played)


def _share(mark: OpponentMark, points: float) -> float:
    """Return the share of the mark that a score earns, whatever the mark is worth."""
    return earned(MAX_POINTS, mark.score, points / mark.games) / MAX_POINTS


def chance_of_tipping(mark: OpponentMark, score: Score) -> float:
    """Return the chance that a new match would change the mark by much.

    Its wins are beta-binomial, from Jeffreys' prior and the games so far. A draw counts as half
    a win and half a loss, which overstates the doubt a little.
    """
    games, now = mark.games, _share(mark, score.points)
    won, lost = score.points + 0.5, score.played - score.points + 0.5

    def chance_of(wins: int) -> float:
        ways = -math.log(games + 1) - _log_beta(wins + 1, games - wins + 1)
        return math.exp(ways + _log_beta(won + wins, lost + games - wins) - _log_beta(won, lost))

    return sum(chance_of(n) for n in range(games + 1) if abs(_share(mark, n) - now) > _MUCH)


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
