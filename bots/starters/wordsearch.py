"""A word search bot. It reads only from left to right: make it cleverer."""

from typing import Any

from bots import Gamestate


# The arena calls this function once a game. Return where each word is, for a point each.
#
# gamestate["Grid"] is a list of strings, one a row, so a letter is grid[y][x].
# A cell is [x, y], counted from [0, 0] at the top left: x goes across and y goes down.
def calculate_move(gamestate: Gamestate) -> list[dict[str, Any]]:
    answers = []

    for word in gamestate["Words"]:
        for y, row in enumerate(gamestate["Grid"]):
            if word in row:
                x = row.index(word)
                answers.append({"word": word, "start": [x, y], "end": [x + len(word) - 1, y]})

    # Next steps.
    #
    # 1. Look for each word backwards too: word[::-1]. Its "start" is still its first letter.
    #
    # 2. Look down the columns.
    #
    # 3. Treat all eight directions alike: a direction is a step (dx, dy), such as (1, -1), and
    #    letter number n of the word lies at [x + n * dx, y + n * dy].

    return answers
