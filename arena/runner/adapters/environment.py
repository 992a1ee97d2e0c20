"""What a Python bot finds around it: its folder, import path, `__main__` and parameters."""

import json
import os
import site
import sys
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from arena.runner.adapters.bot_file import BotFile
from arena.runner.adapters.finders import FolderFinder, LastFinder
from arena.runner.launch import PARAMS_VARIABLE, Launch
from bots import params

WORKER_VARIABLE = "ARENA_POOL_WORKER"
"""Tells the workers of a bot's pool which bot they work for."""
_WORKER_SCRIPT = Path(__file__).with_name("pool_worker.py")
_LIBRARY = str(Path(os.__file__).parent)


class BotEnvironment:
    """As nearly as is safe, what `python bot.py` would set up.

    A bot's own process enters it for good. `arena.play` enters it for each call, so that two bots
    may each have a `helper.py`, and the caller's own modules are left alone.
    """

    def __init__(self, launch: Launch, bot: BotFile) -> None:
        self._launch = launch
        self._bot = bot
        self._top = Path(launch.top) if launch.top else None
        self.workdir = self._top and self._top / launch.workdir
        self._folder = str(bot.path.parent)
        self._first = launch.first_modules
        self.declared: dict[str, params.Declared] = {}
        self._modules: dict[str, ModuleType] = {}
        if self._top:
            self._modules["__main__"] = _main_module(bot)
            self._finder = FolderFinder(bot.path.parent, self._first)
            around = [each for each in bot.path.parents if each.is_relative_to(self._top)]
            package = launch.package and (launch.package[0], self._top / launch.package[1])
            self._last_finder = LastFinder(around, package)

    def enter_for_good(self) -> None:
        self.__enter__()
        if self._top:
            self._modules["__main__"].__file__ = str(_WORKER_SCRIPT)
            os.environ[WORKER_VARIABLE] = json.dumps([self._folder, self._launch._asdict()])

    def __enter__(self) -> None:
        undo = self._undo = ExitStack()
        undo.callback(setattr, params, "declared", params.declared)
        params.declared = self.declared
        given = self._launch.params and json.dumps(self._launch.params)
        undo.callback(_set_variable, PARAMS_VARIABLE, _set_variable(PARAMS_VARIABLE, given or None))
        if not self.workdir:
            return
        undo.callback(os.chdir, os.getcwd())  # noqa: PTH109 - several times faster
        os.chdir(self.workdir)
        undo.callback(setattr, sys, "path", sys.path)
        sys.path = self._path
        undo.callback(sys.path_importer_cache.pop, self._folder, None)
        sys.path_importer_cache[self._folder] = self._finder
        sys.meta_path.append(self._last_finder)
        undo.callback(sys.meta_path.remove, self._last_finder)
        self._swap_modules_in()

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    @cached_property
    def _path(self) -> list[str]:
        """A loose file's folder comes after the libraries, and the caller's folders come last."""
        start = sys.path.index(_LIBRARY) if _LIBRARY in sys.path else 0
        libraries, callers = sys.path[start:], sys.path[:start]
        if self._launch.libraries:
            whole, sys.path = sys.path, libraries[:2]
            site.addsitedir(self._launch.libraries)
            libraries, sys.path = [*sys.path, *libraries[2:]], whole
        if self._first is None:
            return [*libraries, self._folder, *callers]
        return [self._folder, *libraries, *callers]

    def _swap_modules_in(self) -> None:
        hidden = [name for name in self._modules if name in sys.modules]
        if taken := {name for name in self._first or () if name in sys.modules}:
            hidden += [name for name in sys.modules if name.partition(".")[0] in taken]
        displaced = {name: sys.modules.pop(name) for name in set(hidden)}
        self._undo.callback(self._swap_modules_out, next(reversed(sys.modules)), displaced)
        sys.modules.update(self._modules)

    def _swap_modules_out(self, newest: str, displaced: dict[str, ModuleType]) -> None:
        own = {}
        for name in reversed(sys.modules):
            if name == newest:
                break
            if name in self._modules or self._is_own(name):
                own[name] = sys.modules[name]
        self._modules = own
        for name in own:
            del sys.modules[name]
        sys.modules.update(displaced)

    def _is_own(self, name: str) -> bool:
        """Whether a module came from the bot's folders, and not a virtual environment in them."""
        top_name = name.partition(".")[0]
        top = sys.modules.get(top_name)
        places = getattr(top, "__path__", None) or [getattr(top, "__file__", None) or ""]
        is_ours = top_name in ("arena", "bots") and top_name not in (self._first or ())
        return not is_ours and any(
            Path(place).is_relative_to(self._top or "") and "site-packages" not in place
            for place in places
        )


def _main_module(bot: BotFile) -> ModuleType:
    """A stand-in through which a pickle that was made by `python bot.py` finds its classes."""
    main, real = ModuleType("__main__"), sys.modules["__main__"]

    def look_up(name: str) -> Any:
        is_bots = not name.startswith("__") and hasattr(bot.module, name)
        return getattr(bot.module if is_bots else real, name)

    vars(main)["__getattr__"] = look_up
    return main


def _set_variable(name: str, value: str | None) -> str | None:
    """Set or remove an environment variable, and return the value that it had."""
    before = os.environ.pop(name, None)
    if value is not None:
        os.environ[name] = value
    return before
