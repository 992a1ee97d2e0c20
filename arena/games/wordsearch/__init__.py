"""Word search."""

from arena.games.wordsearch.game import WordSearch

__all__ = ["WordSearch"]
