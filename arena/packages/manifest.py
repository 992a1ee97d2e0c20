"""`bot.toml`, in which a package says what cannot be guessed."""

import os
import shlex
import tomllib
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from arena.common.errors import ArenaError
from arena.common.files import read_text
from arena.common.text import quote, suggestion
from arena.packages.parameters import is_json

FILE_NAME = "bot.toml"
_MAX_BYTES = 2**20
_EXAMPLES = {"name": "ada", "entry": "src/agent.py", "build": "make", "run": "./bot"}
_SHELL_WORDS = {"&&", "||", "|", ";", "<", ">", ">>", "2>", "2>&1", "&"}


class ManifestError(ArenaError):
    """A mistake in a bot.toml. Its message is a clause, to follow the package's path."""


@dataclass(frozen=True)
class Manifest:
    """A bot.toml that has been checked."""

    name: str | None = None
    entry: Path | None = None
    build: str | None = None
    run: str | None = None
    """As `shlex.join` writes it."""
    params: dict[str, Any] = field(default_factory=dict)


def read_manifest(path: Path) -> Manifest:
    document = _document(path)
    params = document.pop("params", {})
    for key, value in document.items():
        if key not in _EXAMPLES:
            hint = suggestion(key, [*_EXAMPLES, "params"]).rstrip(".")
            raise ManifestError(f"{FILE_NAME} has the unknown key {quote(key)}. {hint}")
        if not isinstance(value, str) or not value.strip() or "\0" in value:
            raise _mistake(key, f'must be text in quotes, like {key} = "{_EXAMPLES[key]}"')
    _check_params(params, document)
    entry, run = document.get("entry"), document.get("run")
    if entry and run:
        raise _mistake("entry", "and run exclude each other: entry is for Python, run for the rest")
    return Manifest(
        name=document.get("name"),
        entry=_entry(entry, path.parent) if entry else None,
        build=document.get("build"),
        run=_command(run) if run else None,
        params=params,
    )


def _document(path: Path) -> dict[str, Any]:
    try:
        text = read_text(path, _MAX_BYTES)
    except ArenaError as error:
        raise ManifestError(str(error).replace(str(path), FILE_NAME).rstrip(".")) from None
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ManifestError(f"{FILE_NAME} is nested too deeply") from None
    except ValueError as error:
        raise ManifestError(f"{FILE_NAME} is not valid TOML: {error}{_hint(text, error)}") from None


def _hint(text: str, error: ValueError) -> str:
    """The line that TOML's parser stopped at, which names the key, and the usual slip in it."""
    number = str(error).rpartition("at line ")[2].partition(",")[0]
    line = text.rstrip().split("\n")[int(number) - 1 :][:1] if number.isdigit() else []
    written = (line or text.rstrip().split("\n"))[-1].strip()
    if "\xa0" in written:
        return f", in {quote(written)}, which has a no-break space. Type that line again"
    if "\\" in written:
        return f", in {quote(written)}. Write / in a path"
    if '"' not in written:
        return f', in {quote(written)}. Write key = "text", in straight quotes'
    return f", in {quote(written)}"


def _check_params(params: Any, document: dict[str, Any]) -> None:
    if not isinstance(params, dict):
        raise _mistake("params", "must be a table: a line [params], then lines like depth = 3")
    for key, value in params.items():
        # TOML puts every line below [params] into that table.
        if key in _EXAMPLES and key not in document and isinstance(value, str):
            raise _mistake(key, "stands below [params], which makes it a parameter. Move it up")
        if not is_json(value):
            raise _mistake(f"params.{key}", "must be a finite number, text, true, false or a list")


def _entry(written: str, folder: Path) -> Path:
    relative = PureWindowsPath(written)  # which takes either slash
    entry = folder.joinpath(*relative.parts)
    is_inside = Path(os.path.realpath(entry)).is_relative_to(os.path.realpath(folder))
    if relative.anchor or ".." in relative.parts or not is_inside:
        raise _mistake("entry", f"must stay inside the package, and {quote(written)} does not")
    if entry.suffix.lower() not in (".py", ".ipynb"):
        raise _mistake("entry", "must be a .py file or a notebook. For another language, set run")
    if not os.path.isfile(entry):  # noqa: PTH113 - never raises
        raise _mistake("entry", f"is {quote(written)}, but the package has no such file")
    return entry


def _command(written: str) -> str:
    try:
        words = shlex.split(written.replace(".\\", "./"))  # .\bot, as written on Windows
    except ValueError as error:
        raise _mistake("run", f"cannot be split into words: {str(error).lower()}") from None
    if operator := next((word for word in written.split() if word in _SHELL_WORDS & {*words}), ""):
        raise _mistake("run", f"is one command, and no shell reads its {operator}. Use build")
    if not words[0]:
        raise _mistake("run", "names no program")
    return shlex.join(words)


def _mistake(key: str, problem: str) -> ManifestError:
    return ManifestError(f"in {FILE_NAME}, {key} {problem}")
