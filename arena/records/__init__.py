"""The record of a game, and match logs."""
