"""Guesses: starts each word on some cell that holds its first letter, and picks a direction."""

import random
from typing import Any

from bots import Gamestate

DIRECTIONS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


def calculate_move(gamestate: Gamestate) -> list[dict[str, Any]]:
    grid = gamestate["Grid"]
    cells = [(x, y) for y in range(len(grid)) for x in range(len(grid))]
    answers = []
    for word in gamestate["Words"]:
        x, y = random.choice([(x, y) for x, y in cells if grid[y][x] == word[0]])
        dx, dy = random.choice(DIRECTIONS)
        steps = len(word) - 1
        answers.append({"word": word, "start": [x, y], "end": [x + steps * dx, y + steps * dy]})
    return answers
