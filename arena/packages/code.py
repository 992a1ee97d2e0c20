"""What a Python bot's code refers to, as far as can be told without running it."""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from arena.packages.inspection import own_modules, syntax_of


class Code:
    """A bot's main file, and the modules of its own that it imports."""

    def __init__(self, entry: Path, others: Iterable[Path] = ()) -> None:
        """`others` are files that it may reach in other ways, as by adding to `sys.path`."""
        self.beside = own_modules(entry, entry.parent)
        """The main file, and what it imports from its folder."""
        self.further: list[Path] = []
        self.imports: dict[str, set[str]] = defaultdict(set)
        """What is taken from each top-level module."""
        self.strings: set[str] = set()
        """With `*` for what a formatted string leaves open."""
        self._words: set[str] = set()
        for path in self.beside:
            self._read(path)
        beside = {_module_name(path) for path in self.beside} | sys.stdlib_module_names
        waiting = [path for path in others if _module_name(path) not in beside]
        while reached := [path for path in waiting if self._names(path)]:
            waiting = [path for path in waiting if path not in reached]
            self.further += reached
            for path in reached:
                self._read(path)

    def _names(self, path: Path) -> bool:
        return _module_name(path) in self._words or path.name in self.strings

    def _read(self, path: Path) -> None:
        modules: dict[str, str] = {}  # by the name that they are bound to
        nodes = syntax_of(path)
        for node in nodes:
            match node:
                case ast.Import(names=aliases):
                    for alias in aliases:
                        top, *inside = alias.name.split(".")
                        self._words.update([top, *inside])
                        self.imports[top].update(inside[:1])
                        modules[alias.asname or top] = top
                case ast.ImportFrom(module=module, names=aliases, level=level):
                    parts = (module or "").split(".")
                    taken = [alias.name for alias in aliases]
                    self._words.update([*parts, *taken])
                    if not level:
                        self.imports[parts[0]].update(parts[1:2] or taken)
                case ast.JoinedStr(values=values):
                    self.strings.add("".join(_text_or_star(each) for each in values))
                case ast.Constant(value=str(text)):
                    self.strings.add(text)
                case ast.Call(
                    func=ast.Attribute(attr="import_module") | ast.Name(id="import_module"),
                    args=[ast.Constant(value=str(name)), *_],
                ):
                    self._words.update(name.split("."))
        for node in nodes:
            match node:
                case ast.Attribute(value=ast.Name(id=name), attr=attribute) if name in modules:
                    self.imports[modules[name]].add(attribute)


def relative_depth(path: Path) -> int:
    """How many packages up its relative imports reach; 0 if it has none."""
    levels = (node.level for node in syntax_of(path) if isinstance(node, ast.ImportFrom))
    return max(levels, default=0)


def _module_name(path: Path) -> str:
    return path.parent.name if path.name == "__init__.py" else path.stem


def _text_or_star(part: ast.expr) -> str:
    return str(part.value) if isinstance(part, ast.Constant) else "*"
