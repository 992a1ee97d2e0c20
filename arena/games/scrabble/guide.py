"""Scrabble for a person at a keyboard."""

from typing import Any

from arena.common.errors import InvalidMove
from arena.common.text import quote
from arena.games.base import Guide, Reply, split_typed
from arena.games.scrabble.state import ScrabbleState
from arena.games.scrabble.tiles import LETTERS_WORTH

_HIGHER_VALUES = ", ".join(
    f"{tiles} {worth}" for worth, tiles in LETTERS_WORTH.items() if worth > 1
)
_FORMS = "Type WORD X Y across, WORD X Y down, pass or dump."
_DIRECTIONS = {
    **dict.fromkeys(("across", "a", "h", "horizontal", "right", "r"), "across"),
    **dict.fromkeys(("down", "d", "v", "vertical"), "down"),
}


class ScrabbleGuide(Guide[ScrabbleState]):
    """Reads the play, pass or exchange that a person types."""

    opponent = "greedy"

    def __init__(self, state: ScrabbleState, seat: int) -> None:
        super().__init__(state, seat)
        first_word = "starts on" if state.rules.start_on_centre else "covers"
        exchange = "; exchange QVV swaps some" if state.rules.part_exchanges else ""
        self.help = (
            "Type the whole word, the square of its first letter, and across or down:",
            "CAT 7 7 across. A square is its number along the top, then down the side.",
            f"The first word {first_word} 7 7.",
            f"Tiles are worth 1, but {_HIGHER_VALUES}.",
            "A blank (?) stands in for a letter that you lack; CaT puts it on the A.",
            f"pass skips a turn; dump swaps all your tiles{exchange}.",
        )

    def read(self, line: str) -> Reply:
        move = parse_typed(line)
        if reason := self.state.why_not(move):
            raise InvalidMove(f"You cannot do that: {reason}.")
        return Reply(move)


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
