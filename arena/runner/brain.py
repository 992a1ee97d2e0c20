"""Whatever chooses the moves, behind one blocking interface."""

from pathlib import Path
from typing import Any, Protocol


class Brain(Protocol):
    """Both methods take wire messages as dicts, and raise when the bot fails."""

    file: Path | None
    """The Python file that a traceback should point into."""
    ponder: bool
    """Whether it needs the states in which it is not the mover."""

    def begin(self, start: dict[str, Any]) -> None:
        """Get ready for a game, off the move clock."""

    def answer(self, state: dict[str, Any]) -> Any:
        """The move for a state that wants one."""

    def observe(self, state: dict[str, Any]) -> None:
        """Take note of a state that wants none."""
