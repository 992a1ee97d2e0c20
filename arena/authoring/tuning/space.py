"""The parameters that are searched, and the values that each may take."""

import math
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass
from typing import Any

from arena.authoring.check import not_loading
from arena.authoring.in_process import adapter_of
from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.packages.parameters import parse_params
from arena.packages.source import BotSource
from arena.runner.adapters import seeding
from arena.runner.adapters.python import PythonAdapter
from arena.runner.tracebacks import describe_exception

_DIGITS = 3
_EXAMPLE = "like --param depth=1..6 or --param style=bold,shy"


@dataclass(frozen=True)
class Parameter:
    """A parameter with a range of numbers, or with `choices`."""

    name: str
    start: Any = None
    """The value that the bot plays with as it was entered, if that is known."""
    low: float | None = None
    high: float | None = None
    choices: tuple[Any, ...] = ()
    is_whole: bool = False

    @property
    def can_vary(self) -> bool:
        if self.low is None or self.high is None:
            return len(self.choices) > 1
        return -math.inf < self.low < self.high < math.inf

    @property
    def is_logarithmic(self) -> bool:
        """Whether it spans so many orders of magnitude that each should get a like share."""
        return 0 < 1000 * (self.low or 0) <= (self.high or 0)

    def holds(self, value: Any) -> bool:
        if self.low is None or self.high is None:
            return value in self.choices
        return type(value) in (int, float) and self.low <= value <= self.high

    def rounded(self, value: Any) -> Any:
        """Round a value: no game could tell further digits apart, and an author must type them."""
        if self.choices or self.is_whole or self.low is None or self.high is None:
            return value
        scale = value if self.is_logarithmic else self.high - self.low
        short = round(value, _DIGITS - 1 - math.floor(math.log10(scale)))
        return value if value == self.start else min(max(short, self.low), self.high)


def declared_by(bot: BotSource) -> list[Parameter]:
    """Load a bot here to find its parameters. A sandboxed one has only those that it was given."""
    declared: dict[str, Any] = {name: (value, None, None) for name, value in bot.params.items()}
    if bot.entry and not bot.sandbox:
        with ExitStack() as stack, redirect_stdout(sys.stderr), seeding.borrowed(0):
            adapter = adapter_of(bot, stack)
            assert isinstance(adapter, PythonAdapter)
            try:
                adapter.begin({"seed": 0})
            except (Exception, SystemExit) as error:
                raise not_loading(bot.name, describe_exception(error, adapter.file)) from None
            declared |= adapter.declared
    return [_declared(name, bot.params, *each) for name, each in declared.items()]


def search_space(
    bot: BotSource, declared: Sequence[Parameter], typed: Sequence[str]
) -> list[Parameter]:
    """The parameters that `--param` names, or else all that have a range."""
    known = {each.name: each for each in declared}
    space = [_typed(text, known, is_complete=bool(bot.entry and not bot.sandbox)) for text in typed]
    if len({each.name for each in space}) < len(space):
        raise ArenaError("--param names a parameter twice. Keep one.")
    if space := space or [each for each in declared if each.can_vary]:
        return space
    if bot.entry and not bot.sandbox:
        raise ArenaError(
            f"{bot.name} declares no parameter with a range. Declare one as it loads, like "
            f'DEPTH = bots.param("depth", 2, low=1, high=6).'
        )
    why = "runs in the sandbox (see --no-sandbox)" if bot.entry else "is not in Python"
    raise ArenaError(f"{bot.name} {why}, so its ranges cannot be read. Give each, {_EXAMPLE}.")


def _declared(name: str, given: Mapping[str, Any], default: Any, low: Any, high: Any) -> Parameter:
    start = given.get(name, default)
    if isinstance(default, bool):
        return Parameter(name, start, choices=(False, True))
    if type(default) not in (int, float):
        return Parameter(name, start)
    return Parameter(name, start, low, high, is_whole=isinstance(default, int))


def _typed(text: str, known: Mapping[str, Parameter], is_complete: bool) -> Parameter:
    name, _, values = (part.strip() for part in text.partition("="))
    if not re.fullmatch(r"[\w.-]+", name):
        raise ArenaError(f"--param {quote(text)} names no parameter. Write it {_EXAMPLE}.")
    if is_complete and name not in known:
        hint = suggestion(name, known) if known else "It declares none as it loads."
        raise ArenaError(f"--param: the bot has no parameter {quote(name)}. {hint}")
    parameter = own = known.get(name, Parameter(name))
    if values:
        parts = [parse_params(f"{name}={each}")[name] for each in re.split(r"\.\.|,", values)]
        parameter = (
            _range(own, parts)
            if ".." in values
            else Parameter(name, own.start, choices=tuple(parts))
        )
        for value in parts:
            _check_value(own, value, is_complete)
    if not parameter.can_vary:
        raise ArenaError(f"--param {text} gives nothing to choose from. Write it {_EXAMPLE}.")
    return parameter


def _range(own: Parameter, ends: list[Any]) -> Parameter:
    if len(ends) != 2 or any(type(end) not in (int, float) for end in ends):
        raise ArenaError(f"--param: a range of {own.name} is two numbers, like {own.name}=1..6.")
    is_whole = all(type(end) is int for end in ends) and (own.is_whole or own.start is None)
    return Parameter(own.name, own.start, ends[0], ends[1], is_whole=is_whole)


def _check_value(own: Parameter, value: Any, is_declared: bool) -> None:
    """Refuse a value with which the bot itself would refuse to load."""
    kinds = {bool: (bool,), int: (int,) if own.is_whole else (int, float), float: (int, float)}
    allowed = kinds.get(type(own.start)) if is_declared else None
    if allowed and type(value) not in allowed:
        raise ArenaError(f"--param: {own.name} takes values like {own.start}, not {quote(value)}.")
    if (own.low is not None and value < own.low) or (own.high is not None and value > own.high):
        raise ArenaError(
            f"--param: {value} is outside the range that the bot declares for {own.name}."
        )
