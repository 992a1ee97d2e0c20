"""A game of Dots and Boxes judged against perfect play.

Importing this needs no numba; judging a game does.
"""

from arena.analysis.judgement import KINDS, Analysis, Appraisal, Kind, MoveAnalysis
from arena.analysis.running import (
    DEFAULT_SECONDS,
    analyze,
    analyze_stored,
    appraise_variation,
    can_analyze,
    prepare,
    require_analysis,
    stored_analysis,
)

__all__ = [
    "DEFAULT_SECONDS",
    "KINDS",
    "Analysis",
    "Appraisal",
    "Kind",
    "MoveAnalysis",
    "analyze",
    "analyze_stored",
    "appraise_variation",
    "can_analyze",
    "prepare",
    "require_analysis",
    "stored_analysis",
]
