"""One player's strength from its own games, in a way that it cannot steer.

What is believed of the strength is a chance for each step of the Elo scale. The games of each
version update it by Bayes's rule, and the next version starts from where that one ended.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arena.ratings.bradley_terry import Prior
from arena.ratings.elo import ELO_PER_LOGIT, expected_score
from arena.ratings.posterior import Floats

CONFIDENCE = 0.95
"""That a player is at least as strong as its rating."""

_STEP = 12.5
_SCALE = np.arange(-1000, 4500, _STEP)
_USUAL_CHANGE = 300
"""In Elo, of a version that differs from the one before it."""
_CHANCE_OF_RISE = 0.25
_RISES_PER_FALL = 4
_BAD_LUCK_DEVIATIONS = 4
_HIGHEST_ESTIMATE = 0.85
"""An opponent that carries the estimate above this quantile is left out of the estimate too."""


class Result(NamedTuple):
    """A game from one player's side."""

    version: str
    points: float
    opponent: str
    opponent_elo: float
    opponent_deviation: float
    """0 for an anchor: a player whose strength is fixed, and which never loses on purpose."""


class Strength(NamedTuple):
    """What the games say of a player, in Elo."""

    rating: float
    """What it has shown: it is at least this strong, with `CONFIDENCE`."""
    estimate: float
    """The middle of what all its games say. Were it cautious, every opponent's would sink too."""
    low: float
    high: float


def strength(results: Sequence[Result], version: str, prior: Prior) -> Strength:
    """Of `version`, given a player's games with it and with earlier ones, oldest first.

    Other players may collude, so the opponent that lifts it most is always left out. The one
    that lowers it most is left out if it makes a clear difference and won more than luck explains,
    as one that hides its strength does. Anchors always count, and the figures go no higher than
    they alone leave possible.
    """
    opponents = list(dict.fromkeys(each.opponent for each in results if each.opponent_deviation))
    evidence, kept = _evidence(results, version, opponents), [True] * (1 + len(opponents))
    beliefs = _beliefs_without_each(evidence, kept, prior)
    by_all, kindest = beliefs[0], int(np.argmin(beliefs @ _SCALE))
    kept[kindest] = kindest == 0
    beliefs = _beliefs_without_each(evidence, kept, prior)
    belief, harshest = beliefs[0], int(np.argmax(beliefs @ _SCALE))
    if _quantile(beliefs[harshest], 1 - CONFIDENCE) > _quantile(belief, 0.5):
        against = [each for each in results if each.opponent == opponents[harshest - 1]]
        if _is_beyond_bad_luck(against, _quantile(beliefs[harshest], 0.5)):
            belief = beliefs[harshest]
    by_anchors = _beliefs_without_each(evidence, [True], prior)[0]
    excess = max(0.0, _quantile(belief, 0.5) - _quantile(by_anchors, 0.975))
    rating, low, high = (_quantile(belief, at) - excess for at in (1 - CONFIDENCE, 0.025, 0.975))
    estimate = _quantile(by_all, 0.5)
    if not rating < estimate < _quantile(belief, _HIGHEST_ESTIMATE) - excess:
        estimate = _quantile(belief, 0.5) - excess
    return Strength(*(round(each, 1) for each in (rating, estimate, low, high)))


def _is_beyond_bad_luck(results: list[Result], elo: float) -> bool:
    chances = [expected_score(elo - each.opponent_elo) for each in results]
    shortfall = sum(chances) - sum(each.points for each in results)
    return shortfall > _BAD_LUCK_DEVIATIONS * math.sqrt(sum(p * (1 - p) for p in chances))


_Evidence = list[dict[int, Floats]]
"""For each version in turn, the log-likelihood of each step by opponent. The anchors are 0."""


def _evidence(results: Sequence[Result], version: str, opponents: list[str]) -> _Evidence:
    numbers = {name: number for number, name in enumerate(opponents, 1)}
    # Versions are in the order of their last games.
    latest_first = dict.fromkeys((version, *(each.version for each in reversed(results))))
    evidence: dict[str, dict[int, Floats]] = {each: {} for each in reversed(latest_first)}
    totals: dict[tuple[str, str, float, float], list[float]] = {}
    for played, points, opponent, elo, deviation in results:
        totals.setdefault((played, opponent, elo, deviation), []).append(points)
    for (played, opponent, elo, deviation), scores in totals.items():
        # As in Glicko, a game tells less the less is known of the opponent.
        spread = math.hypot(ELO_PER_LOGIT, deviation * math.sqrt(3) / math.pi)
        gap = (_SCALE - elo) / spread
        likelihood = sum(scores) * gap - len(scores) * np.log1p(np.exp(gap))
        number = numbers.get(opponent, 0)
        evidence[played][number] = evidence[played].get(number, 0) + likelihood
    return list(evidence.values())


def _beliefs_without_each(evidence: _Evidence, kept: list[bool], prior: Prior) -> Floats:
    """Row 0 goes by the games against all who are `kept`. Row n is without opponent n too."""
    # Each version is one more try at luck, so the more there are, the less one is taken on trust.
    usual_rise = _USUAL_CHANGE / len(evidence) ** 0.25
    rises = min(_CHANCE_OF_RISE, 1 / len(evidence))
    falls = rises / _RISES_PER_FALL
    beliefs = np.tile(np.exp(-(((_SCALE - prior.mean) / prior.deviation) ** 2) / 2), (len(kept), 1))
    for index, by_opponent in enumerate(evidence):
        if index:
            beliefs = (
                (1 - rises - falls) * beliefs
                + rises * _moved_up(beliefs, usual_rise)
                + falls * _moved_up(beliefs[:, ::-1], _USUAL_CHANGE)[:, ::-1]
            )
        used = {n: each for n, each in by_opponent.items() if n < len(kept) and kept[n]}
        total = sum(used.values(), np.zeros_like(_SCALE))
        updated = beliefs * np.exp(total - total.max())
        if numbers := [number for number in used if number]:
            rest = total - np.array([used[number] for number in numbers])
            updated[numbers] = beliefs[numbers] * np.exp(rest - rest.max(axis=1, keepdims=True))
        beliefs = updated / updated.sum(axis=1, keepdims=True)
    return beliefs


def _moved_up(beliefs: Floats, usual: float) -> Floats:
    """The beliefs after a rise whose size is exponentially distributed."""
    growth = np.exp(_SCALE / usual)
    moved: Floats = np.cumsum(beliefs * growth, axis=1) * (-math.expm1(-_STEP / usual) / growth)
    return moved


def _quantile(belief: Floats, share: float) -> float:
    return float(np.interp(share, np.cumsum(belief), _SCALE + _STEP / 2))
