"""Dots and Boxes."""

from arena.games.dots.game import Dots

__all__ = ["Dots"]
