"""A bot's version: a hash of its file and its own modules."""

from collections.abc import Iterable
from pathlib import Path

from arena.runner.inspection import own_modules, version_of
from arena.runner.source import BotSource, python_file


def current_version(source: BotSource) -> str | None:
    if source.kind not in ("house", "file", "folder"):
        return None
    entry = python_file(source.kind, source.target)
    if source.kind == "house":
        packages = source.target.split(".")
        return version_of(own_modules(entry, entry.parents[len(packages) - 1], packages[0]))
    return version_of(own_modules(entry, Path(source.target).parent))


def changed_bots(bots: Iterable[BotSource]) -> list[str]:
    """The names of those whose source is no longer what their version says."""
    return [bot.name for bot in bots if current_version(bot) != bot.version]
