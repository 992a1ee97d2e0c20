"""A Scrabble bot. It plays any legal word: make it cleverer."""

import random
from typing import Any

from bots import Gamestate
from bots.scrabble import dump_or_pass, find_plays


# The arena calls this function on each of your turns. Return a move, such as
#     {"action": "play", "word": "CAT", "start": [7, 7], "direction": "across"}
#     {"action": "pass"}
#
# gamestate["Board"] is a list of rows, so a square is board[y][x], and "." is an empty one.
# gamestate["Rack"] is a string of your tiles, with "?" for a blank.
def calculate_move(gamestate: Gamestate) -> dict[str, Any]:
    plays = find_plays(gamestate)
    if not plays:
        return dump_or_pass(gamestate)

    # Next steps.
    #
    # 1. Play the word that scores most.
    #        return max(plays, key=lambda play: play.score).move
    #
    # 2. Think of your next turn: play.kept holds the tiles that you would keep. A blank or an S
    #    is worth keeping; a Q, a V or three of one letter is not.
    #
    # 3. Do not open a triple word square ("T" in gamestate["Premiums"]) for your opponent.

    return random.choice(plays).move
