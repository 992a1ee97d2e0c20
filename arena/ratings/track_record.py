"""One player's strength from its own games, in a way that it cannot steer.

What is believed of the strength is a chance for each step of the Elo scale. The games of each
version update it by Bayes's rule, and the next version starts from where that one ended.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from arena.common.errors import ArenaError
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
_THROWS_PER_WIN = 30
"""How many games an opponent that helps a player is taken to lose for each that it wins."""
_LEAST_SHARE_THROWN = 0.75
"""An opponent that has lost less of its games is not even weighed as a thrower."""
_RING_ODDS = 10
"""How much better throwing must explain the games than honest play does, for any to be left out."""


@dataclass(frozen=True)
class Prior:
    """What is believed of a rating before any game, in Elo."""

    mean: float
    deviation: float

    def __post_init__(self) -> None:
        if not (math.isfinite(self.mean) and 0 < self.deviation < math.inf):
            raise ArenaError(f"{self} needs a finite mean and a finite deviation above 0.")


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
    """Rate `version`, given a player's games with it and with earlier ones, oldest first.

    Other players may collude. So a ring of them that seems to throw its games is left out, and
    so is always the opponent that lifts it most. The one that lowers it most is left out if it
    makes a clear difference and won more than luck explains, as one that hides its strength does.
    Anchors always count, and the figures go no higher than they alone leave possible.
    """
    opponents = list(dict.fromkeys(each.opponent for each in results if each.opponent_deviation))
    evidence = _evidence(results, version, opponents)
    kept = np.ones(1 + len(opponents))
    kept[_ring(evidence, _suspects(results, opponents), len(kept), prior)] = 0
    beliefs = _beliefs_without_each(evidence, kept, prior)
    by_all, kindest = beliefs[0], int(np.argmin(beliefs @ _SCALE))
    kept[kindest] = kindest == 0
    beliefs = _beliefs_without_each(evidence, kept, prior)
    belief, harshest = beliefs[0], int(np.argmax(beliefs @ _SCALE))
    if _quantile(beliefs[harshest], 1 - CONFIDENCE) > _quantile(belief, 0.5):
        against = [each for each in results if each.opponent == opponents[harshest - 1]]
        if _is_beyond_bad_luck(against, _quantile(beliefs[harshest], 0.5)):
            belief = beliefs[harshest]
    [by_anchors], _ = _beliefs(evidence, np.eye(1, len(kept)), prior)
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


def _suspects(results: Sequence[Result], opponents: list[str]) -> dict[int, float]:
    """Return the opponents that mostly lost, by number, with the log of that chance if they threw.

    The share of its games that a thrower loses has the distribution Beta(_THROWS_PER_WIN, 1).
    """
    points: dict[str, list[float]] = defaultdict(list)
    for each in results:
        points[each.opponent].append(each.points)
    suspects = {}
    for number, name in enumerate(opponents, 1):
        lost, games = sum(points[name]), len(points[name])
        if lost >= _LEAST_SHARE_THROWN * games:
            chance = math.lgamma(_THROWS_PER_WIN + lost) + math.lgamma(1 + games - lost)
            chance += math.log(_THROWS_PER_WIN) - math.lgamma(_THROWS_PER_WIN + 1 + games)
            suspects[number] = chance
    return suspects


def _ring(evidence: _Evidence, suspects: dict[int, float], size: int, prior: Prior) -> list[int]:
    """Return the suspects that seem to throw their games together, if there are several.

    Throwers hide each other, since each makes the others' losses look natural. So they are ranked
    by how little the anchors alone explain their losses, and each ring of the first few is weighed
    as a whole against there being none.
    """
    if len(suspects) < 2:
        return []
    numbers, if_thrown = np.array(list(suspects)), np.array(list(suspects.values()))
    beside_anchors = np.eye(size)[numbers] + np.eye(1, size)
    order = np.argsort(_beliefs(evidence, beside_anchors, prior)[1] - if_thrown, kind="stable")
    without_first = np.ones((1 + len(order), size))
    without_first[:, numbers[order]] -= np.tri(1 + len(order), len(order), -1)
    beliefs, chances = _beliefs(evidence, without_first, prior)
    chances[1:] += np.cumsum(if_thrown[order]) - math.log(_RING_ODDS)
    means = beliefs @ _SCALE
    members = int(np.argmax(np.where(means <= means[0], chances, -np.inf)))
    # A single helper is the opponent that lifts it most, which is left out in any case.
    return list(numbers[order[:members]]) if members > 1 else []


def _beliefs_without_each(evidence: _Evidence, kept: Floats, prior: Prior) -> Floats:
    """Return the belief by all who are `kept` in row 0, and without opponent n too in row n."""
    selections = kept * (1 - np.eye(len(kept)))
    selections[0] = kept
    return _beliefs(evidence, selections, prior)[0]


def _beliefs(evidence: _Evidence, selections: Floats, prior: Prior) -> tuple[Floats, Floats]:
    """Return the belief by each selection of opponents, and the log of its results' chance.

    A selection is a row, with 1 for each opponent whose games count and 0 for the others.
    """
    # Each version is one more try at luck, so the more there are, the less one is taken on trust.
    usual_rise = _USUAL_CHANGE / len(evidence) ** 0.25
    rises = min(_CHANCE_OF_RISE, 1 / len(evidence))
    falls = rises / _RISES_PER_FALL
    first = np.exp(-(((_SCALE - prior.mean) / prior.deviation) ** 2) / 2)
    beliefs, chances = np.tile(first, (len(selections), 1)), np.zeros(len(selections))
    for index, by_opponent in enumerate(evidence):
        if index:
            beliefs = (
                (1 - rises - falls) * beliefs
                + rises * _moved_up(beliefs, usual_rise)
                + falls * _moved_up(beliefs[:, ::-1], _USUAL_CHANGE)[:, ::-1]
            )
        likelihoods = np.reshape(list(by_opponent.values()), (-1, len(_SCALE)))
        # Unlike a matrix product, this starts no threads and gives equal rows equal sums.
        totals = np.einsum("so,og->sg", selections[:, list(by_opponent)], likelihoods)
        peaks = totals.max(axis=1)
        beliefs = beliefs * np.exp(totals - peaks[:, None])
        masses = beliefs.sum(axis=1)
        beliefs, chances = beliefs / masses[:, None], chances + peaks + np.log(masses)
    return beliefs, chances


def _moved_up(beliefs: Floats, usual: float) -> Floats:
    """Return the beliefs after a rise whose size is exponentially distributed."""
    growth = np.exp(_SCALE / usual)
    moved: Floats = np.cumsum(beliefs * growth, axis=1) * (-math.expm1(-_STEP / usual) / growth)
    return moved


def _quantile(belief: Floats, share: float) -> float:
    return float(np.interp(share, np.cumsum(belief), _SCALE + _STEP / 2))
