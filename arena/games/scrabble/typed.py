"""A move as a person types it."""

from typing import Any

from arena.common.errors import InvalidMove
from arena.common.text import quote
from arena.games.typed import split_typed

_FORMS = "Type WORD X Y across, WORD X Y down, pass or dump."
_DIRECTIONS = {
    **dict.fromkeys(("across", "a", "h", "horizontal", "right", "r"), "across"),
    **dict.fromkeys(("down", "d", "v", "vertical"), "down"),
}


def parse_typed(line: str) -> dict[str, Any]:
    """The move that a line means. PASS alone is a pass; with a square after it, it is a word."""
    numbers, words = split_typed(line)
    match numbers, [word.upper() for word in words]:
        case [], ["PASS" | "DUMP" as action]:
            return {"action": action.lower()}
        case [], ["EXCHANGE" | "SWAP", *tiles] if tiles:
            return {"action": "exchange", "tiles": "".join(tiles)}
        case [_, _], [_, _]:
            is_word_first = line.lstrip().startswith(words[0])
            return _play(numbers, *(words if is_word_first else reversed(words)))
        case [_, _], [_]:
            raise InvalidMove(f"That needs both a word and a direction. {_FORMS}")
        case [], [_, *_]:
            raise InvalidMove(f"A word needs the square of its first letter. {_FORMS}")
    raise InvalidMove(f"{quote(line.strip())} is not a move. {_FORMS}")


def _play(start: list[int], word: str, direction: str) -> dict[str, Any]:
    if direction.lower() not in _DIRECTIONS and word.lower() in _DIRECTIONS:
        word, direction = direction, word
    if direction.lower() not in _DIRECTIONS:
        raise InvalidMove(f"{quote(direction)} is not a direction. {_FORMS}")
    if "?" in word:
        raise InvalidMove("Spell the word out: a blank stands in for any letter that you lack.")
    return {
        "action": "play",
        "word": word.upper() if word.istitle() else word,  # nobody who types Cat means two blanks
        "start": start,
        "direction": _DIRECTIONS[direction.lower()],
    }
