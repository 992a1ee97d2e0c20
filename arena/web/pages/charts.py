"""Scales for the charts that the templates draw. Positions are percentages."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from arena.web.queries.bots import RatingPoint

_STEPS = (50, 100, 200, 250, 500, 1000, 2000, 5000)
_MOST_TICKS = 5


class Scale:
    """Maps ratings to positions along a chart's axis."""

    def __init__(self, values: Iterable[float]) -> None:
        known = list(values) or [0.0]
        margin = max(25.0, (max(known) - min(known)) * 0.06)
        self.low, self.high = min(known) - margin, max(known) + margin
        step = next((s for s in _STEPS if (self.high - self.low) / s <= _MOST_TICKS), _STEPS[-1])
        self.ticks = range(math.ceil(self.low / step) * step, math.floor(self.high) + 1, step)

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)


class Stretch(NamedTuple):
    """One version's part of a rating graph, as the points of SVG shapes."""

    version: str
    start: float
    width: float
    line: str
    band: str


def stretches(history: Sequence[RatingPoint], scale: Scale) -> list[Stretch]:
    """Split a rating's history into one shape for each version."""
    # Each point has an equal width: by the clock, a placement would be too quick to see.
    width, found = 100 / len(history), []
    for version, group in groupby(enumerate(history), key=lambda entry: entry[1].version):
        points = [((at + 0.5) * width, point) for at, point in group]
        start, end = points[0][0] - width / 2, points[-1][0] + width / 2
        points = [(start, points[0][1]), *points, (end, points[-1][1])]
        line = _path(((x, point.rating) for x, point in points), scale)
        edge = [(x, p.high) for x, p in points] + [(x, p.low) for x, p in reversed(points)]
        found.append(Stretch(version, round(start, 2), end - start, line, _path(edge, scale)))
    return found


def _path(points: Iterable[tuple[float, float]], scale: Scale) -> str:
    return " ".join(f"{x:.2f},{100 - scale.at(y):.2f}" for x, y in points)
