"""Tournaments: formats and standings, which are pure, and the running of their games."""
