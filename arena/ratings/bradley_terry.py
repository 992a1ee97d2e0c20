"""Ratings for any number of players from one Bradley-Terry fit, on the Elo scale."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from arena.ratings.elo import ELO_PER_LOGIT, Z_95
from arena.ratings.posterior import Floats, Indices, Posterior

PRIOR_DEVIATION = 1000.0
"""How far from the average a rating is believed to lie before any game, in Elo."""


class Meeting(NamedTuple):
    """Games between two players that ended alike. A pair may have any number of these."""

    first: str
    second: str
    score: float  # of `first` in each game: 1, 0.5 or 0
    games: int = 1
    distinct: int | None = None  # how many differ move for move; None for all of them


@dataclass(frozen=True)
class Rating:
    """A rating, or the difference of two, with its 95% interval."""

    elo: float
    low: float
    high: float


class Ratings(Mapping[str, Rating]):
    """Each player's rating by name, and the difference between any two."""

    def __init__(self, names: Sequence[str], elo: Floats, centre: Floats, covariance: Floats):
        self._index = {name: index for index, name in enumerate(names)}
        self._elo = elo
        self._centre = centre  # of the intervals: the fit to the distinct games
        self._covariance = covariance

    def __getitem__(self, name: str) -> Rating:
        at = self._index[name]
        return _rating(self._elo[at], self._centre[at], self._covariance[at, at])

    def __iter__(self) -> Iterator[str]:
        return iter(self._index)

    def __len__(self) -> int:
        return len(self._index)

    def difference(self, name: str, other: str) -> Rating:
        """How far `name` is above `other`. What is uncertain about both alike cancels out."""
        a, b = self._index[name], self._index[other]
        variance = self._covariance[a, a] + self._covariance[b, b] - 2 * self._covariance[a, b]
        return _rating(self._elo[a] - self._elo[b], self._centre[a] - self._centre[b], variance)


def fit_ratings(meetings: Iterable[Meeting], *, learn_spread: bool = False) -> Ratings:
    """Rate those who played, relative to their average. The meetings' order does not matter.

    `learn_spread` fits the prior's width to the field, which suits few games a player.
    """
    games = [meeting for meeting in meetings if meeting.games and meeting.first != meeting.second]
    names = sorted({meeting.first for meeting in games} | {meeting.second for meeting in games})
    if not names:
        return Ratings([], np.zeros(0), np.zeros(0), np.zeros((0, 0)))
    everything, distinct = posteriors(games, names)
    if learn_spread:
        distinct = distinct.with_learnt_spread()
        everything = replace(everything, precision=distinct.precision)
    strength = centre = distinct.reduce_bias(distinct.peak())
    if not np.array_equal(everything.games, distinct.games):
        strength = everything.reduce_bias(everything.peak())
    covariance = _relative_to_average(distinct.covariance(centre))
    elo, centre = ((each - each.mean()) * ELO_PER_LOGIT for each in (strength, centre))
    return Ratings(names, elo, centre, covariance * ELO_PER_LOGIT**2)


def posteriors(meetings: list[Meeting], names: list[str]) -> tuple[Posterior, Posterior]:
    """Return the posterior given all the games, and the one given only the distinct games."""
    first, second, pair, score = _pairs(meetings, names)
    precision = (ELO_PER_LOGIT / PRIOR_DEVIATION) ** 2

    def given(games: list[int]) -> Posterior:
        weight = np.array(games, dtype=np.float64)
        points, draws, played = (
            np.bincount(pair, weight * share, len(first)).astype(np.float64)
            for share in (score, score == 0.5, 1.0)
        )
        return Posterior(len(names), first, second, points, draws, played, precision)

    distinct = [each.games if each.distinct is None else each.distinct for each in meetings]
    return given([each.games for each in meetings]), given(distinct)


def _pairs(meetings: list[Meeting], names: list[str]) -> tuple[Indices, Indices, Indices, Floats]:
    """Each pair's two players, then each meeting's pair and the score of that pair's first."""
    index = {name: at for at, name in enumerate(names)}
    a = np.array([index[meeting.first] for meeting in meetings], dtype=np.intp)
    b = np.array([index[meeting.second] for meeting in meetings], dtype=np.intp)
    score = np.array([meeting.score for meeting in meetings], dtype=np.float64)
    keys, pair = np.unique(np.minimum(a, b) * len(names) + np.maximum(a, b), return_inverse=True)
    return keys // len(names), keys % len(names), pair, np.where(a < b, score, 1 - score)


def _relative_to_average(covariance: Floats) -> Floats:
    """Return the covariance once the average is taken from each rating."""
    with_average = covariance.mean(axis=1)
    relative: Floats = covariance - with_average[:, None] - with_average + with_average.mean()
    return relative


def _rating(elo: float, centre: float, variance: float) -> Rating:
    error = Z_95 * math.sqrt(max(variance, 0.0))
    # Repeated games can carry the estimate outside what the distinct ones support.
    bounds = elo, min(elo, centre - error), max(elo, centre + error)
    # Rounded, so that players with equal results have equal ratings. Adding 0 turns -0 into 0.
    return Rating(*(round(float(bound), 6) + 0.0 for bound in bounds))
