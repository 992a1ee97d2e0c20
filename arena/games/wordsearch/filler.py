"""Random letters for the cells that no word uses, none of which spells a word again."""

import string
from collections.abc import Sequence

from arena.games.words.chance import Chance
from arena.games.wordsearch.puzzle import AXES, Cell, Place

_GREEK = "".join(map(chr, range(0x391, 0x3AA))).replace("\u03a2", "")
_CYRILLIC = "".join(map(chr, range(0x410, 0x430)))
_ALPHABETS = (string.ascii_uppercase, _GREEK, _CYRILLIC)
_LAST_RESORT = string.ascii_uppercase + string.digits


def fill(places: Sequence[Place], size: int, chance: Chance) -> list[str] | None:
    """Fill the cells around the words, and return the grid; None if some cell takes no letter."""
    words = [place.word for place in places]
    letters, guard = _letters_for(words), _Guard(words)
    cells = {cell: c for place in places for cell, c in zip(place.cells, place.word, strict=True)}
    for cell in ((x, y) for y in range(size) for x in range(size)):
        if cell not in cells:
            cells[cell] = chance.choice(letters)
            if guard.spells_a_word(cells, cell):
                for cells[cell] in [*chance.shuffled(letters), *_LAST_RESORT]:
                    if not guard.spells_a_word(cells, cell):
                        break
                else:
                    return None
    return ["".join(cells[x, y] for x in range(size)) for y in range(size)]


def _letters_for(words: Sequence[str]) -> str:
    """The words' alphabets and their own letters, so that an accent gives no word away."""
    used = set("".join(words))
    alphabets = [alphabet for alphabet in _ALPHABETS if used.intersection(alphabet)]
    return "".join(sorted(used.union(*alphabets)))


class _Guard:
    def __init__(self, words: Sequence[str]) -> None:
        self._words = {*words, *(word[::-1] for word in words)}
        self._pieces = {
            word[start:end]
            for word in self._words
            for start in range(len(word))
            for end in range(start + 1, len(word) + 1)
        }

    def spells_a_word(self, cells: dict[Cell, str], cell: Cell) -> bool:
        """Whether a word runs through the cell. A run grows only while it is part of some word."""
        x, y = cell
        for dx, dy in AXES:
            up_to_cell, back = cells[cell], 1
            while up_to_cell in self._pieces:
                run, ahead = up_to_cell, 1
                while run in self._pieces:
                    if run in self._words:
                        return True
                    run += cells.get((x + ahead * dx, y + ahead * dy), " ")
                    ahead += 1
                up_to_cell = cells.get((x - back * dx, y - back * dy), " ") + up_to_cell
                back += 1
        return False
