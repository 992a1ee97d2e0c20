"""Finds every word, by reading in all eight directions from each cell with its first letter."""

from typing import Any

from bots import Gamestate

DIRECTIONS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


def calculate_move(gamestate: Gamestate) -> list[dict[str, Any]]:
    grid = gamestate["Grid"]
    letters = {(x, y): letter for y, row in enumerate(grid) for x, letter in enumerate(row)}
    answers = [find(word, letters) for word in gamestate["Words"]]
    return [answer for answer in answers if answer]


def find(word: str, letters: dict[tuple[int, int], str]) -> dict[str, Any] | None:
    for (x, y), letter in letters.items():
        if letter != word[0]:
            continue
        for dx, dy in DIRECTIONS:
            cells = [(x + step * dx, y + step * dy) for step in range(len(word))]
            # A cell off the grid has no letter, so it never matches.
            if [letters.get(cell) for cell in cells] == list(word):
                return {"word": word, "start": [x, y], "end": list(cells[-1])}
    return None
