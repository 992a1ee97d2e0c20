"""Putting a bot back at one move of a game, in its author's own process."""
