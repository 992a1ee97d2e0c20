"""A command's options as a function's keyword arguments."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from arena.common.errors import ArenaError
from arena.common.locations import DEFAULT_STORE, StoreLocation, parse_location
from arena.common.settings import Settings, Table

_Options = TypeVar("_Options", bound=Settings)

Place = str | os.PathLike[str]


def read_keywords(model: type[_Options], function: str, given: Mapping[str, Any]) -> _Options:
    """Check keyword arguments as the keys of a settings file are checked. None is no value."""
    values = {key: _as_in_a_file(value) for key, value in given.items() if value is not None}
    with in_keywords(model.fields_by_key()):
        return Table(values, f"arena.{function}", Path()).read(model)


@contextmanager
def in_keywords(options: Iterable[str]) -> Iterator[None]:
    """Have an error that names one of these options spell it `move_time`, not `--move-time`."""
    try:
        yield
    except ArenaError as error:
        spellings = [f"--{each}" if "-" not in each else f"(?:--)?{each}" for each in options]
        option = re.compile(rf"(?<![\w/-])(?:{'|'.join(spellings)})(?![\w/-]|\.\w)")
        said = option.sub(lambda found: found[0].lstrip("-").replace("-", "_"), str(error))
        error.args = (said,)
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
