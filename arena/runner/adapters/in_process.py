"""A bot's file run inside the caller's process, as nearly as can be as it runs in its own."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from arena.runner.adapters.base import BotAdapter

_LIBRARY = str(Path(os.__file__).parent)
_Result = TypeVar("_Result")


class FunctionAdapter:
    file: Path | None = None
    ponder = False

    def __init__(self, calculate_move: Callable[[dict[str, Any]], Any]) -> None:
        self._calculate_move = calculate_move

    def begin(self, start: dict[str, Any]) -> None:
        pass

    def answer(self, state: dict[str, Any]) -> Any:
        return self._calculate_move(state["gamestate"])

    def observe(self, state: dict[str, Any]) -> None:
        pass

    def close(self) -> None:
        pass


class InProcessAdapter:
    """Its folder and its own modules are in place only during its calls.

    So two bots may each have a `helper.py`, and the next game sees the files as they are by then.
    """

    def __init__(self, make_adapter: Callable[[], BotAdapter], folder: str) -> None:
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}
        # As in its own process, the libraries come before its folder. The caller's folders follow.
        first = sys.path.index(_LIBRARY) if _LIBRARY in sys.path else 0
        self._path = [*sys.path[first:], folder, *sys.path[:first]]
        self._adapter = self._at_home(make_adapter)
        self.file = self._adapter.file
        self.ponder = self._adapter.ponder

    def begin(self, start: dict[str, Any]) -> None:
        self._at_home(lambda: self._adapter.begin(start))

    def answer(self, state: dict[str, Any]) -> Any:
        return self._at_home(lambda: self._adapter.answer(state))

    def observe(self, state: dict[str, Any]) -> None:
        self._at_home(lambda: self._adapter.observe(state))

    def close(self) -> None:
        self._at_home(self._adapter.close)
        sys.path_importer_cache.pop(self._folder, None)

    def _at_home(self, call: Callable[[], _Result]) -> _Result:
        away = os.getcwd()  # noqa: PTH109 - several times faster
        displaced = {name: sys.modules[name] for name in self._modules if name in sys.modules}
        newest = next(reversed(sys.modules))
        sys.modules.update(self._modules)
        callers_path, sys.path = sys.path, self._path
        try:
            os.chdir(self._folder)
            return call()
        finally:
            os.chdir(away)
            sys.path = callers_path
            self._adopt_modules_after(newest)
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.modules.update(displaced)

    def _adopt_modules_after(self, newest: str) -> None:
        for name in reversed(sys.modules):
            if name == newest:
                return
            if name in self._modules or self._is_own(name):
                self._modules[name] = sys.modules[name]

    def _is_own(self, name: str) -> bool:
        """Found by way of the folder itself, not of a virtual environment somewhere below it."""
        top = sys.modules.get(name.partition(".")[0])
        places = getattr(top, "__path__", None) or [getattr(top, "__file__", None) or ""]
        return name.partition(".")[0] not in ("arena", "bots") and any(
            Path(place).parent == Path(self._folder) for place in places
        )
