"""Choosing a line against the clock: by proof where one is in reach, and else by estimate."""

import gc
import math
import os
import random
from contextlib import suppress
from functools import cache

import numpy as np

from arena.solver.book import BOOK_FILE, book_lines, read_book
from arena.solver.engine import Engine, OutOfReach
from arena.solver.estimator import Estimator
from arena.solver.kernel.graphs import price_of_control
from arena.solver.kernel.links import FIELD, LONGEST_SHORT
from arena.solver.kernel.proof import MAX_PROOF_LINKS
from arena.solver.nimstring import Nimstring
from arena.solver.position import Position

_TABLE_MEGABYTES = 32
MOST_SAFE_LINES = 64
"""With more, playouts cannot tell one from another."""
_MANY_LONG_LINKS = 24
_FIRST_PROOF_ENDS = 0.1
"""A share of the time. The tree search gets the rest, and leaves to a second proof what it can."""
_DOUBLINGS = {0: 0.72, 1: 0.64, 2: 0.64}
_DOUBLINGS_IF_LONG = 0.4
"""How often a link of so many boxes doubles the cost of a proof."""
_DOUBLINGS_IN_A_SECOND = 26


class Strategy:
    """How `master` shares a move's time among proofs, the tree search and Nimstring."""

    def __init__(self, engine: Engine, most_safe_lines: int = MOST_SAFE_LINES) -> None:
        """With more than `most_safe_lines`, it draws any of them without a search."""
        self._engine = engine
        self._most_safe_lines = most_safe_lines
        self._estimator = Estimator(engine)
        self._nimstring = Nimstring(engine.clock)
        self._choice = 0

    def forget(self) -> None:
        self._engine.forget()
        self._estimator.forget()
        self._nimstring = Nimstring(self._engine.clock)

    def choose(self, position: Position, lead: int, stop_at: float) -> int:
        """A line for a mover `lead` boxes ahead, by `stop_at` on the engine's clock."""
        if position.offer.boxes:
            return self._take_or_decline(position, lead, stop_at)
        safe = position.safe_lines
        if len(safe) > self._most_safe_lines:
            return random.choice(safe)
        lines = position.candidates
        self._choice = random.choice(safe) if safe else lines[0]
        if len(lines) > 1 and not self._seize_control(position, self._part_way(stop_at, 0.5)):
            self._think(position, lead, stop_at)
        return self._choice

    def _seize_control(self, position: Position, stop_at: float) -> bool:
        """Choose the cheapest line that is sure of control, where that settles the game."""
        with suppress(OutOfReach):
            if _control_decides(position):
                lines = self._nimstring.lines_to_control(position, stop_at)
                self._choice = next((x for x in position.candidates if x in lines), self._choice)
                return bool(lines)
        return False

    def _think(self, position: Position, lead: int, stop_at: float) -> None:
        start = self._engine.clock()
        seconds = stop_at - start
        if seconds <= 0:
            return
        chances: dict[int, float] = {}
        if any(link & FIELD <= LONGEST_SHORT for link, _ in position.links):
            first = _FIRST_PROOF_ENDS * seconds
            if _may_prove(position, first) and self._prove(position, lead, chances, start + first):
                return
            chances = self._estimator.estimate(position, lead, stop_at).lines
            self._choice = next(iter(chances), self._choice)
        if len(position.links) <= MAX_PROOF_LINKS:
            self._prove(position, lead, chances, stop_at)

    def _prove(self, position: Position, lead: int, chances: dict[int, float], stop: float) -> bool:
        """Improve the choice until it is proven best, or else the time is up."""
        engine, lines = self._engine, list(dict.fromkeys([*chances, *position.candidates]))
        engine.stop_at = stop
        with suppress(OutOfReach):
            if self._avoid_losing(position, lead, lines, chances):
                secured = -lead + (lead + position.boxes) % 2
                while (line := engine.line_reaching(position, secured + 2, lines)) is not None:
                    self._choice, secured = line, secured + 2
            else:
                self._lose_least(position, lead, lines)
            return True
        return False

    def _lose_least(self, position: Position, lead: int, lines: list[int]) -> None:
        """Of the best lines take the first, which did best in playouts: the opponent may err."""
        value = self._engine.value(position, -lead)
        for line in lines:
            self._engine.mind_the_time()
            if self._engine.line_reaches(position, line, value):
                self._choice = line
                return

    def _avoid_losing(
        self, position: Position, lead: int, lines: list[int], chances: dict[int, float]
    ) -> bool:
        """Whether some line is proven not to lose. It becomes the choice."""
        engine, favourite = self._engine, self._choice
        for line in engine.unrefuted(position, -lead, lines):
            # Should the time run out, an open question is better than a proven loss.
            is_plausible = line in chances and chances[line] >= chances[favourite] / 2
            self._choice = line if is_plausible else favourite
            if engine.line_reaches(position, line, -lead):
                self._choice = line
                return True
        self._choice = favourite
        return False

    def _take_or_decline(self, position: Position, lead: int, stop_at: float) -> int:
        if len(position.candidates) == 1:
            return position.candidates[0]
        take, decline = position.candidates
        offer, rest = position.offer, position.settled
        with suppress(OutOfReach):
            if _control_decides(rest):
                is_won = self._nimstring.mover_gets_control(rest, self._part_way(stop_at, 0.3))
                return take if is_won else decline
        self._engine.stop_at = self._part_way(stop_at, 0.6)
        with suppress(OutOfReach):
            return take if self._engine.reaches(rest, -offer.price) else decline
        estimate = self._estimator.estimate
        if_taken = estimate(rest, lead + offer.boxes, self._part_way(stop_at, 0.5)).chance
        if_declined = 1 - estimate(rest, offer.boxes - lead, stop_at).chance
        return take if if_taken > if_declined else decline

    def _part_way(self, stop_at: float, share: float) -> float:
        now = self._engine.clock()
        return now + share * (stop_at - now)


class FullStrength(Strategy):
    """The strategy against a real clock. It has the book, and remembers from move to move."""

    def __init__(self) -> None:
        # The arena sets this to the number of cores that it gives a bot.
        super().__init__(Engine(_TABLE_MEGABYTES, int(os.environ.get("NUMBA_NUM_THREADS", "1"))))
        self._book = read_book(BOOK_FILE)
        # The first touch of this memory is too slow for a move.
        self._estimator.nodes.view(np.int64).fill(0)
        self._estimator.edges.view(np.int64).fill(0)

    def choose(self, position: Position, lead: int, stop_at: float) -> int:
        if known := book_lines(position, self._book):
            return random.choice(known)
        offer = position.offer
        if offer.boxes and not offer.price and 1 < len(position.settled.links) <= MAX_PROOF_LINKS:
            # These boxes need no thought, so their time goes to the line that comes after them.
            super().choose(position.settled, lead + offer.boxes, stop_at)
        return super().choose(position, lead, stop_at)


def ready_player() -> FullStrength:
    """This process's one player at full strength, ready for a new game."""
    player = _only_player()
    player.forget()
    return player


@cache
def _only_player() -> FullStrength:
    player = FullStrength()
    # A full collection walks numba's many objects for tens of milliseconds: enough to miss a move.
    gc.collect()
    gc.freeze()
    return player


def _control_decides(position: Position) -> bool:
    """Whether the long links are too many to prove, and worth far more than keeping them costs."""
    prices = [(link & FIELD, price_of_control(link)) for link, _ in position.links]
    gains = [boxes - 2 * price for boxes, price in prices if price]
    return len(gains) > _MANY_LONG_LINKS and sum(gains) > len(gains)


def _may_prove(position: Position, seconds: float) -> bool:
    """Whether a proof has a fair chance, by a fit to the time that proofs have taken."""
    doublings = sum(_DOUBLINGS.get(link & FIELD, _DOUBLINGS_IF_LONG) for link, _ in position.links)
    return doublings < math.log2(seconds) + _DOUBLINGS_IN_A_SECOND
