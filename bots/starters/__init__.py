"""The first bot that `arena new` writes for each game."""
