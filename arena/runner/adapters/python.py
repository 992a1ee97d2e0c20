"""A Python file with `calculate_move`, run afresh for each game."""

import importlib.machinery as machinery
import importlib.util
import linecache
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from arena.errors import ArenaError
from arena.files import decode, read_text
from arena.runner.adapters import seeding
from arena.runner.source import FUNCTION_NAMES, MAX_SOURCE_BYTES
from arena.runner.tracebacks import BotFailure
from arena.text import nearest
from bots import helpers

_CO_COROUTINE = 0x80  # as in `inspect`, which is slow to import
_SUPPLIED = {
    "findLegalMoves": helpers.findLegalMoves,
    "find_legal_moves": helpers.findLegalMoves,
    "doesCompleteSquare": helpers.doesCompleteSquare,
    "does_complete_square": helpers.doesCompleteSquare,
}


class PythonAdapter:
    ponder = False

    def __init__(self, file: Path, folder: Path | None) -> None:
        """`folder` joins the import path for good."""
        self.file: Path | None = file
        self._path = file
        self._code: CodeType | None = None
        self._module_name = _free_module_name(file)
        if folder:
            _add_to_import_path(folder)

    def begin(self, start: dict[str, Any]) -> None:
        modules_before = len(sys.modules)
        seeding.seed(start["seed"])
        self._run_file()
        # Modules are imported only once, so numbers that they drew would shift this game alone.
        if len(sys.modules) != modules_before and seeding.drawn_since(start["seed"]):
            seeding.seed(start["seed"])
            self._run_file()

    def answer(self, state: dict[str, Any]) -> Any:
        return self._calculate_move(state["gamestate"])

    def observe(self, state: dict[str, Any]) -> None:
        pass

    def close(self) -> None:
        sys.modules.pop(self._module_name, None)

    def _run_file(self) -> None:
        self._code = self._code or _compile(self._path)
        module = sys.modules[self._module_name] = ModuleType(self._module_name)
        persistent: dict[Any, Any] = {}
        vars(module).update(
            _SUPPLIED,
            __file__=str(self._path),
            persistentData=persistent,
            persistent_data=persistent,
        )
        exec(self._code, vars(module))
        self._calculate_move = _find_function(module, self._path)
        seeding.load_numpy_random()


class _ForgivingLoader(machinery.SourceFileLoader):
    """Reads a bot's own modules in any encoding that its main file may have, and caches nothing."""

    def get_code(self, fullname: str) -> CodeType:
        return _compile(Path(self.path))

    def get_source(self, fullname: str) -> str:
        return decode(self.get_data(self.path))


def _compile(path: Path) -> CodeType:
    try:
        text = read_text(path, MAX_SOURCE_BYTES)
    except ArenaError as error:
        raise BotFailure(str(error)) from None
    # Tracebacks then quote the text that ran, whatever its encoding and any later edits.
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    return _compile_text(text, str(path))


@lru_cache(maxsize=64)  # `arena.play` loads the same files for every game
def _compile_text(text: str, filename: str) -> CodeType:
    return compile(text, filename, "exec", dont_inherit=True)


def _add_to_import_path(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    sys.path_importer_cache[str(folder)] = machinery.FileFinder(
        str(folder),
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (_ForgivingLoader, machinery.SOURCE_SUFFIXES),
    )


def _free_module_name(file: Path) -> str:
    """The file's own name, which pickle and its helpers expect, unless that would hide a module."""
    name = file.stem if file.stem.isidentifier() else "bot"
    while name in sys.modules or _is_another_module(name, file):
        name += "_"
    return name


def _is_another_module(name: str, file: Path) -> bool:
    spec = importlib.util.find_spec(name)
    return spec is not None and spec.origin != str(file)


def _find_function(module: ModuleType, path: Path) -> Callable[[dict[str, Any]], Any]:
    for name in FUNCTION_NAMES:
        function: Callable[[dict[str, Any]], Any] | None = vars(module).get(name)
        if isinstance(function, FunctionType) and function.__code__.co_flags & _CO_COROUTINE:
            raise BotFailure(f"{name} in {path.name} is async. Take that word out.")
        if callable(function):
            return function
    raise BotFailure(f"{path.name} defines no function calculate_move(gamestate).{_hint(module)}")


def _hint(module: ModuleType) -> str:
    own = {
        name: value
        for name, value in vars(module).items()
        if callable(value) and name not in _SUPPLIED
    }
    for name, value in own.items():
        if isinstance(value, type) and any(hasattr(value, each) for each in FUNCTION_NAMES):
            return f" Move it out of the class {name}, and drop its `self`."
    meant = nearest(FUNCTION_NAMES[0], own)
    return f" Should {meant} have that name?" if meant else ""
