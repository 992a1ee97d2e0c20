"""What can be told of a Python file without running it: is it a bot, and what does it import?"""

import ast
import hashlib
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.text import nearest
from arena.packages.source import FUNCTION_NAMES
from arena.packages.source_text import saved_text


def is_bot_file(path: Path) -> bool:
    """Whether it defines `calculate_move`. One that does not even parse need only mention it."""
    text = _text_of(path)
    is_test = path.stem.startswith("test_") or path.stem.endswith("_test")
    return any(name in text for name in FUNCTION_NAMES) and _binds_function(text, not is_test)


def misspelt_function(path: Path) -> str | None:
    """The name of a function in a file that is no bot, if it is nearly `calculate_move`."""
    tree = _parse(_text_of(path))
    names = [node.name for node in (tree.body if tree else ()) if isinstance(node, ast.FunctionDef)]
    return nearest(FUNCTION_NAMES[0], names)


def own_modules(entry: Path, root: Path, only_package: str | None = None) -> list[Path]:
    """`entry` and every file under `root` that it imports, directly or not."""
    found = [entry]
    for path in found:
        for parts in _imports(path, root):
            if only_package in (None, parts[0]):
                found += [file for file in _module_files(root, parts) if file not in found]
    return found


def version_of(files: list[Path]) -> str:
    """A hash of the files' text, whatever their encoding and line ends."""
    texts = sorted(_text_of(path).rstrip() for path in files)
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:8]


def syntax_of(path: Path) -> list[ast.AST]:
    """Every node of a file; none if it does not parse."""
    return _nodes(_text_of(path))


def names_bound_in(path: Path) -> set[str]:
    tree = _parse(_text_of(path)) or ast.Module([], [])
    classes = (node.name for node in tree.body if isinstance(node, ast.ClassDef))
    return {*_names_bound(tree, imports=True), *classes}


@lru_cache(maxsize=64)  # `arena.play` looks at the same files for every game
def _nodes(text: str) -> list[ast.AST]:
    tree = _parse(text)
    return list(ast.walk(tree)) if tree else []


def _text_of(path: Path) -> str:
    try:
        return saved_text(path)
    except ArenaError:
        return ""  # loading the bot reports it


def _parse(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=1024)  # every sandbox of a class's loose files asks about all of them
def _binds_function(text: str, imports: bool) -> bool:
    tree = _parse(text)
    return tree is None or any(name in FUNCTION_NAMES for name in _names_bound(tree, imports))


def _names_bound(tree: ast.Module, imports: bool) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias) and imports:
            yield node.asname or node.name


def _imports(path: Path, root: Path) -> Iterator[list[str]]:
    for node in syntax_of(path):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.relative_to(root).parts[: -node.level] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*package, *module, alias.name] for alias in node.names)


def _module_files(root: Path, parts: list[str]) -> Iterator[Path]:
    for part in parts:
        candidates = (root / part / "__init__.py", root / f"{part}.py")
        yield from (file for file in candidates if _is_file(file))
        root /= part


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
