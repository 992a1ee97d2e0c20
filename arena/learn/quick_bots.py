"""`random` and `greedy` on a `Position`, where building a gamestate would take most of the time.

Each makes the very move that the house bot makes from the same random numbers.
"""

from collections.abc import Callable
from random import Random

from arena.learn.position import Position

QuickBot = Callable[[Position, list[int], Random], int]
"""Chooses among the open lines, which it is given in the order of a gamestate's Grid."""


def _random(position: Position, lines: list[int], generator: Random) -> int:
    return generator.choice(lines)


def _greedy(position: Position, lines: list[int], generator: Random) -> int:
    open_sides, numbering = position.open_sides, position.numbering
    if 1 not in open_sides:
        return generator.choice(lines)
    captures: list[int] = []
    box = -1
    for _ in range(open_sides.count(1)):
        box = open_sides.index(1, box + 1)
        captures += filter(position.open_lines.__getitem__, numbering.sides_of[box])
    if len(captures) > 1:  # a line that completes two boxes is there twice
        captures.sort(key=lines.index)
        return max(captures, key=captures.count)
    return captures[0]


QUICK_BOTS: dict[str, QuickBot] = {"bots.random_move": _random, "bots.greedy": _greedy}
