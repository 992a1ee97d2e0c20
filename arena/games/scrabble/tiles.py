"""The tiles, and the bag that they are drawn from."""

from arena.games.words.chance import Chance
from arena.games.words.lexicon import ALPHABET

BLANK = "?"
RACK_SIZE = 7

LETTERS_WORTH = {
    0: BLANK,
    1: "AEILNORSTU",
    2: "DG",
    3: "BCMP",
    4: "FHVWY",
    5: "K",
    8: "JX",
    10: "QZ",
}
_LETTERS_NUMBERING = {
    1: "JKQXZ",
    2: "BCFHMPVWY" + BLANK,
    3: "G",
    4: "DLSU",
    6: "NRT",
    8: "O",
    9: "AI",
    12: "E",
}
VALUES = dict(sorted((tile, value) for value, tiles in LETTERS_WORTH.items() for tile in tiles))
BOARD_VALUES = VALUES | dict.fromkeys(ALPHABET.lower(), 0)
"""On the board, a blank is the lower-case letter that it stands for."""
ALL_TILES = "".join(sorted("".join(tiles * count for count, tiles in _LETTERS_NUMBERING.items())))


def value_of(tiles: str) -> int:
    return sum(map(BOARD_VALUES.__getitem__, tiles))


def tile_for(letter: str) -> str:
    """The tile on a rack that becomes this letter on the board."""
    return BLANK if letter.islower() else letter


def without(rack: str, tiles: str) -> str:
    for tile in tiles:
        rack = rack.replace(tile, "", 1)
    return rack


class Bag:
    """The tiles that are still to be drawn, shuffled by the game's seed."""

    def __init__(self, seed: int) -> None:
        self._chance = Chance("scrabble", seed)
        self._tiles = "".join(self._chance.shuffled(ALL_TILES))

    def __len__(self) -> int:
        return len(self._tiles)

    def refill(self, rack: str) -> str:
        """The rack, filled as far as the bag allows. It is sorted, which hides the bag's order."""
        wanted = RACK_SIZE - len(rack)
        drawn, self._tiles = self._tiles[:wanted], self._tiles[wanted:]
        return "".join(sorted(rack + drawn))

    def take_back(self, tiles: str) -> None:
        self._tiles = "".join(self._chance.shuffled(self._tiles + tiles))
