"""A bot's version: a hash of its file and its own modules."""

import functools
from collections.abc import Iterable
from pathlib import Path

from arena.runner.packages.commands import program_file
from arena.runner.packages.inspection import own_modules, version_of
from arena.runner.source import BotSource, python_file


def current_version(source: BotSource) -> str | None:
    match source.kind:
        case "house":
            return _house_version(source.target)
        case "file" | "folder":
            return version_of(own_modules(Path(source.target), Path(source.target).parent))
        case "exec" if file := program_file(source):
            return version_of([file])
    return None


def changed_bots(bots: Iterable[BotSource]) -> list[str]:
    """The names of those whose source is no longer what their version says."""
    return [bot.name for bot in bots if current_version(bot) != bot.version]


@functools.cache
def _house_version(module: str) -> str:
    entry, packages = python_file("house", module), module.split(".")
    return version_of(own_modules(entry, entry.parents[len(packages) - 1], packages[0]))
