"""Finds the chains and loops on a board."""

from __future__ import annotations

from bots.helpers import TYPE_CHECKING, Move, size_in_boxes, undrawn_sides

if TYPE_CHECKING:
    from bots.helpers import Squares

# For each unfinished box, by its index in Squares: its undrawn sides, and the box behind each.
Exits = dict[int, dict[int, int]]
OUTSIDE = -1


class Chain:
    """A run of boxes with two or three sides drawn, joined by their undrawn sides.

    `boxes` holds each box's top left dot and `lines` the undrawn sides, both from end to end.
    `is_open` means that the first box can be taken now, and the rest after it.
    """

    __slots__ = ("boxes", "is_loop", "is_open", "lines")

    def __init__(
        self, boxes: list[list[int]], lines: list[Move], is_loop: bool, is_open: bool
    ) -> None:
        self.boxes = boxes
        self.lines = lines
        self.is_loop = is_loop
        self.is_open = is_open

    def __len__(self) -> int:
        return len(self.boxes)

    def __repr__(self) -> str:
        return f"Chain(boxes={self.boxes}, is_loop={self.is_loop}, is_open={self.is_open})"


def find_chains(squares: Squares) -> list[Chain]:
    """Every chain and loop, shortest first. A box with fewer than two sides is in none."""
    exits = {box: ways for box, ways in find_exits(squares).items() if len(ways) <= 2}
    # Boxes on offer come first, then other ends, so that only a loop is entered midway.
    on_offer = [box for box, ways in exits.items() if len(ways) == 1]
    ends = [box for box, ways in exits.items() if not all(b in exits for b in ways.values())]
    chains = [_walk(box, exits, squares) for box in (*on_offer, *ends, *exits) if box in exits]
    return sorted(chains, key=len)


def find_exits(squares: Squares) -> Exits:
    columns, rows = size_in_boxes(squares)
    exits = {}
    for box, square in enumerate(squares):
        if sides := undrawn_sides(square):
            x, y = divmod(box, rows)
            across = (box - 1, box - rows, box + rows, box + 1)
            on_edge = (y == 0, x == 0, x == columns - 1, y == rows - 1)
            exits[box] = {side: OUTSIDE if on_edge[side] else across[side] for side in sides}
    return exits


def _walk(start: int, exits: Exits, squares: Squares) -> Chain:
    """Follow a chain from one end to the other, removing its boxes from `exits`."""
    is_open = len(exits[start]) == 1
    outward = [side for side, box in exits[start].items() if box not in exits]
    is_loop = not is_open and not outward
    boxes, lines = [], []
    entry = None if is_open else (outward or list(exits[start]))[0]
    if entry is not None and not is_loop:
        lines.append(squares[start][0][entry][:2])
    box = start
    while box in exits:
        sides, ways = squares[box][0], exits.pop(box)
        boxes.append(list(sides[0][0]))
        onward = [side for side in ways if side != entry]
        if not onward:
            break
        lines.append(sides[onward[0]][:2])
        box, entry = ways[onward[0]], 3 - onward[0]
    return Chain(boxes, lines, is_loop, is_open)
