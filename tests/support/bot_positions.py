"""Positions for the house bots' tests, and a brute-force judge that shares no code with them."""

import random
import time
from functools import cache

import orjson

from arena.games import find_game


def position(dots, moves=()):
    state = find_game("dots").new_state({"dots": list(dots)}, 0)
    for move in moves:
        state.play(move)
    return state


def all_but(dots, undrawn):
    """The position in which only these lines are left."""
    return position(dots, [move for move in lines_left(position(dots)) if move not in undrawn])


def gamestate_of(state, seat=None, move_ms=60_000):
    seat = state.mover if seat is None else seat
    return {
        **orjson.loads(orjson.dumps(state.gamestate(seat))),
        "IsMover": state.mover == seat,
        "ResponseDeadline": int(time.time() * 1000) + move_ms,
        "GameStatus": "RUNNING",
        "MyScore": state.scores[seat],
        "OppScore": state.scores[1 - seat],
        "InvalidMove": None,
    }


def lines_left(state):
    return [state.board.as_move(line) for line, owner in enumerate(state.line_owners) if owner < 0]


def random_game(dots, seed):
    """Yields the state, which changes in place, before each random move and with that move."""
    state = position(dots)
    moves = lines_left(state)
    random.Random(seed).shuffle(moves)
    for move in moves:
        yield state, move
        state.play(move)


def play(dots, players, seed, until_lines_left=0):
    """The state after two `calculate_move` functions have played, in seat order."""
    random.seed(seed)
    state = position(dots)
    for _ in range(len(state.line_owners) - until_lines_left):
        state.play(players[state.mover](state.gamestate(state.mover)))
    return state


def line_values(state):
    """Each legal move with its value under perfect play, by trying every order of the lines."""
    board = state.board
    left = [line for line, owner in enumerate(state.line_owners) if owner < 0]
    bits = {line: 1 << number for number, line in enumerate(left)}
    boxes_beside = {
        bit: [
            sum(bits.get(side, 0) for side in board.sides_of[box]) for box, _ in board.beside[line]
        ]
        for line, bit in bits.items()
    }

    def value_of(bit, undrawn):
        rest = undrawn ^ bit
        taken = sum(not box & rest for box in boxes_beside[bit])
        return taken + best(rest) if taken else -best(rest)

    @cache
    def best(undrawn):
        return max((value_of(bit, undrawn) for bit in boxes_beside if bit & undrawn), default=0)

    everything = (1 << len(left)) - 1
    return [(board.as_move(line), value_of(bit, everything)) for line, bit in bits.items()]
