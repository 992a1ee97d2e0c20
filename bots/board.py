"""A board on which moves are made and taken back quickly, for bots that search."""

from __future__ import annotations

from random import random

from bots import pictures
from bots.chains import Chain
from bots.geometry import geometry_of, plain_move
from bots.helpers import NOBODY, TYPE_CHECKING, Gamestate, Move

if TYPE_CHECKING:
    from bots.helpers import AnyMove

MAX_BOXES = 30


class BoardChain(Chain):
    """A `Chain` whose `lines` are a board's moves, ready for `push`."""

    __slots__ = ()
    lines: list[int]  # type: ignore[assignment]


class Board:
    """A position of Dots and Boxes, and the moves that were pushed to reach it.

    A move is a line's number, as in `arena.learn`. The players are 0 and 1, and on a board that is
    made from a gamestate, 0 is you.

    >>> board = Board(boxes=(2, 1))
    >>> for move in (0, 2, 4, 5):
    ...     board.push(move)
    >>> print(board)
       0   1   2
     0 +---+   +
       | B |
     1 +---+   +
    A 0, B 1. B to move.
    >>> board.turn, board.scores, board.legal_moves()
    (1, (0, 1), [1, 3, 6])
    """

    turn: int
    """Who is to move: 0 or 1."""
    scores: tuple[int, int]
    """The boxes of players 0 and 1."""
    open_lines: int
    """The undrawn lines, with bit `n` for move `n`. They alone decide what is still to be won."""

    def __init__(
        self, gamestate: Gamestate | None = None, *, boxes: tuple[int, int] | None = None
    ) -> None:
        """Set up a gamestate's position, or an empty board of `boxes`: columns, then rows."""
        if gamestate is not None and boxes is not None:
            raise TypeError("Give Board a gamestate or boxes, but not both.")
        self._history: list[tuple[int, int, int, tuple[int, int]]] = []
        if gamestate is None:
            self._clear((5, 5) if boxes is None else boxes)
        else:
            self._read(gamestate)

    def push(self, move: int) -> None:
        """Draw a line. A capture keeps the turn. Raises ValueError if the move is not legal.

        >>> board = Board(boxes=(1, 1))
        >>> board.push(0)
        >>> board.turn
        1
        """
        try:
            bit, one_box, other_box = self._touches[move]
        except (KeyError, TypeError):
            self.push(self.move(move))  # two dots will do too
            return
        open_lines = self.open_lines
        if not open_lines & bit:
            raise ValueError(f"Move {move}, the line {self.line(move)}, is already drawn.")
        self._history.append((move, open_lines, self.turn, self.scores))
        self.open_lines = open_lines = open_lines ^ bit
        if open_lines & one_box and open_lines & other_box:
            self.turn = 1 - self.turn
        else:
            taken = 1 if one_box == other_box or open_lines & (one_box | other_box) else 2
            first, second = self.scores
            self.scores = (first, second + taken) if self.turn else (first + taken, second)

    def pop(self) -> int:
        """Take back the last move that was pushed, and return it. Raises IndexError if none was."""
        try:
            move, self.open_lines, self.turn, self.scores = self._history.pop()
        except IndexError:
            raise IndexError("There is no move to take back: pop undoes only push.") from None
        return move

    def copy(self) -> Board:
        """Return a board of its own with the same position, and the same moves to take back."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _history=self._history.copy())
        return twin

    __copy__ = copy

    @property
    def boxes(self) -> tuple[int, int]:
        """The columns and rows of boxes."""
        return self._geometry.columns, self._geometry.rows

    @property
    def is_over(self) -> bool:
        """Whether every line is drawn."""
        return not self.open_lines

    @property
    def lead(self) -> int:
        """The boxes of the side to move, minus the other side's."""
        return self.scores[self.turn] - self.scores[1 - self.turn]

    @property
    def key(self) -> tuple[int, int, tuple[int, int]]:
        """A dictionary key that is equal for the same lines, turn and scores, in whatever order."""
        return self.open_lines, self.turn, self.scores

    def legal_moves(self) -> list[int]:
        """Return the undrawn lines, in rising order.

        >>> Board(boxes=(1, 1)).legal_moves()
        [0, 1, 2, 3]
        """
        return self._moves_in(self.open_lines)

    def captures(self) -> list[int]:
        """Return the moves that complete a box."""
        return self._moves_in(self._sides_of_boxes_that_lack(1))

    def safe_moves(self) -> list[int]:
        """Return the moves that give no box a third side, as `is_safe` does. Some may capture."""
        return self._moves_in(self.open_lines & ~self._sides_of_boxes_that_lack(2))

    def chains(self) -> list[BoardChain]:
        """Return every chain and loop, shortest first, as `find_chains` does.

        >>> board = Board(boxes=(2, 1))
        >>> for move in (0, 1, 2, 3):
        ...     board.push(move)
        >>> [(len(chain), chain.lines, chain.is_open) for chain in board.chains()]
        [(2, [4, 5, 6], False)]
        """
        open_lines = self.open_lines
        exits = {
            box: lines
            for box, sides in enumerate(self._geometry.sides)
            if (lines := open_lines & sides) and lines.bit_count() <= 2
        }
        # A line that two of these boxes share cancels out, which leaves the ends of the chains.
        ends = 0
        for lines in exits.values():
            ends ^= lines
        # Boxes on offer come first, then other ends, so that only a loop is entered midway.
        on_offer = [box for box, lines in exits.items() if lines.bit_count() == 1]
        starts = [*on_offer, *(box for box, lines in exits.items() if lines & ends), *exits]
        return sorted([self._walk(box, exits, ends) for box in starts if box in exits], key=len)

    def playout(self) -> int:
        """Return the final margin of one random game from here, for the side to move.

        The boxes so far count too. The board stays as it is, and `random.seed` repeats the game.
        """
        open_lines, margin, sign = self.open_lines, self.lead, 1
        lines = [touch for touch in self._touches.values() if open_lines & touch[0]]
        lines.sort(key=lambda _: random())  # quicker than `random.shuffle`
        for bit, one_box, other_box in lines:
            open_lines ^= bit
            if open_lines & one_box and open_lines & other_box:
                sign = -sign
            elif one_box == other_box or open_lines & (one_box | other_box):
                margin += sign
            else:
                margin += 2 * sign
        return margin

    def line(self, move: int) -> Move:
        """Return a move as two dots, which is what `calculate_move` must return.

        >>> Board().line(0)
        [[0, 0], [1, 0]]
        """
        start, end = self._geometry.ends[self.move(move)]
        return [[*start], [*end]]

    def move(self, line: AnyMove | int) -> int:
        """Return the move for two dots in either order. Raises ValueError if they are no line.

        >>> Board().move([[1, 0], [2, 0]])
        1
        """
        dots = plain_move(line)
        try:
            if not hasattr(dots, "__len__"):
                return range(len(self._touches)).index(dots)  # it is a move already
            start, end = sorted([tuple(dots[0]), tuple(dots[1])])
            return self._geometry.numbers[start, end]
        except (LookupError, TypeError, ValueError):
            raise ValueError(
                f"{line!r} is not a line on this board: a move is a number from 0 to "
                f"{len(self._touches) - 1}, or two adjacent dots from [0, 0] to {[*self.boxes]}."
            ) from None

    def __str__(self) -> str:
        status = "The game is over." if self.is_over else f"{'AB'[self.turn]} to move."
        picture = pictures.as_text(self._geometry, self.open_lines, self._box_owners())
        return f"{picture}\nA {self.scores[0]}, B {self.scores[1]}. {status}"

    def __repr__(self) -> str:
        size, left = "x".join(map(str, self.boxes)), self.open_lines.bit_count()
        return f"<Board {size}: {left} open, scores {self.scores}, turn {self.turn}>"

    def _repr_svg_(self) -> str:
        """Return the picture that a notebook shows."""
        return pictures.as_svg(self._geometry, self.open_lines, self._box_owners())

    def _clear(self, boxes: object) -> None:
        match boxes:
            case (int(columns), int(rows)) if 0 < columns <= MAX_BOXES and 0 < rows <= MAX_BOXES:
                self._geometry = geometry_of(columns, rows)
            case _:
                raise ValueError(
                    f"boxes must be columns and rows from 1 to {MAX_BOXES}, like (5, 5), "
                    f"not {boxes!r}."
                )
        self._touches = self._geometry.touches
        self._first_owners = [NOBODY] * (columns * rows)
        self.open_lines = (1 << len(self._touches)) - 1
        self.turn = 0
        self.scores = (0, 0)

    def _read(self, gamestate: Gamestate) -> None:
        try:
            columns, rows = gamestate["Dimensions"]
            self._clear((columns - 1, rows - 1))
            for line in gamestate["Grid"]:
                if line[2] != NOBODY:
                    self.open_lines ^= 1 << self.move(line)
            for (top, *_), owner in gamestate["Squares"]:
                self._first_owners[self.move(top)] = owner  # a box has the number of its top
        except (LookupError, TypeError, ValueError):
            raise TypeError(
                "Board needs a whole gamestate of Dots and Boxes, or a size such as boxes=(5, 5)."
            ) from None
        self.turn = 0 if gamestate.get("IsMover", True) else 1
        self.scores = (self._first_owners.count(0), self._first_owners.count(1))

    def _moves_in(self, lines: int) -> list[int]:
        return [move for move, bit in self._geometry.bits if lines & bit] if lines else []

    def _sides_of_boxes_that_lack(self, count: int) -> int:
        """Return the open lines of all boxes that have just so many of them."""
        open_lines, found = self.open_lines, 0
        for sides in self._geometry.sides:
            if (open_lines & sides).bit_count() == count:
                found |= sides
        return found & open_lines

    def _walk(self, box: int, exits: dict[int, int], ends: int) -> BoardChain:
        """Follow a chain from one end to the other, removing its boxes from `exits`."""
        corners, beside = self._geometry.corners, self._geometry.beside
        is_open = exits[box].bit_count() == 1
        is_loop = not is_open and not exits[box] & ends
        ways_in = 0 if is_open else exits[box] & ends or exits[box]
        entry = ways_in & -ways_in  # its lowest bit
        boxes, lines = [], [] if is_open or is_loop else [entry.bit_length() - 1]
        while box in exits:
            boxes.append([*corners[box]])
            entry ^= exits.pop(box)  # the box's other open line, if it has one
            if not entry:
                break
            lines.append(line := entry.bit_length() - 1)
            box = beside[line][-1] if beside[line][0] == box else beside[line][0]
        return BoardChain(boxes, lines, is_loop, is_open)  # type: ignore[arg-type]

    def _box_owners(self) -> list[int]:
        """Work out who has each box: whoever last drew one of its sides, once it has all four."""
        owners = self._first_owners.copy()
        for move, _, turn, _ in self._history:
            for box in self._geometry.beside[move]:
                if not self.open_lines & self._geometry.sides[box]:
                    owners[box] = turn
        return owners
