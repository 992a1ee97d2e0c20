"""Options in a TOML file: a tournament's, or a competition's. What the command line gives wins."""

import dataclasses
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime, time
from pathlib import Path
from typing import Any, get_args

from arena.common.errors import ArenaError
from arena.common.files import read_text
from arena.common.locations import StoreLocation, parse_location, without_passwords
from arena.common.text import quote, suggestion
from arena.tournament.options import GameOptions, own_options

_MAX_BYTES = 2**20
_WORDS = {
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    bool: "true or false",
    Path: "a path",
    StoreLocation: "a path or a URL",
    datetime: "a date and time",
}
_LISTS = {"withhold": '["master"]', "move-time-of": '["mybot=100ms"]'}
_FLAG = re.compile(r"(?<![\w\"-])--(?=[a-z])")


def read_config(path: Path, heading: str = "tournament") -> "Config":
    """The top of a file. Its keys may also stand under `[heading]`."""
    text = ""
    try:
        document = tomllib.loads(text := read_text(path, _MAX_BYTES))
    except RecursionError:
        raise ArenaError(f"{path} is nested too deeply for a {heading}'s settings.") from None
    except ValueError as error:
        raise ArenaError(f"{path} is not valid TOML: {error}.{_hint(str(error), text)}") from None
    if isinstance(inner := document.get(heading), dict) and not inner.keys() & document.keys():
        document = document.pop(heading) | document
    if not document:
        raise ArenaError(f"{path} holds no settings. Was it saved?")
    return Config(document, str(path), path.parent)


class Config:
    """One table of a TOML file. It knows which keys were asked for, so that none is ignored."""

    def __init__(self, table: dict[str, Any], place: str, folder: Path) -> None:
        self.place = place
        """The file and the table, for messages."""
        self.folder = folder
        self.known: set[str] = set()
        self._values = {key.lower().replace("_", "-"): value for key, value in table.items()}
        if len(self._values) < len(table):
            raise ArenaError(
                f"{place} gives a key twice, with - and with _ or in another case. Keep one."
            )

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def value(self, key: str, kind: type, default: Any = None) -> Any:
        """A key's value. A path is taken from the file's folder, and a `datetime` is its text."""
        self.known.add(key)
        return self._as(kind, key, self._values[key]) if key in self else default

    def is_true(self, key: str) -> bool:
        """For a key that is either `true` or a value of another kind."""
        self.known.add(key)
        return self._values.get(key) is True

    def required(self, key: str, kind: type, example: str) -> Any:
        if (value := self.value(key, kind)) is None:
            raise ArenaError(f"{self.place}: {key} is missing. Add a line like {key} = {example}.")
        return value

    def texts(self, key: str, example: str) -> list[str]:
        """A list of texts, for which a single one may stand."""
        texts = self._list(key)
        if not all(isinstance(text, str) for text in texts):
            raise ArenaError(f"{self.place}: {key} must be a list like {example}.")
        return texts

    def tables(self, key: str) -> list["Config"]:
        """Those under `[[key]]`, or the one under `[key]`."""
        tables = self._list(key)
        if not all(isinstance(table, dict) for table in tables):
            raise ArenaError(f"{self.place}: {key} must be a table, with its keys under [{key}].")
        if isinstance(self._values.get(key), dict):
            return [Config(tables[0], f"{self.place}, [{key}]", self.folder)]
        return [
            Config(table, f"{self.place}, [[{key}]] number {number}", self.folder)
            for number, table in enumerate(tables, 1)
        ]

    def bots(self) -> list[str]:
        return self.texts("bots", '["mybot.py", "greedy"]')

    def fill_in(self, *groups: Any) -> None:
        """Set the options of these groups that the command line left out."""
        for group in groups:
            for each in dataclasses.fields(group):
                if each.name == "own":
                    self._fill_in_own(group)
                    continue
                kind = get_args(get_args(each.type)[0])[0]
                key = each.name.replace("_", "-")
                is_list = kind == list[str]
                value = (self.texts(key, _LISTS[key]) or None) if is_list else self.value(key, kind)
                if getattr(group, each.name) is None:
                    setattr(group, each.name, value)

    def refuse_unknown_keys(self, hints: Mapping[str, str] | None = None) -> None:
        """Raise ArenaError for a key that nobody has asked for. `hints` say where some belong."""
        for key in self._values:
            if key not in self.known:
                hint = (hints or {}).get(key) or suggestion(key, sorted(self.known))
                raise ArenaError(f"{self.place} has the unknown key {quote(key)}. {hint}")

    @contextmanager
    def naming(self, *keys: str) -> Iterator[None]:
        """Restate an error about an option as one about this table and these keys of it."""
        try:
            yield
        except ArenaError as error:
            said = _FLAG.sub("", str(error))
            given = [key for key in keys if key in self]
            if given and not said.startswith(tuple(given)):
                said = f"{', '.join(given)}: {said}"
            raise ArenaError(f"{self.place}: {said}") from None

    def _fill_in_own(self, options: GameOptions) -> None:
        given = set(options.own)
        for name, own in own_options().items():
            self.known.add(name)
            if name not in self:
                continue
            listed = (own.is_board and self._list(name)) or [self._values[name]]
            values = [str(self._as(Path if own.is_path else str, name, each)) for each in listed]
            if not given & {name, own.instead_of}:
                options.own[name] = values

    def _list(self, key: str) -> list[Any]:
        self.known.add(key)
        value = self._values.get(key, [])
        return value if isinstance(value, list) else [value]

    def _as(self, kind: type, key: str, value: Any) -> Any:
        if kind in (Path, StoreLocation) and isinstance(value, str) and value and "\0" not in value:
            with self.naming(key):
                found = Path(value) if kind is Path else parse_location(value)
            return self.folder / _expanded(value) if isinstance(found, Path) else found
        if kind is datetime and isinstance(value, str | date | time):
            return str(value)
        if kind is str and type(value) in (int, float):  # such as move-time = 0.5
            return str(value)
        if type(value) is kind or (kind is float and type(value) is int):
            return value
        raise ArenaError(f"{self.place}: {key} must be {_WORDS[kind]}, not {quote(value)}.")


def _hint(problem: str, text: str) -> str:
    if any(sign in problem for sign in ("Unescaped '\\'", "Invalid hex value")):
        return " Put a Windows path in 'single quotes'."
    if not (found := re.search(r"at line ([0-9]+)", problem)):
        return ""
    line = without_passwords(text.split("\n")[int(found[1]) - 1].strip())
    if re.search(r"=\s*[0-9]+[-/.][0-9]+[-/.][0-9]+", line):
        return f" Write the time in {quote(line)} like 2027-03-01T17:00:00+01:00."
    return f" The line is {quote(line)}."


def _expanded(path: str) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:  # no such user, so it is a name that starts with a tilde
        return Path(path)
