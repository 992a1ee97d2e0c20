"""Dots Arena: a Dots-and-Boxes bot competition server.

What is exported here is the public Python API. It is imported on first use, because every bot's
process imports this package and must start fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arena import learn as learn
    from arena.api import analyze, compare, games, match, tournament
    from arena.authoring.play import play
    from arena.authoring.puzzles.taking import take_puzzles
    from arena.common.errors import ArenaError
    from arena.records.log_reader import read_log
    from arena.records.record import GameRecord
    from arena.solver.solution import solve

__all__ = [
    "ArenaError",
    "GameRecord",
    "analyze",
    "compare",
    "games",
    "match",
    "play",
    "read_log",
    "solve",
    "take_puzzles",
    "tournament",
]

_HOMES = {
    "ArenaError": "arena.common.errors",
    "GameRecord": "arena.records.record",
    "analyze": "arena.api",
    "compare": "arena.api",
    "match": "arena.api",
    "play": "arena.authoring.play",
    "read_log": "arena.records.log_reader",
    "solve": "arena.solver.solution",
    "take_puzzles": "arena.authoring.puzzles.taking",
}


def __getattr__(name: str) -> Any:
    if name in ("api", "games", "learn", "tournament"):  # `games` and `tournament` can be called
        return import_module(f"arena.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'arena' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
