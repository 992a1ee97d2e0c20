"""Exact search for Dots and Boxes.

This module and `solution` import without numba; the others need it.
"""

import os
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from arena.errors import ArenaError

CACHE_VARIABLE = "ARENA_ENGINE_CACHE"


def cache_folder() -> Path:
    """Where compiled code is kept, if it can be."""
    named = os.environ.get(CACHE_VARIABLE)
    return Path(named) if named else user_cache_path("dots-arena") / "engine"


def has_engine() -> bool:
    return find_spec("numba") is not None


def require_engine(user: str) -> None:
    """Raise ArenaError, naming `user`, unless the `engine` extra is installed."""
    if not has_engine():
        raise ArenaError(
            f"{user} needs the engine extra, which is not installed. "
            "In the Dots Arena folder, run: pip install '.[engine]'"
        )
