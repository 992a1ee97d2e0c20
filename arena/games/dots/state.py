"""The rules of Dots and Boxes, and the gamestate that a bot sees."""

from typing import Any

import orjson

from arena.common.errors import InvalidMove
from arena.games.base import Drawing, Played, State
from arena.games.dots import drawing
from arena.games.dots.board import NOBODY, Board
from arena.games.dots.encoding import EncodedGamestate
from arena.games.dots.moves import SWAPPED, find_line, find_swapped_line, refusal

_TAKES = ("", " and {} a box", " and {} two boxes")


class DotsState(State):
    """One game of Dots and Boxes in progress."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.mover = 0
        self.scores = [0, 0]
        self.line_owners = [NOBODY] * len(board.lines)
        self.box_owners = [NOBODY] * len(board.boxes)
        self.drawn: list[int] = []
        self._open_sides = [4] * len(board.boxes)
        self._gamestates: dict[int, EncodedGamestate] = {}

    def play(self, move: Any) -> Played:
        line = find_line(self.board, move)
        seat = self.mover
        if seat is None or self.line_owners[line] != NOBODY:
            raise refusal(move, "but that line is already drawn.")
        self.line_owners[line] = seat
        self.drawn.append(line)
        self.mover = 1 - seat
        for box, _ in self.board.beside[line]:
            self._open_sides[box] -= 1
            if not self._open_sides[box]:
                self.box_owners[box] = seat
                self.scores[seat] += 1
                self.mover = seat
        if len(self.drawn) == len(self.line_owners):
            self.mover = None
        for gamestate in self._gamestates.values():
            gamestate.update(line)
        return Played(self.board.as_move(line))

    def hint(self, move: Any) -> str | None:
        try:
            line = find_swapped_line(self.board, move)
        except InvalidMove:
            return None
        return SWAPPED if self.line_owners[line] == NOBODY else None

    def gamestate(self, seat: int) -> dict[str, Any]:
        keys: dict[str, Any] = orjson.loads(orjson.dumps(self.gamestate_to_encode(seat)))
        return keys

    def gamestate_to_encode(self, seat: int) -> dict[str, Any]:
        if seat not in self._gamestates:
            gamestate = EncodedGamestate(self.board, seat, self.line_owners, self.box_owners)
            for line in self.drawn:
                gamestate.update(line)
            self._gamestates[seat] = gamestate
        return self._gamestates[seat].as_dict()

    def view(self) -> dict[str, Any]:
        return {
            "dots": [self.board.columns, self.board.rows],
            "lines": self.line_owners.copy(),
            "boxes": self.box_owners.copy(),
            "last": self._last_line,
        }

    def draw(self) -> Drawing:
        return drawing.as_text(self.board, self.line_owners, self.box_owners, self._last_line)

    def svg(self) -> str:
        return drawing.as_svg(self.board, self.line_owners, self.box_owners, self._last_line)

    def tell(self, move: Any) -> str:
        (x1, y1), (x2, y2) = move
        # In the past tense, which follows "You" as well as a name.
        return f"drew {x1},{y1}-{x2},{y2}{self.gain_in_words('took')}"

    def gain_in_words(self, verb: str) -> str:
        return _TAKES[len(self._boxes_just_taken())].format(verb)

    def last_change(self) -> dict[str, Any] | None:
        """The line, the boxes that it took, and the open sides near it that now link a chain."""
        if (line := self._last_line) is None:
            return None
        sides = (side for box, _ in self.board.beside[line] for side in self.board.sides_of[box])
        links = list(filter(self._is_link, sides))
        return {"line": line, "boxes": self._boxes_just_taken(), "links": links}

    def _boxes_just_taken(self) -> list[int]:
        return [box for box, _ in self.board.beside[self.drawn[-1]] if not self._open_sides[box]]

    def _is_link(self, line: int) -> bool:
        """Whether it lies open between two boxes that each have two or three sides drawn."""
        in_chain = [self._open_sides[box] <= 2 for box, _ in self.board.beside[line]]
        return self.line_owners[line] == NOBODY and in_chain == [True, True]

    @property
    def _last_line(self) -> int | None:
        return self.drawn[-1] if self.drawn else None
