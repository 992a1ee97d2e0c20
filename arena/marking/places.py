"""From a final's games to each team's share of the points for it. It plays and reads nothing.

A team gets a step for each team that it is clearly better than, and half a step for each that the
games cannot tell it from. So teams that are alike get the mean of their places' points, and a long
row of near neighbours does not become one tie.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, groupby
from statistics import fmean
from typing import NamedTuple

from arena.ratings.bradley_terry import Ratings
from arena.ratings.elo import Z_95
from arena.tournament.stages import Outcome
from arena.tournament.standings import Row, rate

_FALSE_SHARE = 0.05
"""Of the pairs that are told apart, at most this share is expected to be alike after all."""


class Tally(NamedTuple):
    """How many other teams are clearly better than a team, cannot be told from it, or are worse."""

    better: int
    alike: int
    worse: int

    @property
    def share(self) -> float:
        return (self.worse + self.alike / 2) / sum(self)


class FinalPlace(NamedTuple):
    """A team's place in a final, and what that is worth."""

    rank: int
    share: float
    """Of the mark's points."""
    tally: Tally


def places_in(table: Sequence[Row], outcomes: Sequence[Outcome]) -> dict[str, FinalPlace]:
    """Return the place of each team of a final's table, which has at least two."""
    names = [row.name for row in table]
    compared = _compare(names, combinations(names, 2), outcomes)
    level = groupby(table, key=lambda row: row.rank)
    shares = _never_rising([compared[row.name].share for row in rows] for _, rows in level)
    return {
        row.name: FinalPlace(row.rank, share, compared[row.name])
        for row, share in zip(table, shares, strict=True)
    }


def place_of_latecomer(
    name: str, field: Collection[str], outcomes: Sequence[Outcome]
) -> FinalPlace:
    """Return the place of a bot that played a final's field afterwards, given all the games."""
    pairs = ((name, other) for other in field)
    comparison = _compare([name, *field], pairs, outcomes)[name]
    return FinalPlace(1 + comparison.better, comparison.share, comparison)


def _compare(
    names: Sequence[str], pairs: Iterable[tuple[str, str]], outcomes: Sequence[Outcome]
) -> dict[str, Tally]:
    """Tell pairs apart by the procedure of Benjamini and Hochberg.

    Among many pairs of equal teams, some would pass a fixed test by luck alone.
    """
    ratings, sweeps = rate(outcomes, learn_spread=True), _sweeps(outcomes)
    by_rating = (_test(*pair, ratings) for pair in pairs)
    tests = sorted((min(p, sweeps.get((up, down), 1)), up, down) for p, up, down in by_rating)
    passing = (n for n, test in enumerate(tests, 1) if test[0] <= _FALSE_SHARE * n / len(tests))
    clear = tests[: max(passing, default=0)]
    above, below = Counter(upper for _, upper, _ in clear), Counter(lower for *_, lower in clear)
    return {
        name: Tally(below[name], len(names) - 1 - below[name] - above[name], above[name])
        for name in names
    }


def _test(one: str, other: str, ratings: Ratings) -> tuple[float, str, str]:
    """Return how often luck would part two equal teams so far, and who is above and below."""
    if one not in ratings or other not in ratings:  # both sides forfeited each of its games
        chance = float((one in ratings) == (other in ratings))
        return (chance, one, other) if one in ratings else (chance, other, one)
    gap = ratings.difference(one, other)
    deviations = Z_95 * (gap.high + gap.low) / (gap.high - gap.low)
    chance = math.erfc(abs(deviations) / math.sqrt(2))
    return (chance, one, other) if deviations > 0 else (chance, other, one)


def _sweeps(outcomes: Sequence[Outcome]) -> dict[tuple[str, str], float]:
    """Return how often luck would do it, for each team that won all its games against another.

    Ratings say little there, since a clean sweep puts no bound on the gap.
    """
    won: defaultdict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        for seat in (0, 1) if outcome.winner is None else (outcome.winner,):
            won[outcome.names[seat], outcome.names[1 - seat]].append(outcome)
    return {
        (winner, loser): (
            0 if all(any(it.forfeits) for it in own) else 2 / 2 ** sum(it.distinct for it in own)
        )
        for (winner, loser), own in won.items()
        if (loser, winner) not in won
    }


def _never_rising(groups: Iterable[list[float]]) -> list[float]:
    """Give each group its mean, and join neighbours until none gets more than the one above it."""
    pools: list[list[float]] = []
    for group in groups:
        pools.append(group)
        while len(pools) > 1 and fmean(pools[-1]) > fmean(pools[-2]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return [fmean(pool) for pool in pools for _ in pool]
