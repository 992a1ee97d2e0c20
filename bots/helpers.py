"""Questions about one move: is it legal, what does it take, what does it give away?"""

from __future__ import annotations

# Every bot's process imports this module, and `typing` takes longer to load than all of it.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Grid = Sequence[Any]
    Squares = Sequence[Any]
    AnyMove = Sequence[Any]  # two dots in either order, or a whole Grid entry

Gamestate = dict[str, "Any"]
Move = list[list[int]]

NOBODY = -1
# A box lists its sides in this order, so side `3 - n` is the one opposite side `n`.
TOP, LEFT, RIGHT, BOTTOM = range(4)


def findLegalMoves(grid: Grid) -> list[Move]:
    """The undrawn lines, each as `[[x, y], [x, y]]`, in Grid order."""
    try:
        return [[start, end] for start, end, owner in grid if owner == -1]
    except (TypeError, ValueError):
        raise TypeError('findLegalMoves needs the list of lines, gamestate["Grid"].') from None


def doesCompleteSquare(move: AnyMove, squares: Squares) -> bool:
    """Whether the move completes at least one box."""
    try:
        return 3 in _sides_drawn_beside(move, squares)
    except ValueError:
        return False  # two dots that are no line of this board complete nothing


find_legal_moves = findLegalMoves
does_complete_square = doesCompleteSquare


def boxes_completed(move: AnyMove, squares: Squares) -> int:
    """How many boxes the move completes: 0, 1 or 2."""
    return _sides_drawn_beside(move, squares).count(3)


def is_safe(move: AnyMove, squares: Squares) -> bool:
    """Whether the move gives no box its third side."""
    return 2 not in _sides_drawn_beside(move, squares)


def boxes_given(move: AnyMove, squares: Squares) -> int:
    """How many boxes the move puts on offer, counting all that fall one after another."""
    pending = [
        (box, side) for box, side in _boxes_beside(move, squares) if not squares[box][0][side][2]
    ]
    undrawn: dict[int, list[int]] = {}
    on_offer: list[int] = []
    given = 0
    while pending or on_offer:
        if pending:
            box, side = pending.pop()
            if box not in undrawn:
                undrawn[box] = undrawn_sides(squares[box])
            undrawn[box].remove(side)
            if len(undrawn[box]) == 1:
                on_offer.append(box)
                given += 1
        elif last_sides := undrawn[box := on_offer.pop()]:
            pending = _boxes_beside(squares[box][0][last_sides[0]], squares)
    return given


def state_after(move: AnyMove, gamestate: Gamestate) -> Gamestate:
    """A new gamestate in which the move has been played by whoever's turn it was.

    It is still seen from your side: `IsMover` says whether you play next.
    """
    if not isinstance(gamestate, dict):
        raise TypeError("state_after needs a move and then the whole gamestate.")
    line = _grid_index(move, gamestate["Squares"])
    if gamestate["Grid"][line][2] != NOBODY:
        raise ValueError(f"{move!r} is already drawn: choose from findLegalMoves(grid).")
    after = _copy(gamestate)
    is_mover = after.get("IsMover", True)
    owner = 0 if is_mover else 1
    after["Grid"][line][2] = owner
    completed = 0
    for box, side in _boxes_beside(move, after["Squares"]):
        square = after["Squares"][box]
        square[0][side][2] = True
        if not undrawn_sides(square):
            square[1] = owner
            completed += 1
    owners = [square[1] for square in after["Squares"]]
    mine, theirs = owners.count(0), owners.count(1)
    after.update(MyScore=mine, OppScore=theirs, InvalidMove=None)
    after["IsMover"] = is_mover if completed else not is_mover
    if NOBODY not in owners:
        after["IsMover"] = False
        after["GameStatus"] = "WON" if mine > theirs else "LOST" if mine < theirs else "DRAWN"
    return after


def undrawn_sides(square: Sequence[Any]) -> list[int]:
    return [number for number, side in enumerate(square[0]) if not side[2]]


def size_in_boxes(squares: Squares) -> tuple[int, int]:
    """Columns and rows of boxes, which are the coordinates of the last box's last dot."""
    try:
        columns, rows = squares[-1][0][BOTTOM][1]
    except (TypeError, ValueError, LookupError):
        raise TypeError('This helper needs the list of boxes, gamestate["Squares"].') from None
    return columns, rows


def _boxes_beside(move: AnyMove, squares: Squares) -> list[tuple[int, int]]:
    """The one or two boxes that a line borders, as (index in Squares, which side of it)."""
    columns, rows = size_in_boxes(squares)
    try:
        (x, y), (x2, y2) = move[0], move[1]
        if x2 < x or y2 < y:
            x, y, x2, y2 = x2, y2, x, y
        is_on_board = x >= 0 and y >= 0 and x2 <= columns and y2 <= rows
    except (TypeError, ValueError, LookupError):
        if dots := _as_dots(move, columns, rows):  # no house bot gets here
            return _boxes_beside(dots, squares)  # no house bot gets here
        raise TypeError(_not_a_line(move, squares)) from None
    if is_on_board:
        box = int(x) * rows + int(y)  # a small numpy integer would overflow
        if y2 == y and x2 == x + 1:
            if y == 0:
                return [(box, TOP)]
            return [(box - 1, BOTTOM)] if y == rows else [(box - 1, BOTTOM), (box, TOP)]
        if x2 == x and y2 == y + 1:
            if x == 0:
                return [(box, LEFT)]
            return [(box - rows, RIGHT)] if x == columns else [(box - rows, RIGHT), (box, LEFT)]
    raise ValueError(_not_a_line(move, squares))


def _sides_drawn_beside(move: AnyMove, squares: Squares) -> list[int]:
    """How many sides each box beside the line has so far. A drawn line affects no box."""
    counts = []
    for box, side in _boxes_beside(move, squares):
        sides = squares[box][0]
        if not sides[side][2]:
            counts.append(sides[0][2] + sides[1][2] + sides[2][2] + sides[3][2])
    return counts


def _grid_index(move: AnyMove, squares: Squares) -> int:
    columns, rows = size_in_boxes(squares)
    box, side = _boxes_beside(move, squares)[0]
    x, y = divmod(box, rows)
    if side in (TOP, BOTTOM):
        return x * (rows + 1) + y + (side == BOTTOM)
    return columns * (rows + 1) + (x + (side == RIGHT)) * rows + y


def _copy(gamestate: Gamestate) -> Gamestate:
    """Many times quicker than `copy.deepcopy`, which matters to a bot that searches."""
    return {
        **gamestate,
        "Dimensions": [*gamestate["Dimensions"]],
        "Grid": [[[*start], [*end], owner] for start, end, owner in gamestate["Grid"]],
        "Squares": [
            [[[[*start], [*end], drawn] for start, end, drawn in sides], owner]
            for sides, owner in gamestate["Squares"]
        ],
    }


def _not_a_line(move: object, squares: Squares) -> str:
    columns, rows = size_in_boxes(squares)
    return (
        f"{move!r} is not a line on this board: a move is two adjacent dots, such as "
        f"[[0, 0], [1, 0]], and the dots run from [0, 0] to [{columns}, {rows}]."
    )


# No house bot uses what follows, so it is no part of their versions.
def _as_dots(move: Any, columns: int, rows: int) -> AnyMove | None:
    """The two dots of a `Board`'s number, a recorded move or its text; None for anything else."""
    from bots.geometry import geometry_of, plain_move

    ends = geometry_of(columns, rows).ends
    if hasattr(move, "__index__") and not hasattr(move, "__len__") and not isinstance(move, bool):
        return ends[move] if 0 <= move < len(ends) else None
    return None if (dots := plain_move(move)) is move else dots
