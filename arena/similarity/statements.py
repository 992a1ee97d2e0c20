"""Python as the shapes of its statements, by function. Call it through `capped` for a team's file.

A shape has a statement's keywords, operators and built-ins, and which of its names are the same.
Teams are compared by runs of tokens instead, but those do not outlast an idle line after each line.
It reads a stream and builds no tree, so that padding cannot make a file too large to be read.
"""

import builtins
import io
import keyword
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from arena.packages.outline import text_of, without_tables

Shape = tuple[str | int, ...]

_SHORTEST, _LONGEST = 5, 200
"""In tokens. Everybody writes the shorter statements, and the longer ones are data."""
_NUMBERS = re.compile(r"(?<![\w.])(?:-?\d[\d.eE+-]*+,\s*+){7,}+")
_FUNCTION = re.compile(r"^[ \t]*def\b", re.MULTILINE)
_WORDS = {*keyword.kwlist, *dir(builtins)} - {"True", "False", "None"}
_METHODS = {name for kind in (list, dict, set, str) for name in dir(kind)}
_UNSEEN = {*"()]{},:.", ""}
"""A formatter adds and removes some of these, and the rest say nothing new."""
_HEADS = ("def", "class", "import", "from", "@")
_SPACE = (tokenize.COMMENT, tokenize.NL)


def read_shapes(path: Path) -> list[set[Shape]]:
    """Return `shapes_by_function` of a file, or nothing if it has no function."""
    text = text_of(path)
    return shapes_by_function(without_tables(text)) if _FUNCTION.search(text) else []


def shapes_by_function(text: str) -> list[set[Shape]]:
    """Return the shapes of each outermost function. Those outside any count as one more."""
    functions: list[set[Shape]] = [set()]
    depth_of_function = None
    for depth, tokens in _statements(text):
        if depth_of_function is not None and depth <= depth_of_function:
            depth_of_function = None
        if depth_of_function is None and tokens[0].string == "def":
            depth_of_function = depth
            functions.append(set())
        elif tokens[0].string not in _HEADS and len(shape := _shape(tokens)) >= _SHORTEST:
            functions[0 if depth_of_function is None else -1].add(shape)
    return list(filter(None, functions))


def _statements(text: str) -> Iterator[tuple[int, list[tokenize.TokenInfo]]]:
    """Yield how deep each statement is indented, and its tokens, as far as the text is Python."""
    depth, tokens = 0, list[tokenize.TokenInfo]()
    with suppress(SyntaxError, tokenize.TokenError):
        for token in tokenize.generate_tokens(io.StringIO(_NUMBERS.sub("0,", text)).readline):
            if token.type in (tokenize.INDENT, tokenize.DEDENT):
                depth += 1 if token.type == tokenize.INDENT else -1
            elif token.type == tokenize.NEWLINE or token.string == ";":
                if 0 < len(tokens) <= _LONGEST:
                    yield depth, tokens
                tokens = []
            elif token.type not in _SPACE and len(tokens) <= _LONGEST:
                tokens.append(token)


def _shape(tokens: list[tokenize.TokenInfo]) -> Shape:
    shape: list[str | int] = []
    numbers: dict[str, int] = {}
    words = ["", *(token.string for token in tokens), "", ""]
    for at, token in enumerate(tokens, 1):
        word, is_member = token.string, words[at - 1] == "."
        if word in ("True", "False", "None") or token.type in (tokenize.NUMBER, tokenize.STRING):
            shape.append("<value>")
        elif token.type != tokenize.NAME:
            shape += [] if word in _UNSEEN else [word]
        elif word in (_METHODS if is_member else _WORDS):
            shape.append(word)
        # `a.b.c` counts as `c`, so it does not matter which module or object holds a name.
        elif words[at + 1] != "." or words[at + 2] in _METHODS:
            shape.append(numbers.setdefault(word, len(numbers)))
    return tuple(shape)
