"""Estimates of the winning chance, for positions that are too large to solve."""

import time

from arena.analysis.judgement import share_of
from arena.solver.engine import Engine
from arena.solver.estimator import Estimator
from arena.solver.position import Position

SUREST = 0.99
"""An estimate goes no nearer than this to a sure win or loss, which only a proof may claim."""


class ChanceEstimator:
    """The search's opinion of any position, whether or not boxes are on offer."""

    def __init__(self, engine: Engine) -> None:
        self._estimator = Estimator(engine)
        self._estimator.forget()

    def estimate(self, position: Position, lead: int, seconds: float) -> tuple[float, int]:
        """The expected share of the point for a mover `lead` boxes ahead, and its likely line."""
        offer, rest = position.offer, position.settled
        seconds /= 2 if offer.price else 1
        chance, line = self._settled(rest, lead + offer.boxes, seconds)
        if offer.boxes:
            line = position.candidates[0]
        if offer.price:
            declined = 1 - self._settled(rest, 2 * offer.price - offer.boxes - lead, seconds)[0]
            if declined > chance:
                chance, line = declined, position.candidates[-1]
        assert line is not None
        return as_estimate(chance), line

    def _settled(self, position: Position, lead: int, seconds: float) -> tuple[float, int | None]:
        cheapest = next(iter(position.candidates), None)
        if cheapest is None or abs(lead) > position.boxes:
            return share_of(lead), cheapest
        found = self._estimator.estimate(position, lead, time.perf_counter() + seconds)
        return found.chance, next(iter(found.lines), cheapest)


def as_estimate(chance: float) -> float:
    return round(min(max(chance, 1 - SUREST), SUREST), 3)
