"""A Dots and Boxes bot that uses Monte Carlo tree search. Teach it what a position is worth."""

import math
import random
import time

from bots import Board, Gamestate, Move, param, report

# With a limit, as in mybot.py:nodes=5000, it plays the same moves however busy the machine is.
NODES = param("nodes", 10**9, low=1)
EXPLORATION = param("exploration", 2.0, low=0.0, high=10.0)


def evaluate(board: Board) -> float:
    """Guess the final margin in boxes, for the side to move."""
    return board.playout()  # Yours to improve: random players walk past boxes, and give away more.


def moves_to_try(board: Board) -> list[int]:
    """Return the moves to search. With fewer of them, it sees further."""
    return board.captures() or board.safe_moves() or board.legal_moves()


class Node:
    """What the search knows of one position."""

    def __init__(self, moves: list[int]) -> None:
        random.shuffle(moves)
        self.visits = 0
        self.tries = dict.fromkeys(moves, 0)
        self.margins = dict.fromkeys(moves, 0.0)  # the sum for each move, for the side to move

    def mean(self, move: int) -> float:
        return self.margins[move] / self.tries[move]

    def choose(self) -> int:
        """Try each move once. Then prefer those that did well, or were seldom tried (UCB1)."""
        if self.visits < len(self.tries):
            return min(self.tries, key=lambda move: self.tries[move])
        doubt = EXPLORATION * math.sqrt(math.log(self.visits))
        return max(self.tries, key=lambda move: self.mean(move) + doubt / self.tries[move] ** 0.5)


def calculate_move(gamestate: Gamestate) -> Move:
    board = Board(gamestate)
    seconds_left = gamestate["ResponseDeadline"] / 1000 - time.time()
    stop_at = time.time() + 0.8 * seconds_left - 0.02
    root = Node(moves_to_try(board))
    if len(root.tries) == 1:
        return board.line(root.choose())
    table: dict[object, Node] = {board.key: root}  # two ways to one position share its node
    depth = explore(board, table)
    while root.visits < NODES and time.time() < stop_at:
        depth = max(depth, explore(board, table))
    best = max(root.tries, key=lambda move: (root.tries[move], root.margins[move]))
    report(depth=depth, nodes=root.visits, value=round(root.mean(best), 1))
    return board.line(best)


def explore(board: Board, table: dict[object, Node]) -> int:
    """Walk down to a new position, evaluate it, tell the nodes on the way, and count them."""
    path = []
    while not board.is_over and (node := table.get(board.key)):
        path.append(node)
        board.push(node.choose())
    table[board.key] = Node(moves_to_try(board))
    margin, side = board.lead if board.is_over else evaluate(board), board.turn
    for node in reversed(path):
        move = board.pop()
        node.visits += 1
        node.tries[move] += 1
        # A capture keeps the turn, so the sides do not simply alternate.
        node.margins[move] += margin if board.turn == side else -margin
    return len(path)
