"""Dots and Boxes for a person at a keyboard."""

from typing import Any

from arena.common.errors import InvalidMove
from arena.common.text import quote
from arena.games.base import Guide, Reply, split_typed
from arena.games.dots.board import NOBODY
from arena.games.dots.moves import why_no_line
from arena.games.dots.state import DotsState

_STEPS = {
    **dict.fromkeys(("right", "r", "across", "a", "horizontal", "h"), (1, 0)),
    **dict.fromkeys(("down", "d", "vertical", "v"), (0, 1)),
    **dict.fromkeys(("left", "l"), (-1, 0)),
    **dict.fromkeys(("up", "u"), (0, -1)),
}
_EXAMPLES = "Type two, like 0 0 1 0, or one and a direction, like 0 0 right."


class DotsGuide(Guide[DotsState]):
    """Reads the line that a person types, as two dots or as a dot and a direction."""

    opponent = "safe-move"
    help = (
        "Draw a line between two neighbouring dots. Close a box to score and go again.",
        "A dot is X Y: its number along the top, then its number down the side.",
        "Type two dots, like 0 0 1 0, or a dot and right, down, left or up, like 0 0 r.",
    )

    def read(self, line: str) -> Reply:
        x1, y1, x2, y2 = self._coordinates(line)
        start, end = sorted([(x1, y1), (x2, y2)])
        number, move = self.state.board.line_number.get((start, end)), [[x1, y1], [x2, y2]]
        if number is None:
            reason = why_no_line(self.state.board, start, end)
        elif self.state.line_owners[number] != NOBODY:
            reason = "but that line is already drawn."
        else:
            return Reply(move)
        raise InvalidMove(f"You chose {_in_words(move)}, {reason}")

    def tell(self, move: Any) -> str:
        return f"draws {_in_words(move)}{self.state.gain_in_words('takes')}"

    def _coordinates(self, line: str) -> list[int]:
        numbers, words = split_typed(line)
        words = [word.lower() for word in words if word.lower() != "to"]
        is_small = max(self.state.board.columns, self.state.board.rows) <= 10
        if is_small and len(numbers) < (2 if words else 3) and min(numbers, default=0) >= 0:
            # With one digit to each coordinate, 0010 and 00r need no spaces.
            numbers = split_typed(" ".join(filter(str.isdigit, line))).numbers
        match numbers, words:
            case [_, _, _, _], []:
                return numbers
            case [x, y], [direction] if direction in _STEPS:
                return [x, y, x + _STEPS[direction][0], y + _STEPS[direction][1]]
            case [_, _], [direction]:
                raise InvalidMove(f"{quote(direction)} is not right, down, left or up.")
            case [_, _], []:
                raise InvalidMove(f"That is only one dot. {_EXAMPLES}")
        raise InvalidMove(f"{quote(line)} is not a pair of dots. {_EXAMPLES}")


def _in_words(move: Any) -> str:
    (x1, y1), (x2, y2) = move
    return f"{x1} {y1} to {x2} {y2}"
