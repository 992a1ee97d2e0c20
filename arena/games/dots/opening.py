"""Random openings of safe lines: lines that give no box a third side."""

import random
from collections import deque

from arena.games.dots.board import Board


def safe_lines(board: Board, wanted: int, rng: random.Random) -> list[int]:
    """`wanted` random safe lines, or as many as the board can hold if that is fewer."""
    order = list(range(len(board.lines)))
    rng.shuffle(order)
    packing = _Packing(board, order)
    for line in order:
        if len(packing.drawn) < wanted and all(map(packing.has_room, packing.ends[line])):
            packing.flip(line)
    while len(packing.drawn) < wanted and packing.make_room():
        pass
    return [line for line in order if line in packing.drawn]


class _Packing:
    """Lines as edges between boxes coloured like a chessboard, at most two to a box.

    Random lines can block each other early. As in any bipartite matching, flipping an
    alternating path then fits one more, until the board is truly full.
    """

    def __init__(self, board: Board, order: list[int]) -> None:
        self.drawn: set[int] = set()
        self.ends: dict[int, tuple[int, int]] = {}  # the black end, then the white one
        self._lines_at: dict[int, list[int]] = {}
        for line in order:
            # A border line's far end is a box of its own, outside the board.
            near, far, *_ = [box for box, _ in board.beside[line]] + [-1 - line]
            self.ends[line] = (near, far) if sum(board.boxes[near]) % 2 else (far, near)
            for end in (near, far):
                self._lines_at.setdefault(end, []).append(line)
        self._sides = dict.fromkeys(self._lines_at, 0)

    def has_room(self, box: int) -> bool:
        return self._sides[box] < 2

    def flip(self, line: int) -> None:
        self.drawn ^= {line}
        for end in self.ends[line]:
            self._sides[end] += 1 if line in self.drawn else -1

    def make_room(self) -> bool:
        paths: dict[int, list[int]] = {
            black: [] for black, _ in self.ends.values() if self.has_room(black)
        }
        queue = deque(paths)
        while queue:
            box = queue.popleft()
            for line in self._lines_at[box]:
                black, white = self.ends[line]
                start, end = (white, black) if line in self.drawn else (black, white)
                if start != box or end in paths:
                    continue
                paths[end] = [*paths[box], line]
                if end == white and self.has_room(white):
                    for step in paths[end]:
                        self.flip(step)
                    return True
                queue.append(end)
        return False
