"""Scrabble."""

from arena.games.scrabble.game import Scrabble

__all__ = ["Scrabble"]
