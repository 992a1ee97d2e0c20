"""Wanders over the board at random, and keeps the words that it happens to spell."""

import random

from bots import Gamestate
from bots.words import word_list

WALKS = 500
LONGEST_WALK = 6


def calculate_move(gamestate: Gamestate) -> list[str]:
    board = gamestate["Board"]
    words = word_list(gamestate)
    size = len(board)
    found = set()

    for _ in range(WALKS):
        x, y = random.randrange(size), random.randrange(size)
        path, letters = [(x, y)], board[y][x]
        while len(path) < LONGEST_WALK and (steps := free_neighbours(path, size)):
            x, y = random.choice(steps)
            path.append((x, y))
            letters += board[y][x]
            if len(letters) >= gamestate["MinLength"] and letters in words:
                found.add(letters)

    return sorted(found)


def free_neighbours(path: list[tuple[int, int]], size: int) -> list[tuple[int, int]]:
    x, y = path[-1]
    return [
        (a, b)
        for a in range(max(x - 1, 0), min(x + 2, size))
        for b in range(max(y - 1, 0), min(y + 2, size))
        if (a, b) not in path
    ]
