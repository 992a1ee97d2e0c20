"""The levels of `master`: its strategy on a clock that counts work, so that a seed repeats a game.

A low level errs as a beginner does. It draws safe lines without a plan until few are left, and by
then the fight for the long chains may be lost. It does not give boxes away by chance.
"""

from functools import cache
from typing import NamedTuple

from arena.solver.engine import Engine
from arena.solver.player import MOST_SAFE_LINES, Strategy
from arena.solver.position import Position

_TABLE_MEGABYTES = 4
_NODES_A_SECOND = 3_000_000
"""About what one core does. The strategy plans in seconds."""
_NODES_A_READING = 100
"""Stands for the work in Python between two readings of the clock, which counts no nodes."""
_NODES_BEFORE_A_SACRIFICE = 10_000
"""A second look. In a decided game a short search likes any line, and would seem to blunder."""


class Level(NamedTuple):
    """How much a level sees."""

    safe_lines: int
    """It looks ahead once there are no more than this."""
    nodes: int
    """Of a proof, in one move. A position that the network guesses counts as one for each link."""


# Spaced by scripts/benchmarks/levels.py. A change here needs new ratings in arena.games.dots.
LEVELS = {
    1: Level(8, 3_000),
    2: Level(12, 3_000),
    3: Level(17, 3_000),
    4: Level(25, 3_000),
    5: Level(35, 3_000),
    6: Level(MOST_SAFE_LINES, 3_000),
    7: Level(MOST_SAFE_LINES, 12_000),
    8: Level(MOST_SAFE_LINES, 150_000),
}


class LevelPlayer(Strategy):
    """A strategy whose line depends on the position and on the module `random` alone."""

    def __init__(self, level: Level) -> None:
        self.engine = Engine(_TABLE_MEGABYTES)
        self.engine.clock = self._work_in_seconds
        self._nodes, self._readings = level.nodes, 0
        super().__init__(self.engine, level.safe_lines)

    def choose(self, position: Position, lead: int, stop_at: float = 0) -> int:
        """A line for a mover `lead` boxes ahead. The real time, `stop_at`, has no say."""
        self.forget()
        self._readings = self.engine.prover.search["nodes"] = 0
        line = super().choose(position, lead, self._nodes / _NODES_A_SECOND)
        if position.offer.boxes or not position.safe_lines or position.is_safe(line):
            return line
        stop_at = self._work_in_seconds() + _NODES_BEFORE_A_SACRIFICE / _NODES_A_SECOND
        return super().choose(position, lead, stop_at)

    def _work_in_seconds(self) -> float:
        self._readings += 1
        return (self.engine.nodes + _NODES_A_READING * self._readings) / _NODES_A_SECOND


@cache
def level_player(number: int) -> LevelPlayer:
    """This process's one player of a level."""
    if number not in LEVELS:
        raise ValueError(f"the parameter level must be from 1 to {len(LEVELS)}, not {number}")
    return LevelPlayer(LEVELS[number])
