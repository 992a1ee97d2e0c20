"""Ratings for any number of players from one Bradley-Terry fit, on the Elo scale."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from arena.common.errors import ArenaError
from arena.ratings.elo import ELO_PER_LOGIT, Z_95
from arena.ratings.posterior import Floats, Indices, Posterior


class Meeting(NamedTuple):
    """Games between two players that ended alike. A pair may have any number of these."""

    first: str
    second: str
    score: float  # of `first` in each game: 1, 0.5 or 0
    games: int = 1
    distinct: int | None = None  # how many differ move for move; None for all of them


@dataclass(frozen=True)
class Prior:
    """What is believed of a rating before any game, in Elo."""

    mean: float = 0.0
    deviation: float = 1000.0

    def __post_init__(self) -> None:
        if not (math.isfinite(self.mean) and 0 < self.deviation < math.inf):
            raise ArenaError(f"{self} needs a finite mean and a finite deviation above 0.")


WIDE_PRIOR = Prior()


@dataclass(frozen=True)
class Rating:
    """A rating, or the difference of two, with its 95% interval."""

    elo: float
    low: float
    high: float

    @property
    def deviation(self) -> float:
        """The standard deviation that the interval's width stands for."""
        return (self.high - self.low) / (2 * Z_95)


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


def fit_ratings(
    meetings: Iterable[Meeting],
    players: Iterable[str] = (),
    *,
    prior: Prior | None = WIDE_PRIOR,
    priors: Mapping[str, Prior] | None = None,
    anchors: Mapping[str, float] | None = None,
    learn_spread: bool = False,
) -> Ratings:
    """Rate everyone named in any argument. No argument's order matters.

    `anchors` fixes players at given ratings, and `priors` gives players a prior of their own in
    place of `prior`. With neither, ratings and intervals are relative to the average of those
    who played, which is put at the prior's mean. `prior=None` is plain maximum likelihood.
    `learn_spread` fits the width of `prior` to such a field, which suits few games a player.
    """
    priors, anchors = priors or {}, anchors or {}
    games = [meeting for meeting in meetings if meeting.games and meeting.first != meeting.second]
    played = {meeting.first for meeting in games} | {meeting.second for meeting in games}
    names = sorted(played.union(players, priors, anchors))
    if not names:
        return Ratings([], np.zeros(0), np.zeros(0), np.zeros((0, 0)))
    floating = not (anchors or priors)
    if prior is None:
        if floating:
            anchors = {names[0]: 0.0}  # any one will do: the average is moved to 0 below
        _check_bounded(games, names, {*anchors, *priors})

    everything, distinct = _posteriors(games, names, prior, priors, anchors)
    if learn_spread and floating and prior:
        distinct = distinct.with_learnt_spread()
        everything = replace(everything, precision=distinct.precision)
    strength = centre = _fit(distinct, prior)
    if not np.array_equal(everything.games, distinct.games):
        strength = _fit(everything, prior)
    covariance = distinct.covariance(centre)

    if floating and played:
        field = np.array([name in played for name in names], dtype=np.float64)
        level = prior.mean / ELO_PER_LOGIT if prior else 0.0
        strength = strength + field * (level - np.average(strength, weights=field))
        centre = centre + field * (level - np.average(centre, weights=field))
        covariance = _relative_to_field(covariance, field)
    scale = ELO_PER_LOGIT
    return Ratings(names, strength * scale, centre * scale, covariance * scale**2)


def _fit(posterior: Posterior, prior: Prior | None) -> Floats:
    strength = posterior.peak(posterior.mean)
    return posterior.reduce_bias(strength) if prior else strength


def _posteriors(
    meetings: list[Meeting],
    names: list[str],
    prior: Prior | None,
    priors: Mapping[str, Prior],
    anchors: Mapping[str, float],
) -> tuple[Posterior, Posterior]:
    """The posterior given all the games, and the one given only the distinct games."""
    first, second, pair, score = _pairs(meetings, names)

    def totals(games: list[int]) -> tuple[Floats, Floats, Floats]:
        weight = np.array(games, dtype=np.float64)
        points, draws, played = (
            np.bincount(pair, weight * share, len(first)).astype(np.float64)
            for share in (score, score == 0.5, 1.0)
        )
        return points, draws, played

    beliefs = [priors.get(name, prior) for name in names]
    means = [
        anchors.get(name, belief.mean if belief else 0.0)
        for name, belief in zip(names, beliefs, strict=True)
    ]
    everything = Posterior(
        first,
        second,
        *totals([meeting.games for meeting in meetings]),
        mean=np.array(means) / ELO_PER_LOGIT,
        precision=np.array([(ELO_PER_LOGIT / b.deviation) ** 2 if b else 0.0 for b in beliefs]),
        free=np.array([name not in anchors for name in names]),
    )
    points, draws, games = totals([m.games if m.distinct is None else m.distinct for m in meetings])
    return everything, replace(everything, points=points, draws=draws, games=games)


def _pairs(meetings: list[Meeting], names: list[str]) -> tuple[Indices, Indices, Indices, Floats]:
    """Each pair's two players, then each meeting's pair and the score of that pair's first."""
    index = {name: at for at, name in enumerate(names)}
    a = np.array([index[meeting.first] for meeting in meetings], dtype=np.intp)
    b = np.array([index[meeting.second] for meeting in meetings], dtype=np.intp)
    score = np.array([meeting.score for meeting in meetings], dtype=np.float64)
    keys, pair = np.unique(np.minimum(a, b) * len(names) + np.maximum(a, b), return_inverse=True)
    return keys // len(names), keys % len(names), pair, np.where(a < b, score, 1 - score)


def _check_bounded(meetings: list[Meeting], names: list[str], held: set[str]) -> None:
    """Without a prior, points must flow both ways between every player and those held in place."""
    flows = [(m.first, m.second) for m in meetings if m.score > 0]
    flows += [(m.second, m.first) for m in meetings if m.score < 1]
    for links in (flows, [(loser, winner) for winner, loser in flows]):
        reached = set(held)
        while further := {end for start, end in links if start in reached} - reached:
            reached |= further
        if len(reached) < len(names):
            raise ArenaError(
                "Some players won all, lost all or played none of their games against the rest, "
                "so their ratings have no limit. Fit with a prior."
            )


def _relative_to_field(covariance: Floats, field: Floats) -> Floats:
    """The covariance once the field's average is taken from each of its members."""
    with_average = np.average(covariance, axis=1, weights=field)
    shared = np.outer(with_average, field)
    of_average = np.average(with_average, weights=field)
    relative: Floats = covariance - shared - shared.T + of_average * np.outer(field, field)
    return relative


def _rating(elo: float, centre: float, variance: float) -> Rating:
    error = Z_95 * math.sqrt(max(variance, 0.0))
    # Repeated games can carry the estimate outside what the distinct ones support.
    bounds = elo, min(elo, centre - error), max(elo, centre + error)
    # Rounded, so that players with equal results have equal ratings. Adding 0 turns -0 into 0.
    return Rating(*(round(float(bound), 6) + 0.0 for bound in bounds))
