"""Takes a box if it can, and otherwise gives away as few as possible."""

from bots import boxes_completed, boxes_given, findLegalMoves


def calculate_move(gamestate):
    squares = gamestate["Squares"]

    def worth(move):
        return boxes_completed(move, squares), -boxes_given(move, squares)

    return max(findLegalMoves(gamestate["Grid"]), key=worth)
