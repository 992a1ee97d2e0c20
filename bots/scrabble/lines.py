"""What each row and column of the board offers: its anchors and its cross-checks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arena.games.scrabble.board import CENTRE, EMPTY, PREMIUMS, SIZE
from arena.games.scrabble.tiles import RACK_SIZE, value_of
from arena.games.words.lexicon import ALPHABET, END, Lexicon


@dataclass
class Line:
    """A row, or a column read downwards. One more square, where nothing fits, follows the edge."""

    number: int
    is_down: bool
    tiles: str
    letters: str
    """The tiles with their blanks in upper case too."""
    fits: list[str]
    """The cross-checks: for each square, the letters that make a word with the tiles beside it."""
    cross_values: list[int | None]
    """The value of those tiles; None where there are none."""
    anchors: dict[int, int]
    """The empty squares beside a tile, each with the number of new tiles that may lead up to it.

    Every play covers an anchor. No tile is laid on an earlier one, so each play is found once.
    """

    @property
    def premiums(self) -> str:
        return PREMIUMS[self.number]  # the same down as across

    def square(self, place: int) -> tuple[int, int]:
        return (self.number, place) if self.is_down else (place, self.number)


def lines_of(rows: Sequence[str], words: Lexicon, start_on_centre: bool) -> Iterator[Line]:
    """The rows and columns in which a word could be played."""
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    is_first_word = not "".join(rows).strip(EMPTY)
    for number in range(SIZE):
        for is_down, along, crossing in ((False, rows, columns), (True, columns, rows)):
            tiles = along[number] + EMPTY
            fits, values = _cross_checks(crossing, number, words)
            anchors = _anchors(tiles, values)
            if is_first_word and number == CENTRE[0]:
                anchors = {CENTRE[0]: 0 if start_on_centre else RACK_SIZE - 1}
            if anchors:
                yield Line(number, is_down, tiles, tiles.upper(), fits, values, anchors)


def _cross_checks(
    crossing: Sequence[str], place: int, words: Lexicon
) -> tuple[list[str], list[int | None]]:
    fits, values = [ALPHABET] * SIZE + [""], list[int | None]([None] * SIZE)
    for number, line in enumerate(crossing):
        before, behind = line[:place].rpartition(EMPTY)[2], line[place + 1 :].partition(EMPTY)[0]
        if line[place] == EMPTY and (before or behind):
            values[number] = value_of(before + behind)
            before, behind = before.upper(), behind.upper()
            candidates = words.after[before].lstrip(END)
            fits[number] = "".join(c for c in candidates if before + c + behind in words)
    return fits, values


def _anchors(tiles: str, cross_values: list[int | None]) -> dict[int, int]:
    anchors, free = {}, 0
    for place in range(SIZE):
        if tiles[place] != EMPTY:
            free = 0
        elif cross_values[place] is not None or tiles[place - 1] + tiles[place + 1] != EMPTY * 2:
            anchors[place], free = min(free, RACK_SIZE - 1), 0
        else:
            free += 1
    return anchors
