"""Takes boxes as greedy does, and gives away as few as it can."""

import random

from bots import (
    Gamestate,
    Move,
    boxes_completed,
    boxes_given,
    doesCompleteSquare,
    find_chains,
    findLegalMoves,
    is_safe,
)


def calculate_move(gamestate: Gamestate) -> Move:
    squares = gamestate["Squares"]
    moves = findLegalMoves(gamestate["Grid"])

    # Take a box if there is one. A line that completes two comes first.
    captures = [move for move in moves if doesCompleteSquare(move, squares)]
    if captures:
        return max(captures, key=lambda move: boxes_completed(move, squares))

    # A box with three sides is the opponent's, so draw no third side.
    safe_moves = [move for move in moves if is_safe(move, squares)]
    if safe_moves:
        return random.choice(safe_moves)

    # Every line now opens a chain. All the lines of one chain cost the same, so try one of each.
    sacrifices = [random.choice(chain.lines) for chain in find_chains(squares)]
    return min(sacrifices, key=lambda move: boxes_given(move, squares))
