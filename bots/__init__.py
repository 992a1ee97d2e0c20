"""Helpers for writing a Dots and Boxes bot. The house bots are this package's modules."""

from bots.chains import Chain, find_chains
from bots.helpers import (
    Gamestate,
    Move,
    boxes_completed,
    boxes_given,
    does_complete_square,
    doesCompleteSquare,
    find_legal_moves,
    findLegalMoves,
    is_safe,
    state_after,
)
from bots.params import param

__all__ = [
    "Chain",
    "Gamestate",
    "Move",
    "boxes_completed",
    "boxes_given",
    "doesCompleteSquare",
    "does_complete_square",
    "findLegalMoves",
    "find_chains",
    "find_legal_moves",
    "is_safe",
    "param",
    "state_after",
]

# No house bot uses what follows, so it is no part of their versions.
# It is loaded on first use, and `import *` leaves it out, since many bots have a Board already.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from bots.board import Board as Board
    from bots.reporting import report as report
else:

    def __getattr__(name: str) -> object:
        if name == "Board":
            from bots.board import Board as found
        elif name == "report":
            from bots.reporting import report as found
        else:
            raise AttributeError(f"module 'bots' has no attribute {name!r}")
        globals()[name] = found
        return found
