"""Which of two bots is stronger? One sequential test in each direction, over pairs of games.

Each is a sequential probability ratio test, generalised by maximum likelihood. A hypothesis fixes
only the strength, not the rate of draws, so each is represented by the distribution of results
that has that strength and makes the counts most likely.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from arena.common.errors import ArenaError
from arena.ratings.elo import EloEstimate, cell_scores, estimate_elo, expected_score

Verdict = Literal["stronger", "weaker", "no difference"]

MIN_PAIRS = 6
MAX_ELO = 1000
_EMPTY_CELL = 0.001  # keeps a result that has not happened yet possible
_MAX_STEPS = 200
# Multiples of the gap asked about, and their weights. With that gap alone, a bot that wins
# every game would need dozens of pairs to prove it.
_ALTERNATIVES = ((1, 0.55), (2, 0.15), (4, 0.15), (8, 0.15))


@dataclass(frozen=True)
class Comparison:
    """Where a comparison stands, seen from the bot whose results were counted."""

    verdict: Verdict | None  # None: play on
    pairs: int
    estimate: EloEstimate
    llr: float  # the evidence for a gap, in the direction that the results lean
    lower: float  # "no difference" at or below this
    upper: float  # "stronger" or "weaker" at or above this

    @property
    def progress(self) -> float:
        """How far the evidence has come towards a verdict, from 0 to 1. It can fall."""
        return min(1.0, max(self.llr / self.upper, self.llr / self.lower))


def compare(
    pairs: Sequence[int], elo: float = 50, alpha: float = 0.05, beta: float = 0.05
) -> Comparison:
    """Judge the counts of pairs in which a bot scored 0, 0.5, 1, 1.5 and 2.

    Call it after every pair and stop at the first verdict. Between equal bots it names one with
    a chance of at most `alpha`; it misses a gap of `elo` with a chance of at most `beta`.
    """
    if len(pairs) != 5:
        raise ArenaError(f"A comparison needs five counts of pairs, not {len(pairs)}.")
    if not 0 < elo <= MAX_ELO:
        raise ArenaError(f"The gap to look for must be above 0 and at most {MAX_ELO} Elo.")
    llr_bounds(alpha, beta)  # refuses the values as given, before alpha is shared out
    lower, upper = llr_bounds(alpha / 2, beta)
    estimate = estimate_elo(pairs)
    ahead = estimate.elo > 0
    evidence = evidence_of_lead(pairs if ahead else pairs[::-1], elo)
    verdict: Verdict | None = None
    if sum(pairs) >= MIN_PAIRS:
        if evidence >= upper:
            verdict = "stronger" if ahead else "weaker"
        elif evidence <= lower:
            verdict = "no difference"
    return Comparison(verdict, sum(pairs), estimate, evidence, lower, upper)


def evidence_of_lead(pairs: Sequence[int], elo: float) -> float:
    """The log-likelihood ratio of a lead of `elo` or more, against none."""
    level = log_likelihood(pairs, 0)
    ratios = [
        (log_likelihood(pairs, min(elo * multiple, MAX_ELO)) - level, weight)
        for multiple, weight in _ALTERNATIVES
    ]
    smallest_gap = ratios[0][0]
    if smallest_gap <= 0:
        # The mixture would count against the smallest gap, and so miss it too often.
        return smallest_gap
    peak = max(ratio for ratio, _ in ratios)
    mixture = sum(weight * math.exp(ratio - peak) for ratio, weight in ratios)
    return max(0.0, peak + math.log(mixture))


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


def log_likelihood(counts: Sequence[float], elo: float) -> float:
    """The log-likelihood of the counts, under the likeliest distribution of this strength."""
    scores = cell_scores(counts)
    if not abs(elo) <= MAX_ELO:
        raise ArenaError(f"A gap of {elo:g} Elo cannot be tested. Keep it within {MAX_ELO}.")
    if not any(counts):
        return 0.0
    filled = [count or _EMPTY_CELL for count in counts]
    total = sum(filled)
    seen = [count / total for count in filled]
    target = expected_score(elo)
    chances = _likeliest_with_zero_mean([score - target for score in scores], seen)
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
