"""What an analysis says. `model_dump(mode="json")` gives the form that `--json` prints."""

from typing import Literal, get_args

from pydantic import BaseModel

Kind = Literal["missed_box", "missed_double_deal", "wrong_sacrifice", "lost_control"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class MoveAnalysis(BaseModel):
    """One move, judged against perfect play.

    Unless the move is `exact`, nothing is known of it, and the fields below that are None.
    """

    number: int
    """The first move is 1."""
    seat: int
    move: list[list[int]]
    exact: bool = False
    before: int | None = None
    """The final margin under perfect play, from the side of the seat that made this move."""
    after: int | None = None
    cost: int | None = None
    """`before` less `after`."""
    best: list[list[int]] | None = None
    """A line that costs nothing: the move itself, if it is one."""
    kind: Kind | None = None
    """None for a move that costs nothing."""


class Analysis(BaseModel):
    """One game, judged against perfect play as far back as the time allowed."""

    id: int
    """The game's."""
    players: tuple[str, str]
    seconds: float
    """The time that the search was allowed."""
    moves: list[MoveAnalysis]
    margins: list[int | None]
    """Seat 0's final margin under perfect play after 0, 1, 2... moves; None where unsolved."""
    losing_move: int | None
    """The number of the move that threw the game away, if that is among the exact ones."""
    verdict: str
    """A sentence that names that move, or says why there is none. It holds the players' names."""

    @property
    def solved(self) -> int:
        """How many moves are exact. They are the last ones."""
        return sum(move.exact for move in self.moves)
