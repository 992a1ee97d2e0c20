"""A bot's parameters, as `BOT:depth=3,c=1.4` sets them."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from arena.common.errors import ArenaError
from arena.common.text import quote

_NEXT_PAIR = re.compile(r",(?=\s*[\w.-]+\s*=)")
_PAIR = re.compile(r"\s*([\w.-]+)\s*=\s*(\S.*?)\s*", re.DOTALL)
_DECIMAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_WORDS = {"true": True, "false": False, "none": None, "null": None}
_MAX_DEPTH = 20


def parse_params(text: str) -> dict[str, Any]:
    """Read `depth=3,style=bold`. What is no number, truth value or JSON is text."""
    params: dict[str, Any] = {}
    for part in _NEXT_PAIR.split(text):
        pair = _PAIR.fullmatch(part)
        if not pair:
            raise ArenaError(f"{quote(part)} sets no parameter. Write BOT:depth=3,c=1.4.")
        key, written = pair.groups()
        if key in params:
            raise ArenaError(f"The parameter {key} is set twice. Keep one.")
        try:
            params[key] = _value(written)
        except (ValueError, RecursionError):
            raise ArenaError(
                f"Cannot read {quote(written)} as the parameter {key}. Write a number like 1.4, "
                'true, false, a word, or JSON like [1,2] or "a,b".'
            ) from None
        if not is_json(params[key]):
            raise ArenaError(f"The parameter {key} is too large for JSON.")
    return params


def format_params(params: Mapping[str, Any]) -> str:
    return ",".join(f"{key}={_written(value)}" for key, value in params.items())


def is_json(value: Any, depth: int = 0) -> bool:
    """Whether a value is plain JSON, which a bot in any language can be given."""
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return depth < _MAX_DEPTH and all(is_json(item, depth + 1) for item in items)
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, int):
        return abs(value) < 2**63
    return value is None or isinstance(value, str)


def _value(written: str) -> Any:
    if written.lower() in _WORDS:
        return _WORDS[written.lower()]
    if _DECIMAL.fullmatch(written):
        return int(written) if written.lstrip("+-").isdigit() else float(written)
    if written[0] in '[{"' or "," in written:
        return json.loads(written)
    return written


def _written(value: Any) -> str:
    is_word = isinstance(value, str) and value.isidentifier() and value.lower() not in _WORDS
    return value if is_word else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
