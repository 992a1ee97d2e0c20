"""A command's options as a function's keyword arguments."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from arena.common.errors import ArenaError
from arena.common.locations import DEFAULT_STORE, StoreLocation, parse_location
from arena.common.settings import Settings, Table

_Options = TypeVar("_Options", bound=Settings)

Place = str | os.PathLike[str]

# A command in backticks is for the terminal, and keeps its options.
_OPTION = re.compile(
    r"`arena [^`]*`|(?<![\w/-])(?P<option>(?:--[a-z]+|[a-z]+-[a-z]+)(?:-[a-z]+)*)"
    r"(?![\w/-]|\.\w)(?P<number> \d+(?!\w|\.\d))?"
)


class LookupOptions(Settings):
    """The options that an error may name where stored games are looked for."""

    index: int | None = None
    summary: bool = False
    db: str | None = None


def read_keywords(model: type[_Options], function: str, given: Mapping[str, Any]) -> _Options:
    """Check keyword arguments as the keys of a settings file are checked. None is no value."""
    values = {key: _as_in_a_file(value) for key, value in given.items() if value is not None}
    with in_keywords(model):
        return Table(values, f"arena.{function}", Path()).read(model)


def as_keywords(text: str, options: type[Settings]) -> str:
    """Spell the options in a sentence as Python does: `move_time`, `opening=4`, `install=True`."""
    fields = options.fields_by_key()

    def keyword(found: re.Match[str]) -> str:
        key = (found["option"] or "").removeprefix("--")
        if key not in fields:
            return found[0]
        name, number = key.replace("-", "_"), found["number"]
        if fields[key].annotation in (bool, bool | None) and found[0].startswith("--"):
            return f"{name}=True{number or ''}"
        return f"{name}={number.strip()}" if number else name

    return _OPTION.sub(keyword, text)


@contextmanager
def in_keywords(options: type[Settings]) -> Iterator[None]:
    """Have an error spell these options as keywords."""
    try:
        yield
    except ArenaError as error:
        error.args = (as_keywords(str(error), options),)
        raise


def store_at(db: Place | None) -> StoreLocation:
    location = parse_location(os.fspath(db)) if db else DEFAULT_STORE
    return location.expanduser() if isinstance(location, Path) else location


def _as_in_a_file(value: Any) -> Any:
    match value.tolist() if hasattr(value, "tolist") else value:  # numpy's numbers and arrays
        case os.PathLike() as path:
            return os.fspath(path)
        case [int(columns), int(rows)]:
            return f"{columns}x{rows}"
        case [*items]:
            return [_as_in_a_file(each) for each in items]
        case {**times}:
            return [f"{name}={each}" for name, each in times.items()]
        case plain:
            return plain
