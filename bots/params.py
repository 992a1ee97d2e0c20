"""A bot's parameters: constants that can be set from outside, as in `mybot.py:depth=3`."""

from __future__ import annotations

import os

TYPE_CHECKING = False  # importing `typing` would slow the start of every bot
if TYPE_CHECKING:
    from typing import Any, TypeVar

    Value = TypeVar("Value")
    Declared = tuple[Any, float | None, float | None]

declared: dict[str, Declared] = {}
"""The default, low and high of those asked for so far: to tell a misspelt one, and for tuning."""

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def param(
    name: str, default: Value, *, low: float | None = None, high: float | None = None
) -> Value:
    """Declare a parameter, and return the value that the bot was entered with, or else `default`.

    Call it as the bot loads. The value has the type of `default`, and lies from `low` to `high`.

    >>> DEPTH = param("depth", 2, low=1, high=6)
    >>> DEPTH
    2
    """
    import json  # likewise

    declared[name] = default, low, high
    value: Any = json.loads(os.environ.get("ARENA_PARAMS") or "{}").get(name, default)
    kind = type(default)
    if kind is float and type(value) is int:
        value = float(value)
    elif kind is str and type(value) in (int, float, bool):  # such as style=2, typed without quotes
        value = json.dumps(value)
    if kind in _KINDS and type(value) is not kind:
        raise ValueError(f"the parameter {name} must be {_KINDS[kind]}, not {value!r}")
    if low is not None and not value >= low:
        raise ValueError(f"the parameter {name} must be at least {low}, not {value!r}")
    if high is not None and not value <= high:
        raise ValueError(f"the parameter {name} must be at most {high}, not {value!r}")
    result: Value = value
    return result
