"""Elo, Bradley-Terry and sequential tests. Pure: counts in, figures out."""
