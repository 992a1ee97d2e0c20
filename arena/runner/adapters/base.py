"""The interface behind which every kind of bot chooses its moves."""

import sys
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from arena.runner.launch import Launch


class BotAdapter(ABC):
    """Speaks for one bot. Its methods take wire messages as dicts, and raise if the bot fails."""

    file: Path | None = None
    """The Python file that a traceback should point into."""
    ponder = False
    """Whether it needs the states in which it is not the mover."""
    is_paid = False
    """Whether each answer costs tokens, and depends on the position alone."""
    returned_at: str | None = None
    """Where in its code the last answer came from, which is told if the move is invalid."""
    report: dict[str, object] | None = None
    """What it told of its thinking while it chose the last answer."""

    def begin(self, start: dict[str, Any]) -> None:
        """Get ready for a game, off the move clock."""
        return

    @abstractmethod
    def answer(self, state: dict[str, Any]) -> Any:
        """The move for a state that wants one. Raises Unsendable for an answer that is none."""

    def observe(self, state: dict[str, Any]) -> None:
        """Take note of a state that wants none."""
        return

    def report_so_far(self) -> dict[str, object]:
        """What it has told of its thinking in a turn that is not over."""
        return {**(self.report or {}), **take_python_report()}

    def clean_up(self) -> bool:
        """Let go of the game that has ended. Returns whether it can play another unharmed."""
        return True

    def close(self) -> None:
        """Give up whatever it holds."""
        return


def take_python_report() -> dict[str, object]:
    """Return what `bots.report` was given since the last call. Only a bot that reports loads it."""
    reporting = sys.modules.get("bots.reporting")
    return reporting.take() if reporting else {}


def adapter_for(launch: Launch, *, has_own_process: bool) -> BotAdapter:
    """The adapter for a bot. Only its kind is imported, so that the process starts fast."""
    if launch.adapter == "exec":
        from arena.runner.adapters.program import ProgramAdapter

        return ProgramAdapter(launch)
    if launch.adapter == "leuven":
        from arena.runner.adapters.leuven import LeuvenAdapter

        return LeuvenAdapter(launch.target)
    from arena.runner.adapters.python import PythonAdapter

    return PythonAdapter(launch, has_own_process=has_own_process)
