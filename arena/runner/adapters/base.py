"""Whatever chooses the moves, behind one blocking interface."""

from pathlib import Path
from typing import Any, Protocol

from arena.runner.source import python_file


class BotAdapter(Protocol):
    """Its methods take wire messages as dicts, and raise when the bot fails."""

    file: Path | None
    """The Python file that a traceback should point into."""
    ponder: bool
    """Whether it needs the states in which it is not the mover."""

    def begin(self, start: dict[str, Any]) -> None:
        """Get ready for a game, off the move clock."""

    def answer(self, state: dict[str, Any]) -> Any:
        """The move for a state that wants one. Raises Unsendable for an answer that is none."""

    def observe(self, state: dict[str, Any]) -> None:
        """Take note of a state that wants none."""

    def close(self) -> None:
        """Give up whatever it holds."""


def adapter_for(kind: str, target: str, folder: str | None) -> BotAdapter:
    """Each kind is imported when it is needed, so that a bot's process starts fast."""
    if kind == "exec":
        from arena.runner.adapters.program import ProgramAdapter

        return ProgramAdapter(target, folder)
    if kind == "leuven":
        from arena.runner.adapters.leuven import LeuvenAdapter

        return LeuvenAdapter(target)
    from arena.runner.adapters.python import PythonAdapter

    return PythonAdapter(python_file(kind, target), Path(folder) if folder else None)
