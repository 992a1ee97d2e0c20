"""The names under which bots play together."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from arena.common.text import shorten
from arena.packages.parameters import format_params
from arena.packages.source import BotSource

MAX_NAME_LENGTH = 100


def told_apart(bots: list[BotSource]) -> list[BotSource]:
    """Give each bot a name that no other has."""
    return _with_unique_names(_with_params_in_names(bots))


def namesakes(bots: Sequence[BotSource]) -> list[BotSource]:
    """Return the different bots whose names differ only by a suffix, like `ann` and `ann-2`."""
    names = {bot.name.casefold() for bot in bots}
    by_stem = defaultdict(list)
    for bot in bots:
        stem = re.sub(r"-[0-9]+$", "", bot.name.casefold())
        by_stem[stem if stem in names else bot.name.casefold()].append(bot)
    mixed = (each for each in by_stem.values() if len({bot.origin for bot in each}) > 1)
    return [bot for alike in mixed for bot in alike]


def tidy_name(name: str) -> str:
    """Make a name the same on every system: macOS splits accents, and Linux allows any bytes."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return shorten(name.strip(), MAX_NAME_LENGTH) or "bot"


def _with_params_in_names(bots: list[BotSource]) -> list[BotSource]:
    """Name the entrants that are one bot after the parameters in which they differ."""
    variants = defaultdict(list)
    for bot in bots:
        variants[bot.name, bot.origin].append(bot.params)
    named = []
    for bot in bots:
        others = variants[bot.name, bot.origin]
        own = {
            key: value
            for key, value in bot.params.items()
            if any(key not in other or other[key] != value for other in others)
        }
        named.append(
            replace(bot, name=tidy_name(f"{bot.name}:{format_params(own)}")) if own else bot
        )
    return named


def _with_unique_names(bots: list[BotSource]) -> list[BotSource]:
    wanted = {bot.name.casefold() for bot in bots}
    given: set[str] = set()
    renamed = list(bots)
    suffixes: dict[str, int] = {}
    for index, bot in sorted(enumerate(bots), key=lambda entry: _claim_to_name(entry[1])):
        name, suffix = bot.name, suffixes.get(bot.name, 1)
        while name.casefold() in given or (suffix > 1 and name.casefold() in wanted):
            suffix += 1
            name = f"{bot.name}-{suffix}"
        given.add(name.casefold())
        suffixes[bot.name] = suffix
        renamed[index] = replace(bot, name=name)
    return renamed


def _claim_to_name(bot: BotSource) -> int:
    # House bots come first, so that `random` never means somebody's random.py.
    if bot.is_house:
        return 0
    return 2 if bot.handed_in else 1
