"""Draws the last free line, whatever that gives away."""

from bots import findLegalMoves


def calculate_move(gamestate):
    return findLegalMoves(gamestate["Grid"])[-1]
