"""A move's parts, out of whatever a bot sent. Each refusal is a clause that says what is wrong."""

import re
from collections import Counter
from typing import Any

from arena.common.errors import InvalidMove
from arena.common.text import quote
from arena.games.scrabble.board import DIRECTIONS, SIZE, Square, Tiles, on_board
from arena.games.scrabble.tiles import BLANK, RACK_SIZE, tile_for, without

ACTIONS = ("play", "pass", "dump", "exchange")
_EXAMPLES = (
    '{"action": "play", "word": "CAT", "start": [7, 7], "direction": "across"}, '
    '{"action": "pass"} or {"action": "dump"}'
)


def action_of(move: Any) -> str:
    """The action that a move names. It must name one, since PASS and DUMP are words too."""
    if not isinstance(move, dict) or move.get("action") not in ACTIONS:
        raise InvalidMove(f"a move is a dict with an action, like {_EXAMPLES}")
    action: str = move["action"]
    if action != "play" and "word" in move:
        raise InvalidMove(f'the action for laying a word is "play", not "{action}"')
    if action in ("pass", "dump") and "tiles" in move:
        raise InvalidMove(f'the action "{action}" takes no tiles')
    return action


def tiles_to_lay(move: dict[str, Any], board: Tiles, rack: str) -> dict[Square, str]:
    if ("word" in move) == ("tiles" in move):
        raise InvalidMove("a play needs either tiles, or a word with its start and direction")
    new = _spelt(move, board, rack) if "word" in move else _listed(move["tiles"])
    _check_held("".join(map(tile_for, new.values())), rack)
    return dict(sorted(new.items()))


def tiles_to_exchange(move: dict[str, Any], rack: str) -> str:
    tiles = move.get("tiles")
    if isinstance(tiles, list | tuple) and all(isinstance(tile, str) for tile in tiles):
        tiles = "".join(tiles)
    if not isinstance(tiles, str) or not re.fullmatch("[A-Za-z?]{1,7}", tiles):
        raise InvalidMove('an exchange needs one to seven tiles, like "tiles": "QVV"')
    _check_held(tiles.upper(), rack)
    return "".join(sorted(tiles.upper()))


def _listed(tiles: Any) -> dict[Square, str]:
    if not isinstance(tiles, list | tuple) or not 1 <= len(tiles) <= RACK_SIZE:
        raise InvalidMove("tiles must be a list of one to seven [x, y, letter]")
    new = {}
    for tile in tiles:
        match tile:
            case [x, y, str(letter)] if re.fullmatch("[A-Za-z]", letter):
                square = _square([x, y])
            case _:
                raise InvalidMove(
                    f"{quote(tile)} is not [x, y, letter]; a blank is its letter in lower case"
                )
        if square in new:
            raise InvalidMove(f"two tiles lie on {list(square)}")
        new[square] = letter
    return new


def _spelt(move: dict[str, Any], board: Tiles, rack: str) -> dict[Square, str]:
    """The new tiles of a whole word. Blanks go where it has lower case, or the rack falls short."""
    word, direction = move["word"], move.get("direction")
    if not isinstance(word, str) or not re.fullmatch(f"[A-Za-z]{{1,{SIZE}}}", word):
        raise InvalidMove(f"a word is up to {SIZE} of the letters A to Z")
    if direction not in tuple(DIRECTIONS):
        raise InvalidMove('the direction must be "across" or "down"')
    (x, y), (dx, dy) = _square(move.get("start")), DIRECTIONS[direction]
    new = {}
    for step, letter in enumerate(word.upper() if word.islower() else word):
        square = (x + step * dx, y + step * dy)
        if not on_board(square):
            raise InvalidMove(f"the word runs off the board at {list(square)}")
        if square not in board:
            new[square] = letter
        elif board[square].upper() != letter.upper():
            raise InvalidMove(f"{list(square)} holds {board[square].upper()}, not {letter}")
    if not new:
        raise InvalidMove("that word is on the board already")
    return _with_blanks(new, rack)


def _with_blanks(new: dict[Square, str], rack: str) -> dict[Square, str]:
    rack = without(rack, "".join(BLANK for letter in new.values() if letter.islower()))
    for square, letter in new.items():
        if letter.isupper() and letter not in rack and BLANK in rack:
            new[square], letter = letter.lower(), BLANK
        rack = without(rack, letter)
    return new


def _square(square: Any) -> Square:
    match square:
        case [x, y] if type(x) is int and type(y) is int:
            return x, y
    raise InvalidMove(f"{quote(square)} is not a square [x, y] of whole numbers")


def _check_held(tiles: str, rack: str) -> None:
    if missing := "".join((Counter(tiles) - Counter(rack)).elements()):
        hint = " (a lower-case letter means a blank)" if BLANK in missing else ""
        raise InvalidMove(f"your rack, {rack}, lacks {missing}{hint}")
