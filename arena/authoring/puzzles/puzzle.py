"""One puzzle, as a line of a set's file has it."""

from functools import cached_property
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field

from arena.common.errors import ArenaError
from arena.games.base import State
from arena.games.dots import Dots

Theme = Literal["capture", "double-deal", "sacrifice", "control"]
THEMES: tuple[Theme, ...] = get_args(Theme)
DEPTHS = {"shallow": 0, "medium": 15, "deep": 23}
"""The fewest lines that are left to draw in a puzzle of each depth."""
GAME = Dots()


def depth_of(lines_left: int) -> str:
    return [name for name, least in DEPTHS.items() if lines_left >= least][-1]


class Puzzle(BaseModel):
    """A position, and the lines that are right in it. Lines are written like `0,0-1,0`."""

    model_config = ConfigDict(extra="forbid")

    theme: Theme
    boxes: str = "5x5"
    moves: str
    """The moves that led to the position."""
    right: str
    """Every line that solves it, the best first."""
    margins: dict[str, int] = {}
    """The mover's final margin after each legal line, under perfect play."""
    number: int = Field(0, exclude=True)
    """Its place in its set, from 1."""

    @cached_property
    def board(self) -> dict[str, Any]:
        return GAME.settings_from_options({"boxes": self.boxes})

    @property
    def state(self) -> State:
        return GAME.state_after(self.board, 0, GAME.read_moves(self.moves))

    @property
    def at(self) -> int:
        """How many moves have been played."""
        return len(self.moves.split())

    @property
    def lines_left(self) -> int:
        columns, rows = self.board["dots"]
        return int(2 * columns * rows - columns - rows - self.at)

    @property
    def depth(self) -> str:
        return depth_of(self.lines_left)

    @property
    def best(self) -> str:
        return self.right.split()[0]

    def accepts(self, move: Any) -> bool:
        return GAME.write_moves([GAME.spelled_out(self.board, move)[:2]]) in self.right.split()

    def tidied(self, number: int) -> Self:
        """Return it numbered, with its lines written in the one way. An illegal one is refused."""
        moves, right = GAME.read_moves(self.moves), GAME.read_moves(self.right)
        before = GAME.state_after(self.board, 0, moves)
        legal = {
            GAME.write_moves([entry[:2]]) for entry in before.gamestate(0)["Grid"] if entry[2] < 0
        }
        margins = {GAME.write_moves(GAME.read_moves(k)): v for k, v in self.margins.items()}
        if not right:
            raise ArenaError("right names no line, so nothing would solve it.")
        for line in (*GAME.write_moves(right).split(), *margins):
            if line not in legal:
                raise ArenaError(f"{line} is no line that is left to draw after its moves.")
        written = {"moves": GAME.write_moves(moves), "right": GAME.write_moves(right)}
        return self.model_copy(update={**written, "margins": margins, "number": number})
