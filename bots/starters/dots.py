"""A Dots and Boxes bot. It draws any legal line: make it cleverer."""

import random

from bots import Gamestate, Move, findLegalMoves


# The arena calls this function on each of your turns. Return the line that you want to draw.
#
# A dot is [x, y], counted from [0, 0] at the top left: x goes across and y goes down.
# A move is two neighbouring dots, like [[0, 0], [1, 0]].
#
# Take care: gamestate["Dimensions"] is [columns, rows], and it counts dots, not boxes.
# A bot that mixes the two up works on a square board and fails on all others.
def calculate_move(gamestate: Gamestate) -> Move:
    moves = findLegalMoves(gamestate["Grid"])

    # Next steps. Add each helper that you use to the `from bots import` line above.
    #
    # 1. Take a box when you can: it scores, and you move again.
    #        for move in moves:
    #            if doesCompleteSquare(move, gamestate["Squares"]):
    #                return move
    #
    # 2. Never draw a box's third side if you can help it, or your opponent takes that box.
    #        is_safe(move, gamestate["Squares"]) is True for the lines that give nothing away.
    #
    # 3. When no line is safe, give away as little as you can.
    #        boxes_given(move, gamestate["Squares"]) counts what a line would cost.

    return random.choice(moves)
