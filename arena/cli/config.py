"""`--config FILE`: a tournament's options in TOML. What the command line gives wins."""

import dataclasses
import tomllib
from pathlib import Path
from typing import Any, get_args

from arena.cli.options import GameOptions, own_options
from arena.errors import ArenaError
from arena.files import read_text
from arena.text import quote, suggestion

_MAX_BYTES = 2**20
_WORDS = {int: "a whole number", str: "text in quotes", bool: "true or false", Path: "a path"}


class Config:
    """A tournament's options, as a TOML file gives them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folder = path.parent
        try:
            document = tomllib.loads(read_text(path, _MAX_BYTES))
        except RecursionError:
            raise ArenaError(f"{path} is nested too deeply for a tournament's settings.") from None
        except ValueError as error:
            hint = " Put a Windows path in 'single quotes'." if _is_escape(str(error)) else ""
            raise ArenaError(f"{path} is not valid TOML: {error}.{hint}") from None
        if list(document) == ["tournament"] and isinstance(document["tournament"], dict):
            document = document["tournament"]
        if not document:
            raise ArenaError(f"{path} holds no settings. Was it saved?")
        self._values = {key.replace("_", "-"): value for key, value in document.items()}
        if len(self._values) < len(document):
            raise ArenaError(f"{path} gives a key twice, with - and with _. Keep one.")

    def bots(self) -> list[str]:
        bots = self._values.get("bots", [])
        bots = [bots] if isinstance(bots, str) else bots
        if not isinstance(bots, list) or not all(isinstance(bot, str) for bot in bots):
            raise ArenaError(f'{self.path}: bots must be a list like ["mybot.py", "greedy"].')
        return bots

    def fill_in(self, *groups: Any) -> None:
        """Set the options of these groups that the command line left out."""
        known = {"bots", *own_options()}
        for group in groups:
            for each in dataclasses.fields(group):
                if each.name == "own":
                    self._fill_in_own(group)
                    continue
                key = each.name.replace("_", "-")
                known.add(key)
                value = self._value(key, get_args(get_args(each.type)[0])[0])
                if getattr(group, each.name) is None:
                    setattr(group, each.name, value)
        for key in self._values:
            if key not in known:
                hint = suggestion(key, sorted(known))
                raise ArenaError(f"{self.path} has the unknown key {quote(key)}. {hint}")

    def _fill_in_own(self, options: GameOptions) -> None:
        given = set(options.own)
        for name, own in own_options().items():
            value = self._value(name, Path if own.is_path else str)
            if value is not None and not given & {name, own.instead_of}:
                options.own[name] = str(value)

    def _value(self, key: str, kind: type) -> Any:
        value = self._values.get(key)
        if kind is Path and isinstance(value, str) and value and "\0" not in value:
            return self.folder / _expanded(value)
        if kind is str and type(value) in (int, float):  # such as move-time = 0.5
            return str(value)
        if value is None or type(value) is kind:
            return value
        raise ArenaError(f"{self.path}: {key} must be {_WORDS[kind]}, not {quote(value)}.")


def _is_escape(problem: str) -> bool:
    return any(sign in problem for sign in ("Unescaped '\\'", "Invalid hex value"))


def _expanded(path: str) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:  # no such user, so it is a name that starts with a tilde
        return Path(path)
