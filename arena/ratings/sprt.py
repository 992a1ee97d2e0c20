"""The sequential probability ratio test, generalised by maximum likelihood.

A hypothesis fixes only the strength, not the rate of draws, so each is represented by the
distribution of results that has that strength and makes the counts most likely.
"""

import math
from collections.abc import Sequence
from typing import Literal

from arena.common.errors import ArenaError
from arena.ratings.elo import ELO_PER_LOGIT, cell_scores, expected_score, mean_and_variance

Model = Literal["logistic", "normalized"]

MAX_ELO = 1000
_EMPTY_CELL = 0.001  # keeps a result that has not happened yet possible
_MAX_STEPS = 200


def llr_bounds(alpha: float, beta: float) -> tuple[float, float]:
    """Accept `elo0` at or below the first bound, and `elo1` at or above the second.

    `alpha` is the chance of accepting `elo1` when `elo0` is true, and `beta` the reverse.
    """
    if not (0 < alpha < 0.5 and 0 < beta < 0.5):
        raise ArenaError(
            f"alpha and beta are chances of error, and {alpha:g} and {beta:g} will not do. "
            "Give each a value above 0 and below 0.5, such as 0.05."
        )
    return math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)


def llr(counts: Sequence[float], elo0: float, elo1: float, model: Model = "logistic") -> float:
    """The log-likelihood ratio of `elo1` against `elo0`, from three or five counts."""
    return log_likelihood(counts, elo1, model) - log_likelihood(counts, elo0, model)


def log_likelihood(counts: Sequence[float], elo: float, model: Model = "logistic") -> float:
    """The log-likelihood of the counts, under the likeliest distribution of this strength."""
    scores = cell_scores(counts)
    if not abs(elo) <= MAX_ELO:
        raise ArenaError(f"A gap of {elo:g} Elo cannot be tested. Keep it within {MAX_ELO}.")
    if model not in ("logistic", "normalized"):
        raise ArenaError(f"There is no Elo model {model!r}. Choose logistic or normalized.")
    if not any(counts):
        return 0.0
    filled = [count or _EMPTY_CELL for count in counts]
    total = sum(filled)
    seen = [count / total for count in filled]
    if model == "logistic":
        target = expected_score(elo)
        chances = _likeliest_with_zero_mean([score - target for score in scores], seen)
    else:
        games_per_count = (len(counts) - 1) / 2
        t_value = elo / (2 * ELO_PER_LOGIT) * math.sqrt(games_per_count)
        chances = _likeliest_with_t_value(scores, seen, t_value)
    return sum(count * math.log(chance) for count, chance in zip(filled, chances, strict=True))


def _likeliest_with_zero_mean(values: list[float], seen: list[float]) -> list[float]:
    """The likeliest chances under which `values` average zero.

    They are `seen / (1 + tilt * value)` for one Lagrange multiplier, `tilt`. Newton's method
    finds it, falling back on bisection where a step would make a chance negative.
    """
    cells = list(zip(values, seen, strict=True))
    low, high, tilt = -1 / max(values), -1 / min(values), 0.0
    for _ in range(_MAX_STEPS):
        mean = slope = 0.0
        for value, share in cells:
            tilted = value / (1 + tilt * value)
            mean += share * tilted
            slope += share * tilted * tilted
        low, high = (tilt, high) if mean > 0 else (low, tilt)
        step = mean / slope
        if abs(step) <= 1e-14 * (1 + abs(tilt)):
            break
        tilt = tilt + step if low < tilt + step < high else (low + high) / 2
    return [share / (1 + tilt * value) for value, share in cells]


def _likeliest_with_t_value(scores: list[float], seen: list[float], t_value: float) -> list[float]:
    """The likeliest chances whose mean lies `t_value` standard deviations above one half.

    The condition is not linear in the chances, so its tangent is solved until nothing moves.
    Starting from wins and losses alone, in a mix that meets it, keeps every tangent solvable.
    """
    deviation = 0.5 / math.hypot(1, t_value)
    mean = 0.5 + t_value * deviation
    for _ in range(_MAX_STEPS):
        tangent = [
            score - 0.5 - t_value * (deviation + (score - mean) ** 2 / deviation) / 2
            for score in scores
        ]
        chances = _likeliest_with_zero_mean(tangent, seen)
        previous = mean, deviation
        mean, variance = mean_and_variance(scores, chances)
        deviation = math.sqrt(variance)
        if math.dist(previous, (mean, deviation)) < 1e-10:
            break
    return chances
