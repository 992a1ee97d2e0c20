"""The line that a bot's move means, or why it is refused."""

import operator
from contextlib import suppress
from typing import Any

from arena.common.errors import InvalidMove
from arena.common.text import quote
from arena.games.base import split_typed
from arena.games.dots.board import Board, Dot, Line

_EXAMPLE = "A move is two adjacent dots, like [[0, 0], [1, 0]]."
SWAPPED = "x and y look swapped: a dot is [column, row]."
_KINDS = {bool: "a bool", int: "a number", float: "a number", str: "a string", dict: "a dict"}


def find_line(board: Board, move: Any) -> int:
    start, end = _two_dots(move)
    line = board.line_number.get((start, end) if start < end else (end, start))
    if line is None:
        raise refusal(move, why_no_line(board, start, end))
    return line


def in_dots(board: Board, move: Any) -> Any:
    """Return two dots for any move that the arena hands out in Python, and anything else as it is.

    That is also a recorded or analysed move, a `Board`'s number, and text like `0,0-1,0`.
    """
    move = getattr(move, "move", move)
    if isinstance(move, str):
        numbers, words = split_typed(move)
        return [numbers[:2], numbers[2:]] if len(numbers) == 4 and not words else move
    with suppress(TypeError, LookupError):
        if not isinstance(move, bool) and (action := operator.index(move)) >= 0:
            return [[*dot] for dot in board.actions[action]]
    with suppress(TypeError):
        if len(move) == 2:  # numpy's integers become Python's
            return [[*map(operator.index, dot)] for dot in move]
    return move


def line_meant(board: Board, move: Any) -> Line | None:
    """Return the line of whatever `in_dots` takes, or None if that is no line of the board."""
    try:
        return board.lines[find_line(board, in_dots(board, move))]
    except InvalidMove:
        return None


def find_swapped_line(board: Board, move: Any) -> int:
    """The line that a move would be if its dots were [y, x]."""
    return find_line(board, [dot[::-1] for dot in _two_dots(move)])


def refusal(move: Any, reason: str) -> InvalidMove:
    return InvalidMove(f"You sent {quote(move)}, {reason}")


def _two_dots(move: Any) -> tuple[Dot, Dot]:
    if move is None:
        raise refusal(move, f"which is no move: is a `return` missing? {_EXAMPLE}")
    if type(move) is int:
        raise refusal(move, f"which is a number. {_EXAMPLE} From a Board, return board.line(move).")
    if not isinstance(move, list | tuple):
        raise refusal(move, f"which is {_KINDS.get(type(move), 'not a list')}. {_EXAMPLE}")
    is_grid_entry = len(move) == 3 and type(move[2]) is int and -1 <= move[2] <= 1
    if len(move) != 2 and not is_grid_entry:
        raise refusal(move, f"which is not a pair of dots. {_EXAMPLE}")
    return _dot(move[0], move), _dot(move[1], move)


def _dot(dot: Any, move: Any) -> Dot:
    if not isinstance(dot, list | tuple) or len(dot) != 2:
        raise refusal(move, f"but {quote(dot)} is not a dot [x, y]. {_EXAMPLE}")
    x, y = dot
    if type(x) is not int or type(y) is not int:
        raise refusal(move, f"but x and y in {quote(dot)} must be whole numbers (int).")
    return x, y


def why_no_line(board: Board, start: Dot, end: Dot) -> str:
    for dot in (start, end):
        if not board.holds(dot):
            swapped = board.holds(start[::-1]) and board.holds(end[::-1])
            return (
                f"but the dot {quote(list(dot))} is off the board: x runs from 0 to "
                f"{board.columns - 1} and y from 0 to {board.rows - 1}."
                + (f" {SWAPPED}" if swapped else "")
            )
    if start == end:
        return "which is the same dot twice. A line joins two adjacent dots."
    if start[0] != end[0] and start[1] != end[1]:
        return "which is a diagonal. A line is horizontal or vertical."
    return "but those dots are not adjacent. A line is one step long."
