"""Source code as tokens, without what is easy to change: comments, layout, names and values."""

import ast
import re
import warnings
import zlib
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Literal, Name, String, Text

NAME, VALUE = "<name>", "<value>"
_UNSEEN_TYPES = (Text, Comment, String.Doc, Keyword.Namespace, Keyword.Declaration, Name.Namespace)
_UNSEEN_WORDS = {*")]{},;:", "const", "self", "this", "std", "pass"}
_AFTER_OPERAND = {*"([.-"}
"""Seen only in a call, an index, a member or a subtraction: a table of values is one value."""


class Token(NamedTuple):
    """A keyword, an operator, a name or a value, and the line that it is on, from 0."""

    kind: str
    """NAME, VALUE, or else its text."""
    text: str
    line: int


def token_table(files: Sequence[tuple[str, str]]) -> "array[int]":
    """Return four numbers for each token of some texts, each of which comes with its language.

    They are its kind, how many tokens ago a name was last used, its file and its line. Call it
    through `capped`.
    """
    rows = array("L")
    for number, (text, language) in enumerate(files):
        last_use: dict[str, int] = {}
        for at, token in enumerate(tokens_of(text, language)):
            since_last_use = 0
            if token.kind == NAME:
                since_last_use = at - last_use.get(token.text, at)
                last_use[token.text] = at
            rows.extend((zlib.crc32(token.kind.encode()), since_last_use, number, token.line))
    return rows


def tokens_of(text: str, language: str) -> Iterator[Token]:
    if language == "python":
        text = _without_declarations(text)
    line, previous, follows_operand = 0, None, False
    for token_type, word in _lexer(language).get_tokens(text):
        if (general := _general_kind(token_type)) is not None:
            kind = general or word
            is_unseen = (general != VALUE and word in _UNSEEN_WORDS) or (
                kind in _AFTER_OPERAND and not follows_operand
            )
            if not is_unseen and not kind == previous == VALUE:
                yield Token(kind, word, line)
                previous = kind
            follows_operand = kind in (")", "]") or (bool(general) and not is_unseen)
        line += word.count("\n")


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language, stripnl=False)


@cache
def _general_kind(token_type: Any) -> str | None:
    """Return NAME or VALUE; None for what is not seen, and empty for what stands for itself."""
    if any(token_type in unseen for unseen in _UNSEEN_TYPES):
        return None
    if token_type in Literal or token_type in Keyword.Constant:
        return VALUE
    return NAME if token_type in Name else ""


def _without_declarations(text: str) -> str:
    """Return Python with spaces for its imports, type hints and docstrings, if it parses."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return text
    code = bytearray(text.encode())  # the parser counts bytes
    starts = [0, *accumulate(map(len, code.splitlines(keepends=True)))]

    def blank(node: Any, since: bytes = b"") -> None:
        start = code.rfind(since, 0, starts[node.lineno - 1] + node.col_offset)
        end = starts[node.end_lineno - 1] + node.end_col_offset
        code[start:end] = re.sub(rb"[^\n]", b" ", code[start:end])

    for node in ast.walk(tree):
        match node:
            case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
                blank(node)
            case ast.arg(annotation=hint) | ast.AnnAssign(annotation=hint) if hint:
                blank(hint)
            case ast.FunctionDef(returns=hint) if hint:
                blank(hint, since=b"->")
    return code.decode()
