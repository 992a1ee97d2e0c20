"""Helpers for writing a Scrabble bot. The house bots are this package's modules."""

from bots.scrabble.plays import Play, dump_or_pass, find_plays

__all__ = ["Play", "dump_or_pass", "find_plays"]
