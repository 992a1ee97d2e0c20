"""Bringing an older store up to date. A released migration is never edited."""
