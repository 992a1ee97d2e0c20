"""Finds every word on the board, by trying every path that could still become a word."""

from bots import Gamestate
from bots.words import word_list


def calculate_move(gamestate: Gamestate) -> list[str]:
    board = gamestate["Board"]
    words = word_list(gamestate)
    size = len(board)
    found = set()

    def explore(x: int, y: int, letters: str, used: set[tuple[int, int]]) -> None:
        letters += board[y][x]
        # No word starts like this, so turn back. Without this test there are 12 million paths.
        if not words.has_prefix(letters):
            return
        if len(letters) >= gamestate["MinLength"] and letters in words:
            found.add(letters)
        for a in range(max(x - 1, 0), min(x + 2, size)):
            for b in range(max(y - 1, 0), min(y + 2, size)):
                if (a, b) not in used:
                    explore(a, b, letters, used | {(a, b)})

    for y in range(size):
        for x in range(size):
            explore(x, y, "", {(x, y)})
    return sorted(found)
