"""Searching for the best values of a bot's parameters. Only `search` imports Optuna."""
