"""Moves as text: `0,0-1,0 2,1-2,2` is two lines, each from one dot to the next."""

from collections.abc import Sequence
from typing import Any

from arena.common.errors import ArenaError
from arena.common.text import count, quote
from arena.games.typed import split_typed

_EXAMPLE = "Write moves like 0,0-1,0 2,1-2,2"


def read_moves(text: str) -> list[Any]:
    """Every four numbers are a move, whatever punctuation stands between them."""
    numbers, words = split_typed(text)
    if words:
        raise ArenaError(f"{quote(words[0])} is no part of a move. {_EXAMPLE}.")
    if len(numbers) % 4:
        found = count(len(numbers), "number")
        raise ArenaError(f"it has {found}, but each move takes four. {_EXAMPLE}.")
    return [[numbers[at : at + 2], numbers[at + 2 : at + 4]] for at in range(0, len(numbers), 4)]


def write_moves(moves: Sequence[Any]) -> str:
    return " ".join("-".join(f"{x},{y}" for x, y in sorted(map(tuple, move))) for move in moves)
