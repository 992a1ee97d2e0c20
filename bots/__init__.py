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
