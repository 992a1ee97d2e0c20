"""Plays any legal word."""

import random
from typing import Any

from bots import Gamestate
from bots.scrabble import dump_or_pass, find_plays


def calculate_move(gamestate: Gamestate) -> dict[str, Any]:
    plays = find_plays(gamestate)
    if not plays:
        return dump_or_pass(gamestate)
    return random.choice(plays).move
