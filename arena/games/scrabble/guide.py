"""Scrabble for a person at a keyboard."""

from arena.common.errors import InvalidMove
from arena.games.base import Guide, Reply
from arena.games.scrabble.state import ScrabbleState
from arena.games.scrabble.tiles import LETTERS_WORTH
from arena.games.scrabble.typed import parse_typed

_HIGHER_VALUES = ", ".join(
    f"{tiles} {worth}" for worth, tiles in LETTERS_WORTH.items() if worth > 1
)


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
