"""A board with some lines drawn, and the way from it to the graph that the kernel searches."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.common.errors import ArenaError
from arena.games.dots import Dots
from arena.games.dots.board import NOBODY, Board
from arena.solver.kernel.graphs import cost_of
from arena.solver.kernel.links import (
    BORDER,
    CHAIN_PRICE,
    FIRST_BOX,
    LOOP,
    LOOP_PRICE,
    make_link,
)

_MOST_LINES_TO_KEEP = 128
"""Freeing all the followers of a larger position at once takes long enough to miss a move."""


class Layout(Board):
    """A board whose boxes are also numbered as the nodes of a graph."""

    def __init__(self, columns: int, rows: int) -> None:
        super().__init__(columns, rows)
        self.nodes = [
            (FIRST_BOX + boxes[0][0], FIRST_BOX + boxes[1][0] if boxes[1:] else BORDER)
            for boxes in self.beside
        ]

    def across(self, line: int, box: int) -> int:
        """What lies on the other side of a line."""
        return sum(self.nodes[line]) - box


layout_of = lru_cache(maxsize=8)(Layout)


class Offer(NamedTuple):
    """What the mover can take before they must draw a line that takes nothing."""

    boxes: int
    lines: list[int]
    """The lines that take them all, in a possible order."""
    price: int
    """How many of them a double-deal would give up: 2, 4, or 0 if there is none."""
    held_back: tuple[int, ...]
    """The line that double-deals, then those that must stay open for it."""


@dataclass(frozen=True)
class Position:
    """A board with some of its lines drawn, as the solver sees it."""

    layout: Layout
    open_lines: frozenset[int]
    # A search asks many questions about the same line, and a graph is slow to build.
    _followers: dict[tuple[int, ...], "Position"] = field(
        default_factory=dict, compare=False, repr=False
    )

    @classmethod
    def empty(cls, columns: int, rows: int) -> "Position":
        """A board of `columns` by `rows` dots."""
        layout = layout_of(columns, rows)
        return cls(layout, frozenset(range(len(layout.lines))))

    @classmethod
    def from_gamestate(cls, gamestate: Mapping[str, Any]) -> "Position":
        try:
            layout = layout_of(*Dots().check_settings({"dots": gamestate["Dimensions"]})["dots"])
            lines = frozenset(
                layout.line_number[tuple(start), tuple(end)]
                for start, end, owner in gamestate["Grid"]
                if owner == NOBODY
            )
        except (LookupError, TypeError, ValueError):
            raise ArenaError(
                "That is no gamestate of Dots and Boxes. Give one with its Dimensions and Grid."
            ) from None
        return cls(layout, lines)

    def after(self, *lines: int) -> "Position":
        if lines in self._followers:
            return self._followers[lines]
        follower = Position(self.layout, self.open_lines.difference(lines))
        if len(self.open_lines) <= _MOST_LINES_TO_KEEP:
            self._followers[lines] = follower
        return follower

    @property
    def boxes(self) -> int:
        """How many boxes are still open."""
        return len(self.sides)

    def completes(self, line: int) -> int:
        """How many boxes a line would complete."""
        return sum(self.sides.get(box) == [line] for box in self.layout.nodes[line])

    def is_safe(self, line: int) -> bool:
        return line in self.safe_lines

    @cached_property
    def sides(self) -> dict[int, list[int]]:
        """The open sides of each box that has any."""
        sides: dict[int, list[int]] = {}
        for line in sorted(self.open_lines):
            for box in self.layout.nodes[line]:
                sides.setdefault(box, []).append(line)
        sides.pop(BORDER, None)
        return sides

    @cached_property
    def safe_lines(self) -> list[int]:
        crowded = {line for sides in self.sides.values() if len(sides) < 3 for line in sides}
        return sorted(self.open_lines - crowded)

    @cached_property
    def offer(self) -> Offer:
        taken_by = self._take_everything()
        lines = list(dict.fromkeys(taken_by.values()))
        price, held_back = next(self._double_deals(taken_by), (0, ()))
        return Offer(len(taken_by), lines, price, held_back)

    @property
    def settled(self) -> "Position":
        """The position once everything on offer is taken."""
        return self._after_taking if self.offer.lines else self

    @cached_property
    def _after_taking(self) -> "Position":
        return self.after(*self.offer.lines)

    @cached_property
    def candidates(self) -> list[int]:
        """A few lines among which is a best one, the most natural first."""
        offer = self.offer
        if not offer.boxes:
            cheapest_first = sorted(self.links, key=lambda each: cost_of(each[0]))
            return list(dict(cheapest_first).values())
        for line in offer.lines:
            if line not in offer.held_back and self.completes(line):
                return [line]
        return [offer.lines[0], offer.held_back[0]]

    @cached_property
    def graph(self) -> NDArray[np.int64]:
        """The links of a settled position, as the kernel takes them."""
        return np.array([link for link, _ in self.links], np.int64)

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        """Each link of a settled position, with the line that cuts it in its middle."""
        links = []
        seen: set[int] = set()
        for line in sorted(self.open_lines):
            if line not in seen:
                link, lines = self._link_through(line)
                seen.update(lines)
                links.append((link, lines[len(lines) // 2]))
        return links

    def _take_everything(self) -> dict[int, int]:
        """Each box on offer, in the order of taking, with the line that completes it."""
        ready = [box for box, sides in self.sides.items() if len(sides) == 1]
        taken_by: dict[int, int] = {}
        left: dict[int, list[int]] = {}
        while ready:
            box = ready.pop()
            if box in taken_by:
                continue
            line = taken_by[box] = left.get(box, self.sides[box])[0]
            beyond = self.layout.across(line, box)
            if beyond != BORDER:
                sides = left[beyond] = [
                    s for s in left.get(beyond, self.sides[beyond]) if s != line
                ]
                if not sides:
                    taken_by[beyond] = line
                elif len(sides) == 1:
                    ready.append(beyond)
        return taken_by

    def _double_deals(self, taken_by: dict[int, int]) -> Iterator[tuple[int, tuple[int, ...]]]:
        """The ways to decline the last boxes, cheapest first: price, and lines held back."""
        inner = [(box, line) for box, line in taken_by.items() if len(self.sides[box]) > 1]
        for box, line in inner:
            if self.layout.across(line, box) not in taken_by:
                yield CHAIN_PRICE, (line, self._another_side(box, line))
        for box, line in inner:
            beyond = self.layout.across(line, box)
            if beyond in taken_by and len(self.sides[beyond]) > 1:
                ends = self._another_side(box, line), self._another_side(beyond, line)
                yield LOOP_PRICE, (line, *ends)

    def _another_side(self, box: int, line: int) -> int:
        sides = self.sides[box]
        return sides[1] if sides[0] == line else sides[0]

    def _link_through(self, line: int) -> tuple[int, list[int]]:
        """The link that a line is part of, and all its lines from end to end."""
        one_way, other_way = self.layout.nodes[line]
        end, ahead = self._follow(line, one_way)
        if end == LOOP:
            return make_link(LOOP, LOOP, len(ahead) + 1), [line, *ahead]
        other_end, behind = self._follow(line, other_way)
        return make_link(end, other_end, len(ahead) + len(behind)), [*behind[::-1], line, *ahead]

    def _follow(self, start: int, box: int) -> tuple[int, list[int]]:
        """Walk from a line through two-sided boxes: the node reached, and the lines crossed."""
        line, crossed = start, list[int]()
        while box != BORDER and len(self.sides[box]) == 2:
            line = self._another_side(box, line)
            if line == start:
                return LOOP, crossed
            crossed.append(line)
            box = self.layout.across(line, box)
        return box, crossed
