"""The geometry of a board: its lines and boxes, numbered in gamestate order."""

from functools import lru_cache

Dot = tuple[int, int]
Line = tuple[Dot, Dot]

NOBODY = -1


class Board:
    """The lines and boxes of one size of board, and which touch which."""

    def __init__(self, columns: int, rows: int) -> None:
        """A board of `columns` by `rows` dots."""
        self.columns = columns
        self.rows = rows
        self.lines: list[Line] = [
            *(((x, y), (x + 1, y)) for x in range(columns - 1) for y in range(rows)),
            *(((x, y), (x, y + 1)) for x in range(columns) for y in range(rows - 1)),
        ]
        self.line_number = {line: number for number, line in enumerate(self.lines)}
        self.actions = sorted(
            self.lines, key=lambda line: (line[0][0] == line[1][0], line[0][::-1])
        )
        """The lines as `bots.Board` and `arena.learn` number them, which is row by row."""
        self.boxes: list[Dot] = [(x, y) for x in range(columns - 1) for y in range(rows - 1)]
        self.sides_of = [[self.line_number[side] for side in _sides(*box)] for box in self.boxes]
        # For each line, the one or two boxes that it borders, and which of their sides it is.
        self.beside: list[list[tuple[int, int]]] = [[] for _ in self.lines]
        for box, sides in enumerate(self.sides_of):
            for side, line in enumerate(sides):
                self.beside[line].append((box, side))

    def holds(self, dot: Dot) -> bool:
        return 0 <= dot[0] < self.columns and 0 <= dot[1] < self.rows

    def as_move(self, line: int) -> list[list[int]]:
        start, end = self.lines[line]
        return [[*start], [*end]]


@lru_cache(maxsize=16)
def board_of(columns: int, rows: int) -> Board:
    return Board(columns, rows)


def _sides(x: int, y: int) -> tuple[Line, Line, Line, Line]:
    """A box's top, left, right and bottom."""
    return (
        ((x, y), (x + 1, y)),
        ((x, y), (x, y + 1)),
        ((x + 1, y), (x + 1, y + 1)),
        ((x, y + 1), (x + 1, y + 1)),
    )
