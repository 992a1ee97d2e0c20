"""Exact search for Dots and Boxes.

This module and `solution` import without numba; the others need it.
"""

import os
from pathlib import Path

from platformdirs import user_cache_path

from arena.common.extras import has_extra, require_extra

CACHE_VARIABLE = "ARENA_ENGINE_CACHE"


def cache_folder() -> Path:
    """Where compiled code is kept, if it can be."""
    named = os.environ.get(CACHE_VARIABLE)
    return Path(named) if named else user_cache_path("dots-arena") / "engine"


def has_engine() -> bool:
    return has_extra("engine")


def require_engine(user: str) -> None:
    """Raise ArenaError, naming `user`, unless the `engine` extra is installed."""
    require_extra("engine", user)
