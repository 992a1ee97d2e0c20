"""A function of the caller's as a bot with files.

It is copied with all that it refers to. So it plays like any other bot: from a snapshot, in a
process of its own, on a clock that can stop it, and with a fresh copy for each game.
"""

import functools
import hashlib
import io
import linecache
import os
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import methodcaller
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

from arena.authoring.in_process import Bot, name_of
from arena.common.errors import ArenaError
from arena.common.text import one_line, quote
from arena.packages import cache

_LOADER = '''"""A function that was copied from a notebook, with all that it refers to."""

import contextlib
import linecache
import os
import pickle
import sys

with open(os.path.join(os.path.dirname(__file__), "function.pickle"), "rb") as file:
    folder, import_path, sources, function = pickle.load(file)
with contextlib.suppress(OSError):  # in the sandbox, or on another machine
    os.chdir(folder)
sys.path += [each for each in import_path if each not in sys.path]
linecache.cache.update(sources)
calculate_move = pickle.loads(function)
'''
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_STANDARD_LIBRARY = os.path.dirname(os.__file__)  # noqa: PTH120 - compared as text


def as_argument(bot: Bot, name: str | None = None) -> str:
    """Return the BOT argument for a function, a path or a BOT, under `name` if one is given."""
    if callable(bot):
        return f"{name or name_of(bot)}={_file_of(bot)}"
    if not isinstance(bot, str | os.PathLike):
        raise ArenaError(f"{quote(bot)} is no bot. Give its calculate_move function, or its path.")
    return f"{name}={os.fspath(bot)}" if name else os.fspath(bot)


def _file_of(function: Callable[..., Any]) -> Path:
    own = [module for name, module in list(sys.modules.items()) if _is_own(name, module)]
    pickler = _Pickler(copied := io.BytesIO(), own)
    try:
        with _copied_by_value(own):
            pickler.dump(function)
    except Exception as error:  # any object may refuse, in a way of its own
        raise ArenaError(
            f"{name_of(function)} cannot be copied to a process of its own: "
            f"{one_line(str(error))}. Make that object inside the function, or use a file."
        ) from error
    import_path = [str(Path(each).absolute()) for each in sys.path if not _is_library(each)]
    content = pickle.dumps((str(Path.cwd()), import_path, pickler.sources(), copied.getvalue()))

    def fill(folder: Path) -> None:
        (folder / "function.py").write_text(_LOADER, "utf-8")
        (folder / "function.pickle").write_bytes(content)

    key = hashlib.sha256(_LOADER.encode() + content).hexdigest()[:16]
    return cache.cached_folder("functions", key, fill) / "function.py"


class _Call:
    """Stands in a pickle for what a function returns as that is loaded."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


def _empty_like(module: ModuleType) -> _Call:
    def make(name: str, package: str | None) -> ModuleType:
        empty = ModuleType(name)
        empty.__package__ = package  # for a relative import inside a function
        return empty

    return _Call(make, module.__name__, module.__package__)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Copies what `cloudpickle` alone would lose, or would repeat in every game."""

    def __init__(self, file: io.BytesIO, own: list[ModuleType]) -> None:
        super().__init__(file)
        self._modules = {id(module): _empty_like(module) for module in own}
        # Else a function would have globals apart from its module's, and miss `mybot.DEPTH = 5`.
        self.globals_ref |= {id(vars(each)): _Call(vars, self._modules[id(each)]) for each in own}
        self._cells: dict[str, str] = {}
        """A name for each cell, by the one that it has in this kernel alone."""
        self._lines: dict[str, dict[int, str]] = {}

    def sources(self) -> dict[str, Any]:
        """Return the lines of the copied code, as entries of `linecache`, for tracebacks."""
        return {
            name: (
                0,
                None,
                [lines.get(at, "\n") for at in range(1, max(lines, default=0) + 1)],
                name,
            )
            for name, lines in self._lines.items()
        }

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self._modules:
            names = {name: each for name, each in vars(value).items() if name != "__builtins__"}
            return (lambda module: module), (self._modules[id(value)],), names
        if type(value) is CodeType:
            make, parts = self.dispatch_table[CodeType](value.replace(co_filename=""))
            named = methodcaller("replace", co_filename=self._keep_source(value))
            return named, (_Call(make, *parts),)
        if type(value) is functools._lru_cache_wrapper:  # else it is looked for in `__main__`
            return (lambda f, limits: functools.lru_cache(**limits)(f)), (
                value.__wrapped__,
                value.cache_parameters(),
            )
        # `from random import choice` holds the generator that the game's seed is given to.
        if value is vars(random)["_inst"]:
            return getattr, (random, "_inst")
        if value is vars(np.random.mtrand)["_rand"]:
            return getattr, (np.random.mtrand, "_rand")
        # A generator of its own would start every game from the state that it has now.
        makers = {np.random.Generator: np.random.default_rng}
        if type(value) in (random.Random, np.random.RandomState, *makers):
            return (lambda make: make(random.getrandbits(32))), (
                makers.get(type(value), type(value)),
            )
        return super().reducer_override(value)

    def _keep_source(self, code: CodeType) -> str:
        """Note the lines of some code, and return the name of its file or cell."""
        name = file = code.co_filename
        if not os.path.isfile(file):  # noqa: PTH113 - never raises
            if file not in self._cells:
                name = f"the cell of {code.co_name.strip('<>')}"
                self._cells[file] = f"{name} {len(self._cells)}" if name in self._lines else name
            name = self._cells[file]
        numbers = {number for *_, number in code.co_lines() if number}
        self._lines.setdefault(name, {}).update({at: linecache.getline(file, at) for at in numbers})
        return name


@contextmanager
def _copied_by_value(modules: list[ModuleType]) -> Iterator[None]:
    """Have these modules' code copied as it was imported, whatever their files hold now."""
    already = cloudpickle.list_registry_pickle_by_value()
    own = [module for module in modules if module.__name__ not in already]
    for module in own:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)


def _is_own(name: str, module: object) -> bool:
    if type(module) is not ModuleType or name.partition(".")[0] in ("arena", "bots"):
        return False
    file = str(vars(module).get("__file__"))
    return vars(module).get("__name__") == name and file.endswith(".py") and not _is_library(file)


def _is_library(path: str) -> bool:
    return path.startswith(_STANDARD_LIBRARY) or not _LIBRARY_FOLDERS.isdisjoint(Path(path).parts)
