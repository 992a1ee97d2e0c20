"""The referee's own word list, for a bot that plays a word game."""

from collections.abc import Mapping
from typing import Any

from arena.games.words.lexicon import Lexicon
from arena.games.words.lists import load

__all__ = ["word_list"]


def word_list(gamestate: Mapping[str, Any]) -> Lexicon:
    """The upper-case words that count in this game. It is loaded once, so ask on every move.

    words = word_list(gamestate)
    "CAT" in words              # True
    words.has_prefix("CATX")    # False: no word starts so
    """
    return load(gamestate["WordList"])
