"""Plays safe lines, opens the shortest chain, and declines two boxes to keep control."""

import random

from bots import Gamestate, Move, find_chains, findLegalMoves, is_safe


def calculate_move(gamestate: Gamestate) -> Move:
    squares = gamestate["Squares"]
    safe_moves = [move for move in findLegalMoves(gamestate["Grid"]) if is_safe(move, squares)]
    chains = find_chains(squares)
    on_offer = [chain for chain in chains if chain.is_open]
    if on_offer:
        chain = on_offer[0]
        only_long_chains_left = [len(other) > 2 for other in chains if other is not chain]
        if len(chain.lines) == len(chain) == 2 and only_long_chains_left[:1] == [True]:
            return chain.lines[1]
        return chain.lines[0]
    return random.choice(safe_moves) if safe_moves else chains[0].lines[1]
