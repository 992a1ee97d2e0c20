"""Exact search for Dots and Boxes.

This module and `solution` import without numba; the others need it.
"""

from importlib.util import find_spec

from arena.errors import ArenaError


def has_engine() -> bool:
    return find_spec("numba") is not None


def require_engine(user: str) -> None:
    """Raise ArenaError, naming `user`, unless the `engine` extra is installed."""
    if not has_engine():
        raise ArenaError(
            f"{user} needs the engine extra, which is not installed. "
            "In the Dots Arena folder, run: pip install '.[engine]'"
        )
