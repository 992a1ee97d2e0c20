"""`bot.toml`, in which a package says what cannot be guessed."""

import os
import shlex
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from arena.common.errors import ArenaError, raise_if_arena_fault
from arena.common.settings import Settings, read_toml
from arena.common.text import quote
from arena.packages.parameters import is_json
from arena.packages.source_text import saved_text

FILE_NAME = "bot.toml"
_SHELL_WORDS = {"&&", "||", "|", ";", "<", ">", ">>", "2>", "2>&1", "&"}


class ManifestError(ArenaError):
    """A mistake in a bot.toml. Its message is a clause, to follow the package's path."""


def _words(value: Any) -> Any:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise ValueError("text in quotes")
    return value


def _table(value: Any) -> Any:
    if not isinstance(value, dict):
        raise ValueError("a table, which is a line [params] and then lines like depth = 3")
    return value


_Words = Annotated[str | None, BeforeValidator(_words)]


class Manifest(Settings):
    """A bot.toml that has been checked."""

    name: _Words = Field(default=None, examples=['"ada"'])
    entry: _Words = Field(default=None, examples=['"src/agent.py"'])
    """After `read_manifest`, the path of a file in the package."""
    build: _Words = Field(default=None, examples=['"make"'])
    run: _Words = Field(default=None, examples=['"./bot"'])
    """After `read_manifest`, as `shlex.join` writes it."""
    params: Annotated[dict[str, Any], BeforeValidator(_table)] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check(self) -> Self:
        left_out = type(self).model_fields.keys() - self.model_fields_set
        for key, value in self.params.items():
            # TOML puts every line below [params] into that table.
            if key in left_out and isinstance(value, str):
                raise ArenaError(
                    f"{key} stands below [params], which makes it a parameter. Move it up"
                )
            if not is_json(value):
                raise ArenaError(
                    f"params.{key} must be a finite number, text, true, false or a list"
                )
        if self.entry and self.run:
            raise ArenaError(
                "entry and run exclude each other: entry is for Python, run for the rest"
            )
        return self


def read_manifest(path: Path) -> Manifest:
    try:
        manifest = read_toml(path, read=saved_text).read(Manifest)
    except ArenaError as error:
        raise_if_arena_fault(error)
        raise ManifestError(str(error).replace(str(path), FILE_NAME).rstrip(".")) from None
    entry = manifest.entry and str(_entry(manifest.entry, path.parent))
    return manifest.model_copy(
        update={"entry": entry, "run": manifest.run and _command(manifest.run)}
    )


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
    return ManifestError(f"{FILE_NAME}: {key} {problem}")
