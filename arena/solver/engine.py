"""Exact answers about positions. A value is the mover's margin over the boxes still open."""

import math
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numba
import numpy as np

from arena.solver.compiled import compiled_prove, install_weights, trained_weights
from arena.solver.kernel.jit import Array, aligned_zeros
from arena.solver.kernel.proof import FRAME, MAX_PROOF_LINKS, SEARCH
from arena.solver.kernel.table import CLAIMS, MAX_MEGABYTES, new_table
from arena.solver.position import Position

TABLE_MEGABYTES = 64
_MEGABYTES_A_SECOND = 64
_FEW_LINES = 24
_MOST_THREADS = 8
_ADVANCES_ALONE = 3
"""Most questions are answered sooner than a thread could be started."""
_NODES_BETWEEN_PAUSES = 1500


class Prover:
    """Answers whether the value of a position with nothing on offer is at least a target."""

    def __init__(self, table: Array) -> None:
        self._prove = compiled_prove()
        self.frames = np.zeros(MAX_PROOF_LINKS + 2, FRAME)
        self.search = aligned_zeros(1, SEARCH)[0]
        install_weights(trained_weights(), self.search)
        self.workspace = self.frames, table, self.search
        """The arguments with which each of the kernel's searches starts."""

    def ask(self, position: Position, target: int) -> bool:
        """Take up a new question; whether the table alone answers it."""
        self._question = position.graph, position.boxes, target
        return self._prove(*self.workspace, *self._question, 0)

    def advance(self) -> bool:
        """Search for about a millisecond; whether the question is answered."""
        return self._prove(*self.workspace, *self._question, _NODES_BETWEEN_PAUSES)

    def help_with(self, position: Position, target: int, stop: Event) -> None:
        """Work on another thread's question, until it is answered or `stop` is set."""
        is_answered = self.ask(position, target)
        while not (is_answered or stop.is_set()):
            is_answered = self.advance()

    @property
    def bounds(self) -> tuple[int, int]:
        return int(self.frames[0]["lower"]), int(self.frames[0]["upper"])


class OutOfReach(Exception):
    """The time ran out before the answer was proven."""


class Engine:
    """The exact solver, which proves the values of positions against a clock.

    One table, which every question adds to. It takes one question at a time, and shares a hard
    one among its `threads`.
    """

    def __init__(self, megabytes: int = TABLE_MEGABYTES, threads: int = 1) -> None:
        self.table = new_table(megabytes)
        self._provers = [Prover(self.table) for _ in range(min(threads, _MOST_THREADS))]
        self.prover = self._provers[0]
        for each in self._provers:
            each.search["has_helpers"] = threads > 1
        self.clock: Callable[[], float] = time.perf_counter
        self.stop_at = math.inf
        """When to give up with OutOfReach, on that clock."""

    @classmethod
    def sized_for(cls, position: Position, seconds: float) -> "Engine":
        """Make an engine with no more table than it can fill: fresh memory is slow to touch.

        It has a thread for each core, or as many as NUMBA_NUM_THREADS says.
        """
        if len(position.open_lines) <= _FEW_LINES:
            return cls(1)
        megabytes = 1 + int(min(seconds * _MEGABYTES_A_SECOND, MAX_MEGABYTES))
        return cls(megabytes, numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]

    @property
    def nodes(self) -> int:
        return sum(int(each.search["nodes"]) for each in self._provers)

    def forget(self) -> None:
        """Drop all that earlier questions have taught, so that the next search repeats exactly."""
        self.table.fill(0)
        for each in self._provers:
            each.search["history"].fill(0)

    def value(self, position: Position, guess: int = 0, at_least: int | None = None) -> int:
        lower, upper = -position.boxes if at_least is None else at_least, position.boxes
        while lower < upper:
            guess = min(max(guess, lower + 1), upper)
            found = self._bounds(position, guess)
            lower, upper = max(lower, found[0]), min(upper, found[1])
        return lower

    def best_line(self, position: Position, value: int) -> int:
        """A line that keeps the value of a position whose game is not over."""
        line = self.line_reaching(position, value, position.candidates)
        assert line is not None
        return line

    def line_value(self, position: Position, line: int, guess: int = 0) -> int:
        if taken := position.completes(line):
            return taken + self.value(position.after(line), guess - taken)
        return -self.value(position.after(line), -guess)

    def reaches(self, position: Position, target: int) -> bool:
        """Whether the position's value is at least `target`."""
        return self._bounds(position, target)[0] >= target

    def line_reaches(self, position: Position, line: int, target: int) -> bool:
        if taken := position.completes(line):
            return self.reaches(position.after(line), target - taken)
        return not self.reaches(position.after(line), 1 - target)

    def line_reaching(self, position: Position, target: int, lines: Iterable[int]) -> int | None:
        """One of `lines` that is worth at least `target`, if any is."""
        hopeful = self.unrefuted(position, target, lines)
        return next((line for line in hopeful if self.line_reaches(position, line, target)), None)

    def unrefuted(self, position: Position, target: int, lines: Iterable[int]) -> list[int]:
        """Without a search: a line known to reach `target`, or else all of those that might."""
        unknown = []
        for line in lines:
            self.mind_the_time()
            known = self._known_to_reach(position, line, target)
            if known:
                return [line]
            if known is None:
                unknown.append(line)
        return unknown

    def mind_the_time(self) -> None:
        if self.clock() > self.stop_at:
            raise OutOfReach

    def _known_to_reach(self, position: Position, line: int, target: int) -> bool | None:
        stop_at, self.stop_at = self.stop_at, -math.inf
        try:
            return self.line_reaches(position, line, target)
        except OutOfReach:
            return None
        finally:
            self.stop_at = stop_at

    def _bounds(self, position: Position, target: int) -> tuple[int, int]:
        """Bounds on the value that leave no doubt whether it is at least `target`.

        The mover takes all that is on offer and moves again, or double-deals if they can.
        """
        boxes, price = position.offer.boxes, position.offer.price
        lower, upper = self._settled_bounds(position.settled, target - boxes)
        if not price:
            return boxes + lower, boxes + upper
        kept = boxes - 2 * price
        if boxes + lower < target and kept - upper < target <= kept - lower:
            again = self._settled_bounds(position.settled, kept - target + 1)
            lower, upper = max(lower, again[0]), min(upper, again[1])
        return max(boxes + lower, kept - upper), max(boxes + upper, kept - lower)

    def _settled_bounds(self, position: Position, target: int) -> tuple[int, int]:
        if not -position.boxes < target <= position.boxes:
            return -position.boxes, position.boxes
        if len(position.graph) > MAX_PROOF_LINKS:
            raise OutOfReach
        is_answered, advances = self.prover.ask(position, target), 0
        while not is_answered:
            self.mind_the_time()
            if advances == _ADVANCES_ALONE and len(self._provers) > 1:
                self._finish_together(position, target)
                break
            is_answered, advances = self.prover.advance(), advances + 1
        return self.prover.bounds

    def _finish_together(self, position: Position, target: int) -> None:
        helpers, stop = self._provers[1:], Event()
        self.table[-CLAIMS:] = 0  # a search that was cut off leaves its claims behind
        with ThreadPoolExecutor(len(helpers)) as pool:
            try:
                for helper in helpers:
                    pool.submit(helper.help_with, position, target, stop)
                while not self.prover.advance():
                    self.mind_the_time()
            finally:
                stop.set()
