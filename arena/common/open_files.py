"""This process's limit of open files, which is 256 on macOS and often 1,024 on Linux."""

import sys
from contextlib import suppress

from arena.common.errors import warn

_SPARE = 64
_PER_GAME = 24
"""The sockets, pipes and meters of two bots that play, and of two that wait for their next game."""


def allow(wanted: int) -> int:
    """Raise the limit towards `wanted`, and return how many of those files may be open."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < 0 or soft >= wanted:  # below 0 is no limit
        return wanted
    with suppress(ValueError, OSError):
        most = wanted if hard < 0 else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def for_games(games: int) -> int:
    """How many files a process needs that plays so many games at once."""
    return _SPARE + _PER_GAME * games


def games_in(files: int) -> int:
    return max(1, (files - _SPARE) // _PER_GAME)


def allow_games(wanted: int) -> int:
    """Make room for so many games at once. If there is less, warn, and return how many fit."""
    games = games_in(files := allow(for_games(wanted)))
    if games < wanted:
        warn(
            f"The system allows only {files} open files, so the games are played {games} at a "
            f"time, not {wanted}. For more, raise the hard limit that `ulimit -Hn` shows."
        )
    return games
