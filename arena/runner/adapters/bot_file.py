"""A bot's main file as a module: its names, and running it."""

import importlib
import importlib.util
import linecache
import re
import sys
import weakref
from functools import cached_property, lru_cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from arena.common.errors import ArenaError, BotFailure
from arena.packages.source_text import TABLE_REMEDY, source_text
from arena.runner.launch import Launch
from arena.runner.tracebacks import place_of
from bots import helpers

SUPPLIED = {
    "findLegalMoves": helpers.findLegalMoves,
    "find_legal_moves": helpers.findLegalMoves,
    "doesCompleteSquare": helpers.doesCompleteSquare,
    "does_complete_square": helpers.doesCompleteSquare,
}
_WHILE_TRUE = re.compile(r"^while\W+(True|1)\b", re.MULTILINE)
_ENDLESS = (
    "A loop outside any function never ends, so the bot would never finish loading. "
    "Take it out: the arena calls calculate_move for each move."
)


class _Marker:
    """Lies among a module's globals, and so lives exactly as long as they do."""


class BotFile:
    """The file that holds `calculate_move`. Each run of it makes a new module."""

    def __init__(self, launch: Launch) -> None:
        self.path = Path(launch.top or "", launch.target)
        self.module: ModuleType | None = None
        self._package = ""
        if launch.package and launch.has_relative_imports:
            name, folder = launch.package
            inside = self.path.parent.relative_to(Path(launch.top or "", folder))
            self._package = ".".join([name, *inside.parts])

    @cached_property
    def names(self) -> list[str]:
        """Its names in `sys.modules`. The first is its `__name__`, which pickle goes by."""
        short = self.path.stem if self.path.stem.isidentifier() else "bot"
        inside_package = [f"{self._package}.{short}"] if self._package else []
        while short in sys.modules or short == self._package or self._is_another_module(short):
            short += "_"
        return [*inside_package, short]

    @cached_property
    def _code(self) -> CodeType:
        code = _compile(self.path)
        if line := _endless_loop("".join(linecache.getlines(str(self.path)))):
            raise BotFailure(f"{_ENDLESS} ({place_of(str(self.path), line)})")
        return code

    def run(self) -> ModuleType:
        if self._package:
            importlib.import_module(self._package)
        module = self.module = ModuleType(self.names[0])
        persistent: dict[Any, Any] = {}
        vars(module).update(
            SUPPLIED,
            __file__=str(self.path),
            __package__=self._package,
            __spec__=ModuleSpec(self.names[0], None, origin=str(self.path)),
            __marker__=_Marker(),
            persistentData=persistent,
            persistent_data=persistent,
        )
        sys.modules.update(dict.fromkeys(self.names, module))
        exec(self._code, vars(module))
        return module

    def is_running_in(self, namespace: object) -> bool:
        return self.module is not None and namespace is vars(self.module)

    def unload(self) -> weakref.ref[Any]:
        """Forget the module. The reference lives for as long as something holds its globals."""
        module, self.module = self.module, None
        for name in self.names:
            sys.modules.pop(name, None)
        return weakref.ref(getattr(module, "__marker__", None) or _Marker())

    def _is_another_module(self, name: str) -> bool:
        spec = importlib.util.find_spec(name)
        return spec is not None and spec.origin != str(self.path)


class ForgivingLoader(SourceFileLoader):
    """Reads a bot's own modules in any encoding that its main file may have, and caches nothing."""

    def get_code(self, fullname: str) -> CodeType:
        return _compile(Path(self.path))

    def get_source(self, fullname: str) -> str:
        return source_text(Path(self.path))


def _endless_loop(text: str) -> int | None:
    """Return the line of a `while True` at the top level that only a crash could leave."""
    if not _WHILE_TRUE.search(text):
        return None
    import ast  # slow to import, and few bots come this far

    for loop in ast.parse(text).body:
        match loop:
            case ast.While(test=ast.Constant(value=condition)) if condition:
                if not any(isinstance(node, ast.Break) for node in ast.walk(loop)):
                    return loop.lineno
    return None


def _compile(path: Path) -> CodeType:
    try:
        text = source_text(path)
    except ArenaError as error:
        raise BotFailure(str(error)) from None
    # Tracebacks then quote the text that ran, whatever its encoding and any later edits.
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    try:
        return _compile_text(text, str(path))
    except MemoryError:
        cause = f"{path.name} is too large for Python to compile in the bot's memory"
        raise BotFailure(f"{cause}: {TABLE_REMEDY}.") from None


@lru_cache(maxsize=64)  # `arena.play` loads the same files for every game
def _compile_text(text: str, filename: str) -> CodeType:
    return compile(text, filename, "exec", dont_inherit=True)
