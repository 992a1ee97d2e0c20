"""Finding a stored bot again, when it ran from a copy of a zip, a notebook or an export."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from arena.packages.finding.search import Search
from arena.packages.source import BotSource


def unpacked_again(bots: Sequence[BotSource]) -> tuple[list[BotSource], list[str]]:
    """The bots, in copies of their originals as those are now; and the names of those that have
    gone, or whose bot.toml has other parameters.

    Their versions stay, so `changed_bots` tells whose code or data has changed.
    """
    search = Search()

    @cache
    def bots_at(path: str, single: bool) -> dict[str | None, BotSource]:
        found = search.at(Path(path), single=single).bots if Path(path).exists() else []
        return {bot.handed_in: bot for bot in found}

    def copy_of(bot: BotSource, path: str) -> BotSource | None:
        copies = [
            each for single in (False, True) if (each := bots_at(path, single).get(bot.handed_in))
        ]
        return min(copies, key=lambda copy: copy.folder != bot.folder, default=None)

    restored, changed = [], []
    for bot in bots:
        copy = copy_of(bot, path) if (path := bot.provenance.found_in) else bot
        # The command line may have set parameters, so they count only once the files differ.
        if copy is None or (copy.folder != bot.folder and bot.params | copy.params != bot.params):
            changed.append(bot.name)
        restored.append(_moved_to(copy or bot, bot))
    return restored, changed


def _moved_to(copy: BotSource, bot: BotSource) -> BotSource:
    return replace(bot, kind=copy.kind, target=copy.target, package=copy.package)
