"""Elo, Bradley-Terry and sequential tests. Pure: counts in, figures out."""

from arena.ratings.bradley_terry import Meeting, Rating, Ratings, fit_ratings
from arena.ratings.comparison import Comparison, Verdict, compare
from arena.ratings.elo import EloEstimate, elo_from_score, estimate_elo, expected_score

__all__ = [
    "Comparison",
    "EloEstimate",
    "Meeting",
    "Rating",
    "Ratings",
    "Verdict",
    "compare",
    "elo_from_score",
    "estimate_elo",
    "expected_score",
    "fit_ratings",
]
