"""The dice, and a board of their faces: shaken or typed."""

import math
import re
from dataclasses import dataclass
from functools import cache

from arena.common.errors import ArenaError
from arena.common.text import count, quote
from arena.games.words.chance import Chance

Path = tuple[int, ...]
"""Cells, numbered row by row from the top left."""

# Q stands for the Qu face. The large set is the small one and nine dice of common letters.
_SIXTEEN = (
    "SRELAC DPACEM QBAOJM DUTOKN OMHRSA EIFEHY BRIFOX RLUWIG "
    "NSOWED YLIBAT TNIGEV TACITO PSUTEL EPISHN YKULEG NZEVAD"
)
_NINE_MORE = "AAEERS AEINST EEIRST AEOLNT EIONRS AEDHRT EOCLST AIMNRS EOUDNT"
DICE = {4: _SIXTEEN.split(), 5: f"{_SIXTEEN} {_NINE_MORE}".split()}
SIZES = (3, 4, 5)
_LONGEST_SEARCH = 20_000  # cells tried for one word; only a board of one repeated letter nears it


@dataclass(frozen=True)
class Board:
    """A square of Boggle dice, as the faces that they show."""

    letters: str
    """One upper-case letter a cell, row by row; Q is the Qu face."""

    @property
    def size(self) -> int:
        return math.isqrt(len(self.letters))

    @property
    def faces(self) -> list[str]:
        return ["QU" if letter == "Q" else letter for letter in self.letters]

    @property
    def rows(self) -> list[list[str]]:
        faces, size = self.faces, self.size
        return [faces[start : start + size] for start in range(0, len(faces), size)]

    @property
    def vowels(self) -> int:
        """The cells that show A, E, I, O or U. Qu is not one of them."""
        return sum(letter in "AEIOU" for letter in self.letters)

    def path_of(self, word: str) -> Path | None:
        """Neighbouring cells, none twice, that spell an upper-case word."""
        faces, around = self.faces, neighbours(self.size)
        stack: list[tuple[Path, str]] = [((), word)]
        for _ in range(_LONGEST_SEARCH):
            if not stack:
                break
            path, rest = stack.pop()
            if not rest:
                return path or None
            for cell in reversed(around[path[-1]] if path else range(len(faces))):
                if rest.startswith(faces[cell]) and cell not in path:
                    stack.append(((*path, cell), rest[len(faces[cell]) :]))
        return None


@cache
def neighbours(size: int) -> list[list[int]]:
    cells = [(x, y) for y in range(size) for x in range(size)]
    return [
        [other for other, (a, b) in enumerate(cells) if max(abs(a - x), abs(b - y)) == 1]
        for x, y in cells
    ]


def shake(size: int, seed: int) -> Board:
    chance = Chance("boggle", seed)
    return Board("".join(chance.choice(die) for die in chance.shuffled(DICE[size])))


def parse_board(text: str) -> Board:
    """A board from its letters, in any case, with or without spaces, commas and slashes."""
    letters = re.sub(r"[\s,/|()-]", "", text)
    if stray := re.search("[^A-Za-z]", letters):
        raise ArenaError(
            f"The board {quote(text)} holds {quote(stray[0])}. Use only the letters A to Z."
        )
    # Q and U are two cells, unless only reading them as the one face gives a square.
    for reading in (letters, letters.replace("Qu", "Q"), letters.upper().replace("QU", "Q")):
        if len(reading) in [size * size for size in SIZES]:
            return Board(reading.upper())
    raise ArenaError(
        f"The board {quote(text)} has {count(len(letters), 'letter')}. "
        "Give 9, 16 or 25, row by row, with q for the Qu face."
    )
