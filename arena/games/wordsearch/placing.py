"""Finding room for every word: backtracking, with restarts and a bound on the effort.

A set of cells is an integer with a bit for each, so a few shifts give every place where a word
fits. Each row has one spare bit, never set, which stops a word from wrapping round the edge.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arena.games.words.chance import Chance
from arena.games.wordsearch.puzzle import AXES, Cell, Place

_TRIES_PER_PLACE = 3  # before going back a word; more only repeats an early mistake


class _Grid(NamedTuple):
    free: int
    holding: dict[str, int]
    used_along: tuple[int, ...]
    """For each axis, the cells of the words along it: words cross, but never run together."""


class _Way(NamedTuple):
    axis: int
    letters: str
    """The word, or the word backwards."""


class Placements:
    """Ways to place the words. The same arguments give the same ones, however great the effort."""

    def __init__(self, words: Sequence[str], size: int, chance: Chance, *, overlap: bool) -> None:
        self._words = sorted(words, key=len, reverse=True)
        self._size = size
        self._chance = chance
        self._overlap = overlap
        self._steps = [dy * (size + 1) + dx for dx, dy in AXES]
        self._tries_left = 0
        self._packing = False

    def search(self, effort: int) -> Iterator[list[Place]]:
        """Yield placements, until about `effort` words have been put down."""
        cells = sum(((1 << self._size) - 1) << y * (self._size + 1) for y in range(self._size))
        per_attempt = 3 * len(self._words)
        for attempt in range(max(2, effort // per_attempt)):
            # Words that fall anywhere make the best puzzle; words that cross save room.
            self._packing = self._overlap and attempt % 4 > 0
            self._tries_left = per_attempt
            if (places := self._place_from(0, _Grid(cells, {}, (0,) * len(AXES)))) is not None:
                yield places

    def _place_from(self, index: int, grid: _Grid) -> list[Place] | None:
        if index == len(self._words):
            return []
        word = self._words[index]
        starts = {way: self._starts(way, grid) for way in _ways(word)}
        for _ in range(_TRIES_PER_PLACE):
            choices = self._best(starts)
            if not choices or not self._tries_left:
                break
            self._tries_left -= 1
            way, options = self._chance.choice(choices)
            start = _nth_bit(options, self._chance.below(options.bit_count()))
            starts[way] = [cells & ~(1 << start) for cells in starts[way]]
            if (rest := self._place_from(index + 1, self._with(way, start, grid))) is not None:
                return [self._as_place(word, way, start), *rest]
        return None

    def _starts(self, way: _Way, grid: _Grid) -> list[int]:
        """The cells from which a word fits, with at least no, one and two crossings."""
        step, fits, once, twice = self._steps[way.axis], -1, 0, 0
        crossable = ~grid.used_along[way.axis] if self._overlap else 0
        for index, letter in enumerate(way.letters):
            crossings = (grid.holding.get(letter, 0) & crossable) >> index * step
            fits &= grid.free >> index * step | crossings
            if not fits:
                break
            twice |= once & crossings
            once |= crossings
        return [fits, fits & once, fits & twice]

    def _best(self, starts: dict[_Way, list[int]]) -> list[tuple[_Way, int]]:
        for crossings in (2, 1, 0) if self._packing else (0,):
            choices = [(way, cells[crossings]) for way, cells in starts.items() if cells[crossings]]
            if choices:
                return choices
        return []

    def _with(self, way: _Way, start: int, grid: _Grid) -> _Grid:
        holding, used, cells = grid.holding.copy(), list(grid.used_along), 0
        for index, letter in enumerate(way.letters):
            cell = 1 << start + index * self._steps[way.axis]
            holding[letter] = holding.get(letter, 0) | cell
            cells |= cell
        used[way.axis] |= cells
        return _Grid(grid.free & ~cells, holding, tuple(used))

    def _as_place(self, word: str, way: _Way, start: int) -> Place:
        first = self._cell(start)
        last = self._cell(start + (len(word) - 1) * self._steps[way.axis])
        return Place(word, first, last) if way.letters == word else Place(word, last, first)

    def _cell(self, bit: int) -> Cell:
        y, x = divmod(bit, self._size + 1)
        return x, y


def in_rows(words: Sequence[str], size: int, chance: Chance) -> list[Place] | None:
    """Pack the words end to end in rows: a last resort for a grid that is all but full."""
    taken = dict.fromkeys(chance.shuffled(range(size)), 0)
    places = []
    for word in sorted(words, key=len, reverse=True):
        y = next((row for row in taken if taken[row] + len(word) <= size), None)
        if y is None:
            return None
        start, end = chance.shuffled([(taken[y], y), (taken[y] + len(word) - 1, y)])
        places.append(Place(word, start, end))
        taken[y] += len(word)
    return places


def _ways(word: str) -> list[_Way]:
    return [_Way(axis, letters) for axis in range(len(AXES)) for letters in (word, word[::-1])]


def _nth_bit(bits: int, number: int) -> int:
    """The position of a set bit, counting from the highest."""
    low, high = 0, bits.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        if (bits >> middle).bit_count() > number:
            low = middle
        else:
            high = middle
    return low
