"""A Dots and Boxes bot that looks ahead by alpha-beta search. Teach it what a position is worth."""

import math
import random
import time

from bots import Board, Gamestate, Move, param, report

# With a limit, as in mybot.py:nodes=5000, it plays the same moves however busy the machine is.
NODES = param("nodes", 10**9, low=1)


def evaluate(board: Board) -> float:
    """Guess how many more of the open boxes the side to move will take than the other side."""
    return 0  # Yours to improve: board.captures(), safe_moves() and chains() will help.


def moves_to_try(board: Board) -> list[int]:
    """Return the moves to search, likeliest first. With fewer of them, it sees further."""
    return list(dict.fromkeys(board.captures() + board.safe_moves() + board.legal_moves()))


def calculate_move(gamestate: Gamestate) -> Move:
    board = Board(gamestate)
    seconds_left = gamestate["ResponseDeadline"] / 1000 - time.time()
    search = Search(board.copy(), stop_at=time.time() + 0.8 * seconds_left - 0.02)
    moves = moves_to_try(board)
    if len(moves) == 1:
        return board.line(moves[0])
    captures, safe = board.captures(), board.safe_moves()
    moves.sort(key=lambda move: (move not in captures, move not in safe, random.random()))

    # Search one turn deeper each time, and keep the best move of the last search that ended.
    best = moves[0]
    for depth in range(1, len(board.legal_moves()) + 1):
        try:
            value, best = search.best(moves, depth, -math.inf, math.inf)
        except TimeoutError:
            break
        report(depth=depth, nodes=search.nodes, value=board.lead + value)
    return board.line(best)


class Search:
    """One turn's search. A value is the mover's boxes minus the other's, of those still open.

    Between `low` and `high` a value is exact. Outside, it is only known to be outside.
    """

    def __init__(self, board: Board, stop_at: float) -> None:
        self.board = board
        self.stop_at = stop_at
        self.nodes = 0
        # For each set of open lines: the depth searched, and the least and most that it is worth.
        self.table: dict[int, tuple[int, float, float]] = {}
        self.favourites: dict[int, int] = {}  # and its best move so far, which is tried first

    def best(self, moves: list[int], depth: int, low: float, high: float) -> tuple[float, int]:
        """Return the value of the best of these moves, and that move."""
        board = self.board
        mover, lead = board.turn, board.lead
        favourite = self.favourites.get(board.open_lines, moves[0])
        best_value = -math.inf
        for move in sorted(moves, key=lambda move: move != favourite):
            board.push(move)
            if board.turn == mover:  # it took a box and moves again, so sign and depth stay
                taken = board.lead - lead
                value = taken + self.value(depth, low - taken, high - taken)
            else:
                value = -self.value(depth - 1, -high, -low)
            board.pop()
            if value > best_value:
                best_value, favourite, low = value, move, max(low, value)
                if low >= high:
                    break  # the other side has a better choice than to come here
        self.favourites[board.open_lines] = favourite
        return best_value, favourite

    def value(self, depth: int, low: float, high: float) -> float:
        board = self.board
        self.nodes += 1
        if self.nodes > NODES or time.time() > self.stop_at:
            raise TimeoutError
        if board.is_over:
            return 0
        if depth == 0:
            return evaluate(board)
        searched, least, most = self.table.get(board.open_lines, (0, 0, 0))
        if searched >= depth and (least == most or least >= high or most <= low):
            return least if least >= high else most
        value, _ = self.best(moves_to_try(board), depth, low, high)
        least, most = value if value > low else -math.inf, value if value < high else math.inf
        self.table[board.open_lines] = depth, least, most
        return value
