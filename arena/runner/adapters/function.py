"""A `calculate_move` function of the caller's own, as `arena.play` takes it."""

from collections.abc import Callable
from typing import Any

from arena.runner.adapters.base import BotAdapter


class FunctionAdapter(BotAdapter):
    """Calls the function, and does nothing else."""

    def __init__(self, calculate_move: Callable[[dict[str, Any]], Any]) -> None:
        self._calculate_move = calculate_move

    def answer(self, state: dict[str, Any]) -> Any:
        return self._calculate_move(state["gamestate"])
