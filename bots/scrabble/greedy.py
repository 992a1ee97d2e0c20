"""Plays the word that scores most, with no thought for the next turn."""

from typing import Any

from bots import Gamestate
from bots.scrabble import dump_or_pass, find_plays


def calculate_move(gamestate: Gamestate) -> dict[str, Any]:
    plays = find_plays(gamestate)
    if not plays:
        return dump_or_pass(gamestate)

    # Each play has a score, a word, its new tiles, and the tiles that it leaves on the rack.
    best = max(plays, key=lambda play: play.score)
    return best.move
