"""Packages: finding a bot, and working out which files and which version it has."""
