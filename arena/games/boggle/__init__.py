"""Boggle."""

from arena.games.boggle.game import Boggle

__all__ = ["Boggle"]
