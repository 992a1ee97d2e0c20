"""A grid of letters, and where words lie in it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

Cell = tuple[int, int]

DIRECTIONS = {
    (1, 0): "right",
    (0, 1): "down",
    (1, 1): "down and right",
    (-1, 1): "down and left",
    (-1, 0): "left",
    (0, -1): "up",
    (-1, -1): "up and left",
    (1, -1): "up and right",
}
AXES = tuple(DIRECTIONS)[:4]


class Place(NamedTuple):
    """Where a word lies in the grid."""

    word: str
    start: Cell
    end: Cell

    @property
    def step(self) -> Cell:
        (x1, y1), (x2, y2) = self.start, self.end
        return (x2 > x1) - (x2 < x1), (y2 > y1) - (y2 < y1)

    @property
    def cells(self) -> list[Cell]:
        (x, y), (dx, dy) = self.start, self.step
        return [(x + index * dx, y + index * dy) for index in range(len(self.word))]

    def is_right(self, grid: Sequence[str]) -> bool:
        cells, size = self.cells, len(grid)
        return (
            self.start != self.end
            and cells[-1:] == [self.end]
            and all(0 <= x < size and 0 <= y < size for x, y in cells)
            and "".join(grid[y][x] for x, y in cells) == self.word
        )

    def in_words(self) -> str:
        (x1, y1), (x2, y2) = self.start, self.end
        return f"{self.word}: {x1} {y1} to {x2} {y2}, {DIRECTIONS[self.step]}"

    def as_json(self) -> dict[str, Any]:
        return {"word": self.word, "start": list(self.start), "end": list(self.end)}


class Puzzle(NamedTuple):
    """A grid of letters, and the words hidden in it."""

    grid: list[str]
    key: list[Place]

    def as_json(self) -> dict[str, Any]:
        return {"grid": self.grid, "key": [place.as_json() for place in self.key]}


def places_of(word: str, grid: Sequence[str]) -> list[Place]:
    """Everywhere that the grid spells a word."""
    reach = len(word) - 1
    starts = [
        (x, y) for y, row in enumerate(grid) for x, first in enumerate(row) if first == word[0]
    ]
    places = (
        Place(word, (x, y), (x + reach * dx, y + reach * dy))
        for x, y in starts
        for dx, dy in DIRECTIONS
        if grid[(y + dy) % len(grid)][(x + dx) % len(grid)] == word[1]
    )
    return [place for place in places if place.is_right(grid)]
