"""Completes a box whenever it can, and otherwise draws any line."""

import random

from bots import Gamestate, Move, boxes_completed, doesCompleteSquare, findLegalMoves


def calculate_move(gamestate: Gamestate) -> Move:
    squares = gamestate["Squares"]
    moves = findLegalMoves(gamestate["Grid"])

    # Take a box if there is one. A line that completes two comes first.
    captures = [move for move in moves if doesCompleteSquare(move, squares)]
    if captures:
        return max(captures, key=lambda move: boxes_completed(move, squares))

    return random.choice(moves)
