"""The board: where tiles may go, which words they make and what those score."""

from collections.abc import Mapping, Sequence

from arena.common.errors import InvalidMove
from arena.games.scrabble.tiles import BOARD_VALUES, RACK_SIZE

Square = tuple[int, int]
Tiles = Mapping[Square, str]

SIZE = 15
CENTRE = (7, 7)
EMPTY = "."
ALL_SEVEN_BONUS = 50
DIRECTIONS = {"across": (1, 0), "down": (0, 1)}

# The top left quarter. d and t double and triple a letter; D and T, a word.
_QUARTER = (
    "T..d...T",
    ".D...t..",
    "..D...d.",
    "d..D...d",
    "....D...",
    ".t...t..",
    "..d...d.",
    "T..d...D",
)
PREMIUMS = tuple(row + row[-2::-1] for row in _QUARTER + _QUARTER[-2::-1])
LETTER_FACTORS = {"d": 2, "t": 3}
WORD_FACTORS = {"D": 2, "T": 3}


def on_board(square: Square) -> bool:
    return 0 <= square[0] < SIZE and 0 <= square[1] < SIZE


def rows_of(board: Tiles) -> list[str]:
    return ["".join(board.get((x, y), EMPTY) for x in range(SIZE)) for y in range(SIZE)]


def check_placement(board: Tiles, new: Tiles, *, start_on_centre: bool) -> None:
    """Raise InvalidMove, with a clause that says why, unless the new tiles may lie there."""
    for square in new:
        if not on_board(square):
            raise InvalidMove(f"{list(square)} is off the board: x and y run from 0 to {SIZE - 1}")
        if square in board:
            raise InvalidMove(f"{list(square)} already holds {board[square]}")
    (left, top), (right, bottom) = min(new), max(new)
    if len({x for x, _ in new}) > 1 and len({y for _, y in new}) > 1:
        raise InvalidMove("the tiles are not in one row or one column")
    for square in ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)):
        if square not in new and square not in board:
            raise InvalidMove(f"the tiles leave a gap at {list(square)}")
    if not board:
        _check_first_word(new, start_on_centre)
    elif not any(square in board for word in words_made(board, new) for square in word):
        raise InvalidMove("the tiles touch none of those on the board")


def _check_first_word(new: Tiles, start_on_centre: bool) -> None:
    if start_on_centre and min(new) != CENTRE:
        raise InvalidMove(f"the first word must start on the centre square, {list(CENTRE)}")
    if CENTRE not in new:
        raise InvalidMove(f"the first word must cover the centre square, {list(CENTRE)}")
    if len(new) < 2:
        raise InvalidMove("the first word needs at least two letters")


def words_made(board: Tiles, new: Tiles) -> list[dict[Square, str]]:
    """Every run of two or more letters through a new tile, longest first."""
    both = {**board, **new}
    words: list[dict[Square, str]] = []
    for dx, dy in DIRECTIONS.values():
        for x, y in new:
            while (x - dx, y - dy) in both:
                x, y = x - dx, y - dy
            word = {}
            while (x, y) in both:
                word[x, y] = both[x, y]
                x, y = x + dx, y + dy
            if len(word) > 1 and word not in words:
                words.append(word)
    return sorted(words, key=len, reverse=True)


def spelling(word: Tiles) -> str:
    return "".join(word.values())


def score_of(words: Sequence[Tiles], new: Tiles) -> int:
    score = ALL_SEVEN_BONUS if len(new) == RACK_SIZE else 0
    for word in words:
        points, factor = 0, 1
        for (x, y), letter in word.items():
            premium = PREMIUMS[y][x] if (x, y) in new else EMPTY
            points += BOARD_VALUES[letter] * LETTER_FACTORS.get(premium, 1)
            factor *= WORD_FACTORS.get(premium, 1)
        score += points * factor
    return score
