"""Which of two bots is stronger? One sequential test in each direction, over pairs of games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from arena.common.errors import ArenaError
from arena.ratings.elo import EloEstimate, estimate_elo
from arena.ratings.sprt import MAX_ELO, llr_bounds, log_likelihood

Verdict = Literal["stronger", "weaker", "no difference"]

MIN_PAIRS = 6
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
    evidence = _evidence_of_lead(pairs if ahead else pairs[::-1], elo)
    verdict: Verdict | None = None
    if sum(pairs) >= MIN_PAIRS:
        if evidence >= upper:
            verdict = "stronger" if ahead else "weaker"
        elif evidence <= lower:
            verdict = "no difference"
    return Comparison(verdict, sum(pairs), estimate, evidence, lower, upper)


def _evidence_of_lead(pairs: Sequence[int], elo: float) -> float:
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
