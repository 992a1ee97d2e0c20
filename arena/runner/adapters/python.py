"""A Python file with `calculate_move`, run afresh for each game."""

import builtins
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from types import FunctionType, ModuleType
from typing import Any

from arena.common.errors import BotFailure
from arena.common.text import nearest, suggestion
from arena.packages.source_text import FUNCTION_NAMES
from arena.runner.adapters import seeding
from arena.runner.adapters.base import BotAdapter, take_python_report
from arena.runner.adapters.bot_file import SUPPLIED, BotFile
from arena.runner.adapters.environment import BotEnvironment
from arena.runner.adapters.leftovers import Leftovers
from arena.runner.launch import Launch
from arena.runner.tracebacks import add_hint, call_noting_return, place_of
from bots import params

_CO_VARARGS, _CO_GENERATOR, _CO_COROUTINE = 0x4, 0x20, 0x80  # `inspect` is slow to import

_CalculateMove = Callable[[dict[str, Any]], Any]


class PythonAdapter(BotAdapter):
    """Runs the file and calls its function, in the bot's own process or in the caller's."""

    def __init__(self, launch: Launch, *, has_own_process: bool) -> None:
        self._launch = launch
        self._bot = BotFile(launch)
        self.file = self._bot.path
        self.call: Callable[[_CalculateMove, dict[str, Any]], Any] | None = None
        """A debugger or a profiler, which is to call the function with each gamestate."""
        self._calculate_move: _CalculateMove | None = None
        self._notes_returns = has_own_process and launch.top is not None  # not for a house bot
        self._leftovers = Leftovers() if has_own_process else None
        self._each_call: AbstractContextManager[None] = nullcontext()
        self._environment = BotEnvironment(launch, self._bot)
        # Not yet: it may run a library's code, and a failure before the hello is the arena's.
        self._is_to_enter = has_own_process
        if not has_own_process and (launch.top or launch.params):
            self._each_call = self._environment

    @property
    def declared(self) -> "dict[str, params.Declared]":
        """The parameters that the bot has asked for so far."""
        return self._environment.declared

    def begin(self, start: dict[str, Any]) -> None:
        self.returned_at = None
        if self._is_to_enter:
            self._is_to_enter = False
            self._environment.enter_for_good()
        with self._each_call:
            if self._environment.workdir:
                os.chdir(self._environment.workdir)
            seeding.seed(start["seed"])
            try:
                with self._watching_imports():
                    module = self._bot.run()
            except ImportError as error:
                self._hint_at_install(error)
                raise
            self._calculate_move = _find_function(module, self._bot.path.name)
            self._check_params()
            seeding.load_numpy_random()

    def answer(self, state: dict[str, Any]) -> Any:
        assert self._calculate_move is not None
        gamestate = state["gamestate"]
        take_python_report()  # from loading, or from a turn that crashed
        with self._each_call:
            try:
                if self.call:
                    move = self.call(self._calculate_move, gamestate)
                elif self._notes_returns:
                    move, self.returned_at = call_noting_return(self._calculate_move, gamestate)
                else:
                    move = self._calculate_move(gamestate)
            except ImportError as error:
                self._hint_at_install(error)
                raise
        self.report = take_python_report()
        return move

    def clean_up(self) -> bool:
        self._calculate_move = None
        return self._leftovers is not None and self._leftovers.are_harmless(self._bot.unload)

    def close(self) -> None:
        with self._each_call:
            self._bot.unload()

    def _hint_at_install(self, error: ImportError) -> None:
        if self._launch.needs_install:
            add_hint(error, "its requirements.txt is installed only with --install")

    @contextmanager
    def _watching_imports(self) -> Iterator[None]:
        """Keep what a module draws or starts as it is imported from counting as this game's."""
        plain_import = builtins.__import__

        def watched_import(name: str, /, *arguments: Any, **options: Any) -> ModuleType:
            if not (arguments and self._bot.is_running_in(arguments[0])):
                return plain_import(name, *arguments, **options)
            is_new = name not in sys.modules
            keeping = self._leftovers.keeping() if self._leftovers and is_new else nullcontext()
            with seeding.undisturbed(), keeping:
                return plain_import(name, *arguments, **options)

        builtins.__import__ = watched_import  # type: ignore[assignment]
        try:
            yield
        finally:
            if builtins.__import__ is watched_import:  # a library may have put its own on top
                builtins.__import__ = plain_import

    def _check_params(self) -> None:
        for name in self._launch.params or ():
            if name not in (*params.declared, *(self._launch.quoted_params or ())):
                hint = suggestion(name, params.declared) if params.declared else "It has none."
                raise BotFailure(f"{self._bot.path.name} declares no parameter {name}. {hint}")


def _find_function(module: ModuleType, file_name: str) -> _CalculateMove:
    for name in FUNCTION_NAMES:
        function: _CalculateMove | None = vars(module).get(name)
        if isinstance(function, FunctionType) and (fault := _fault_of(function, name)):
            place = place_of(function.__code__.co_filename, function.__code__.co_firstlineno)
            raise BotFailure(f"{name} in {file_name} {fault} ({place})")
        if callable(function):
            return function
    raise BotFailure(f"{file_name} defines no function calculate_move(gamestate).{_hint(module)}")


def _fault_of(function: FunctionType, name: str) -> str | None:
    """Return why calling a function with the gamestate could never give a move."""
    code, remedy = function.__code__, f"Write `def {name}(gamestate):`."
    if code.co_flags & _CO_COROUTINE:
        return "is async. Take that word out."
    if code.co_flags & _CO_GENERATOR:
        return "yields. Make it return its move."
    if not code.co_argcount and not code.co_flags & _CO_VARARGS:
        return f"takes no gamestate. {remedy}"
    lacks_keyword = code.co_kwonlyargcount > len(function.__kwdefaults__ or ())
    if lacks_keyword or code.co_argcount - len(function.__defaults__ or ()) > 1:
        return f"needs more than the gamestate, which is all that it is given. {remedy}"
    return None


def _hint(module: ModuleType) -> str:
    own = {
        name: value
        for name, value in vars(module).items()
        if callable(value) and name not in SUPPLIED
    }
    for name, value in own.items():
        if isinstance(value, type) and any(hasattr(value, each) for each in FUNCTION_NAMES):
            return f" Move it out of the class {name}, and drop its `self`."
    meant = nearest(FUNCTION_NAMES[0], own)
    return f" Should {meant} have that name?" if meant else ""
