"""Parsing a Python file into the few facts that the arena needs. Call it through `capped`."""

import ast
import re
import warnings
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arena.common.errors import ArenaError, raise_if_arena_fault
from arena.packages.capped import TooLarge
from arena.packages.source_text import FUNCTION_NAMES, saved_text

MAX_TOKENS = 1_000_000
"""Names, values and signs in one file. A row of numbers counts as one."""
_MAX_STRINGS = 5000
_LONGEST_STRING = 1000
_NUMBER = r"\d[\w.]*+(?:[-+]\d++)?"
_STRING = r"""QQQ(?:[^Q\\]++|\\[\s\S]|Q(?!QQ))*+(?:QQQ)?|Q(?:[^Q\\\n]++|\\[\s\S])*+Q?"""
_STRINGS = "|".join(_STRING.replace("Q", quote) for quote in "'\"")
_ROW = rf"{_NUMBER}(?:\s*+,\s*+[-+]?{_NUMBER}){{7,}}+"
_TOKEN = re.compile(rf"(?P<row>{_ROW})|#.*|[\w.]+|{_STRINGS}|\S")


class Import(NamedTuple):
    """One name in an import statement."""

    module: tuple[str, ...]
    taken: str | None
    """What `from` takes out of the module."""
    level: int
    """How many dots it begins with."""


class Outline(NamedTuple):
    """What a Python file binds, imports and quotes."""

    names: frozenset[str] = frozenset()
    """Of its functions and variables. If it does not parse, `calculate_move` if it mentions it."""
    imported_names: frozenset[str] = frozenset()
    classes: tuple[str, ...] = ()
    functions: tuple[str, ...] = ()
    """Those at its top level, as the classes are."""
    imports: tuple[Import, ...] = ()
    attributes: frozenset[tuple[str, str]] = frozenset()
    """Each top-level module that it imports whole, with each attribute that it reads of it."""
    loaded: frozenset[str] = frozenset()
    """What it passes to `import_module`."""
    strings: frozenset[str] = frozenset()
    """With `*` for what a formatted string leaves open."""
    too_large: str | None = None
    """Why it was not parsed, as a clause."""


def parse(text: str) -> ast.Module:
    """Like `ast.parse`, but long rows of numbers are left out. Raises TooLarge too."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(without_tables(text))


def without_tables(text: str) -> str:
    """Return a long text with a zero for each long row of numbers. Raises TooLarge.

    Lines keep their numbers.
    """
    if len(text) <= MAX_TOKENS // 4:
        return text
    tokens, pieces, done = _TOKEN.finditer(text), list[str](), 0
    for token in islice(tokens, MAX_TOKENS):
        if token.lastgroup:
            pieces += text[done : token.start()], "(0", "\n" * text.count("\n", *token.span()), ")"
            done = token.end()
    if next(tokens, None):
        raise TooLarge(f"it has more than {MAX_TOKENS:,} names, values and signs")
    return "".join([*pieces, text[done:]])


def text_of(path: Path) -> str:
    """A file's text, or none if it cannot be read. Loading the bot reports that."""
    try:
        return saved_text(path)
    except ArenaError as error:
        raise_if_arena_fault(error)
        return ""


def read_outline(path: Path) -> Outline:
    text = text_of(path)
    unparsed = Outline(frozenset(name for name in FUNCTION_NAMES if name in text))
    try:
        tree = parse(text)
    except TooLarge as error:
        return unparsed._replace(too_large=str(error))
    except (SyntaxError, ValueError, RecursionError):
        return unparsed
    names, imported, loaded, strings, dotted = set(), set(), set(), set(), set()
    imports: list[Import] = []
    modules: dict[str, str] = {}  # by the name that they are bound to
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()):
                names.add(name)
            case ast.Name() | ast.Load():  # most nodes, which need not try every case
                pass
            case ast.Constant(value=str(text)):
                strings.add(text)
            case ast.Attribute(value=ast.Name(id=name), attr=attribute):
                dotted.add((name, attribute))
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                names.add(name)
            case ast.alias(name=name, asname=other):
                imported.add(other or name)
            case ast.Import(names=aliases):
                for alias in aliases:
                    parts = tuple(alias.name.split("."))
                    imports.append(Import(parts, None, 0))
                    modules[alias.asname or parts[0]] = parts[0]
            case ast.ImportFrom(module=module, names=aliases, level=level):
                parts = tuple(module.split(".")) if module else ()
                imports += [Import(parts, alias.name, level) for alias in aliases]
            case ast.JoinedStr(values=values):
                strings.add("".join(map(_text_or_star, values)))
            case ast.Call(
                func=ast.Attribute(attr="import_module") | ast.Name(id="import_module"),
                args=[ast.Constant(value=str(name)), *_],
            ):
                loaded.add(name)
    return Outline(
        names=frozenset(names),
        imported_names=frozenset(imported),
        classes=tuple(node.name for node in tree.body if isinstance(node, ast.ClassDef)),
        functions=tuple(node.name for node in tree.body if isinstance(node, ast.FunctionDef)),
        imports=tuple(dict.fromkeys(imports)),
        attributes=frozenset((modules[name], each) for name, each in dotted if name in modules),
        loaded=frozenset(loaded),
        strings=_likeliest_names(strings),
    )


def _likeliest_names(strings: set[str]) -> frozenset[str]:
    """Of a table's many keys, only as many as there is room for beside paths and parameters."""

    def rank(text: str) -> tuple[bool, bool, str]:
        return not re.search(r"\.[A-Za-z]|/", text), not text.isidentifier(), text

    short = [text for text in strings if len(text) <= _LONGEST_STRING]
    return frozenset(sorted(short, key=rank)[:_MAX_STRINGS] if short[_MAX_STRINGS:] else short)


def _text_or_star(part: ast.expr) -> str:
    return str(part.value) if isinstance(part, ast.Constant) else "*"
