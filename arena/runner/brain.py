"""Whatever chooses the moves, behind one blocking interface."""

from pathlib import Path
from typing import Any, Protocol

from arena.runner.source import python_file


class Brain(Protocol):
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


def brain_for(kind: str, target: str, folder: str | None) -> Brain:
    """Each kind is imported when it is needed, so that a bot's process starts fast."""
    if kind == "exec":
        from arena.runner.program_brain import ProgramBrain

        return ProgramBrain(target, folder)
    if kind == "leuven":
        from arena.runner.leuven_brain import LeuvenBrain

        return LeuvenBrain(target)
    from arena.runner.python_brain import PythonBrain

    return PythonBrain(python_file(kind, target), Path(folder) if folder else None)
