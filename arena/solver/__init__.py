"""Exact search for Dots and Boxes.

This module and `solution` import without numba; the others need it.
"""

import os
from pathlib import Path

from platformdirs import user_cache_path

CACHE_VARIABLE = "ARENA_ENGINE_CACHE"


def cache_folder() -> Path:
    """Where compiled code is kept, if it can be."""
    named = os.environ.get(CACHE_VARIABLE)
    return Path(named) if named else user_cache_path("dots-arena") / "engine"
