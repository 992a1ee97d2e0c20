"""Draws any legal line."""

import random

from bots import Gamestate, Move, findLegalMoves


def calculate_move(gamestate: Gamestate) -> Move:
    return random.choice(findLegalMoves(gamestate["Grid"]))
