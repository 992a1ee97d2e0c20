"""The Elo scale, and the gap between two players from the results of their match."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from arena.common.errors import ArenaError

ELO_PER_LOGIT = 400 / math.log(10)
Z_95 = NormalDist().inv_cdf(0.975)
# The usual rule: the normal approximation needs this many points on the losing side.
_POINTS_FOR_NORMAL = 10


@dataclass(frozen=True)
class EloEstimate:
    """A gap in Elo, its 95% interval, and the likelihood (0 to 1) that it is above zero."""

    elo: float
    low: float
    high: float
    los: float

    @property
    def error(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2


def expected_score(elo: float) -> float:
    """The share of the points that a player this far ahead wins."""
    return (1 + math.tanh(elo / ELO_PER_LOGIT / 2)) / 2


def elo_from_score(score: float) -> float:
    """The gap that a share of the points, strictly between 0 and 1, stands for."""
    return ELO_PER_LOGIT * math.log(score / (1 - score))


def cell_scores(counts: Sequence[float]) -> list[float]:
    """The share of the points that each of three or five counts stands for."""
    if len(counts) not in (3, 5) or not all(0 <= count < math.inf for count in counts):
        raise ArenaError(
            f"{list(counts)} are not the counts of a match. Give losses, draws and wins, "
            "or the five counts of pairs that scored 0, 0.5, 1, 1.5 and 2."
        )
    return [cell / (len(counts) - 1) for cell in range(len(counts))]


def _mean_and_variance(values: Sequence[float], weights: Sequence[float]) -> tuple[float, float]:
    total = sum(weights)
    cells = list(zip(values, weights, strict=True))
    mean = sum(value * weight for value, weight in cells) / total
    return mean, sum((value - mean) ** 2 * weight for value, weight in cells) / total


def estimate_elo(counts: Sequence[float]) -> EloEstimate:
    """The gap from losses, draws and wins, or from five counts of pairs, worst to best.

    Every figure is finite, whatever the counts.
    """
    scores = cell_scores(counts)
    padded = list(counts)
    if not (counts[0] and counts[-1]):
        # A result that has not happened yet still can: without it the variance may be zero.
        padded[0] += 0.5
        padded[-1] += 0.5
    padded_score, variance = _mean_and_variance(scores, padded)
    one_sided = not (any(counts[1:]) and any(counts[:-1]))
    score = padded_score if one_sided else _mean_and_variance(scores, counts)[0]
    # As many games without draws would measure the score just as well.
    games = sum(padded) * padded_score * (1 - padded_score) / variance
    # Rounded, or a match right on the limit would fall on one side of it for each player.
    if round(games * min(score, 1 - score), 6) < _POINTS_FOR_NORMAL:
        return _wilson_estimate(score, games)
    return _normal_estimate(score, math.sqrt(variance / sum(padded)))


def _normal_estimate(score: float, deviation: float) -> EloEstimate:
    return EloEstimate(
        elo=elo_from_score(score),
        low=elo_from_score(score - Z_95 * deviation),
        high=elo_from_score(score + Z_95 * deviation),
        los=NormalDist().cdf((score - 0.5) / deviation),
    )


def _wilson_estimate(score: float, games: float) -> EloEstimate:
    """Wilson's interval, which on the Elo scale is symmetric about the estimate."""
    elo = elo_from_score(score)
    error = 2 * ELO_PER_LOGIT * math.asinh(Z_95 / (2 * math.sqrt(games * score * (1 - score))))
    los = NormalDist().cdf((2 * score - 1) * math.sqrt(games))
    return EloEstimate(elo, elo - error, elo + error, los)
