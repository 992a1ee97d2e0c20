"""pdb and cProfile around one call of a bot's function."""

import bdb
import cProfile
import pdb
import pstats
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

_Function = Callable[[dict[str, Any]], Any]


class _Stepper(pdb.Pdb):
    """Notes that the user has quit, which `runcall` would report as a move of None."""

    has_quit = False

    def set_quit(self) -> None:
        self.has_quit = True
        super().set_quit()


def step_into(function: _Function, gamestate: dict[str, Any]) -> Any:
    """Stop at the function's first line. Raises BdbQuit if the user quits."""
    debugger = _Stepper()
    move = debugger.runcall(function, gamestate)
    if debugger.has_quit:
        raise bdb.BdbQuit
    return move


class Cost(NamedTuple):
    """The time that one function took during a call of the bot."""

    function: str
    calls: int
    own_ms: float
    total_ms: float
    """With all that it called."""


class Profiler:
    """Times the functions that run within `call`."""

    def __init__(self) -> None:
        self._profile = cProfile.Profile()
        self._has_run = False

    def call(self, function: _Function, gamestate: dict[str, Any]) -> Any:
        self._has_run = True
        return self._profile.runcall(function, gamestate)

    def costs(self) -> list[Cost]:
        """Return each function's cost, the largest own time first."""
        rows = vars(pstats.Stats(self._profile))["stats"] if self._has_run else {}
        costs = [
            Cost(
                f"{name} ({Path(file).name}:{line})" if line else name,
                calls,
                own * 1000,
                total * 1000,
            )
            for (file, line, name), (_, calls, own, total, _) in rows.items()
            if "_lsprof" not in name
        ]
        return sorted(costs, key=lambda cost: -cost.own_ms)
