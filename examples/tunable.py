"""A bot whose rules of thumb are parameters, with first guesses as their defaults.

arena tune examples/tunable.py
"""

import random

from bots import Gamestate, Move, find_chains, findLegalMoves, is_safe, param

# It hands back the last two boxes of a chain, to keep control, when this many others are left...
KEEP_CONTROL = param("keep_control", 20, low=0, high=25)
# ...and at most this many short chains remain, which could pass control back.
SHORT_CHAINS = param("short_chains", 0, low=0, high=4)
# Whether it opens a chain of two in the middle, where the opponent cannot hand it back.
HARD_HEARTED = param("hard_hearted", False)
# It opens the shortest chain, and counts a loop as this much shorter than it is.
LOOP_DISCOUNT = param("loop_discount", 0.0, low=-4, high=4)


def calculate_move(gamestate: Gamestate) -> Move:
    squares = gamestate["Squares"]
    safe_moves = [move for move in findLegalMoves(gamestate["Grid"]) if is_safe(move, squares)]
    chains = find_chains(squares)
    on_offer = [chain for chain in chains if chain.is_open]
    if on_offer:
        chain = on_offer[0]
        can_hand_back = len(on_offer) == 1 and len(chain) == len(chain.lines) == 2
        left = sum(owner == -1 for _, owner in squares) - 2
        short = sum(len(other) <= 2 for other in chains if other is not chain)
        if can_hand_back and not safe_moves and left >= KEEP_CONTROL and short <= SHORT_CHAINS:
            return chain.lines[1]
        return chain.lines[0]
    if safe_moves:
        return random.choice(safe_moves)
    chain = min(chains, key=lambda each: len(each) - LOOP_DISCOUNT * each.is_loop)
    return chain.lines[1 if HARD_HEARTED and len(chain) == 2 else 0]
