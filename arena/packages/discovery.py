"""From the BOT arguments that a user typed to named bots, and back."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Protocol

from arena.common.errors import ArenaError
from arena.common.text import count, nearest, quote
from arena.games import GAMES
from arena.games.base import Game
from arena.games.levels import house_choices, house_opponents, level_hint
from arena.packages.commands import PREFIXES, adapted_bot
from arena.packages.finding.reasons import about, why_no_bot
from arena.packages.finding.search import Search
from arena.packages.naming import tidy_name, told_apart
from arena.packages.parameters import format_params, parse_params
from arena.packages.source import BotSource
from arena.packages.submissions import (
    Found,
    absolute,
    as_typed,
    is_notebook,
    is_python_file,
    manifest_among,
    natural_order,
    readable_contents,
)
from arena.packages.unpacking.archives import is_zip
from arena.packages.versions import has_changed, with_version

PREVIOUS = "previous"
PLACEHOLDER = "BOT"
_PARAMS = re.compile(r":[\w.-]+=")
_VERSION = re.compile(f"[0-9a-f]+|{PREVIOUS}")
_VERSION_LAST = re.compile(f"@([0-9a-f]{{8}}|{PREVIOUS})$")


class Versions(Protocol):
    """Has the bots' stored versions."""

    def recall(
        self, typed: str, path: Path, present: BotSource | None, label: str
    ) -> BotSource: ...


class _NoBot(ArenaError):
    """A zip, notebook or package that gave no bot, which need not hold up the others."""

    def __init__(self, message: str, found: Found) -> None:
        super().__init__(message)
        self.found = found


def find_bots(
    arguments: Sequence[str], game: Game, base: Path = Path(), versions: Versions | None = None
) -> Found:
    """Find a tournament's entrants: a folder enters every bot in it. Paths start from `base`."""
    found, search, failures = Found(), Search(), []
    for argument in arguments:
        try:
            found.add(_resolve(argument, game, base, search, versions, single=False))
        except _NoBot as failure:
            found.add(failure.found)
            failures.append(failure)
    if failures and (len(found.bots) < 2 or all(bot.is_house for bot in found.bots)):
        raise failures[0]
    return Found(told_apart(found.bots), found.skipped)


def find_each(
    arguments: Sequence[str], game: Game, base: Path = Path(), versions: Versions | None = None
) -> list[BotSource]:
    """Find exactly one bot for each argument."""
    search = Search()
    return told_apart(
        [_resolve(each, game, base, search, versions, single=True).bots[0] for each in arguments]
    )


def find_hand_ins(arguments: Sequence[str], game: Game) -> Found:
    """Find the bots to mark. What holds no bot is only skipped, and names may repeat."""
    found, search = Found(), Search()
    # The last of a team's bots counts, and a shell spells out `*.py` with v10 before v9.
    if "=" not in "".join(arguments):
        arguments = _versions_in_order(arguments)
    for argument in arguments:
        name, bot = _split_name(argument, game, Path())
        bot, params = _split_params(bot, game, Path())
        own = _look_up(bot, game, Path(), search, single=name is not None)
        path = _path_of(bot, Path())
        if name is not None:
            _refuse_several(bot, own, Path())
            own.bots = [each.with_provenance(filed_as=None, filing=None) for each in own.bots]
            own.skipped = [replace(each, team=name, filing=None) for each in own.skipped]
        elif path and (path.is_dir() or is_zip(path)) and not own.is_class:
            whose = absolute(path).name if path.is_dir() else path.stem
            own.bots = [each.with_provenance(filed_as=whose) for each in own.bots]
            if not own.bots and len(arguments) > 1:  # one team's, in which each file was skipped
                own.skipped = [replace(each, team=whose) for each in own.skipped[:1]]
        found.add(Found(_finished(own.bots, name, params), own.skipped))
    return found


def find_class(argument: str, game: Game, base: Path = Path()) -> Found | None:
    """Find every team's bot, or why it has none. Returns None if the argument is one bot."""
    name, bot = _split_name(argument, game, base)
    bot, params = _split_params(bot, game, base)
    path = None if name is not None or bot in house_opponents(game) else _path_of(bot, base)
    if path is None or not (path.is_dir() or is_zip(path)):
        return None
    found = _look_up(bot, game, base, Search(), single=False)
    if not found.is_class:
        return None
    return Found(told_apart(_finished(found.bots, None, params)), found.skipped, is_class=True)


def found_again(bots: Sequence[BotSource]) -> tuple[list[BotSource], list[str]]:
    """Return stored bots as their originals are now, and the names of those that have changed.

    One that ran from an unpacked copy is unpacked again. Their versions stay as they were stored.
    """
    search = Search()

    @cache
    def bots_at(path: str, single: bool) -> dict[str | None, BotSource]:
        found = search.at(Path(path), single=single).bots if Path(path).exists() else []
        return {bot.handed_in: bot for bot in found}

    def copy_of(bot: BotSource, path: str) -> BotSource | None:
        copies = filter(None, (bots_at(path, each).get(bot.handed_in) for each in (False, True)))
        return min(copies, key=lambda copy: copy.folder != bot.folder, default=None)

    present, changed = [], []
    for bot in bots:
        copy = copy_of(bot, path) if (path := bot.provenance.found_in) else bot
        now = (
            replace(bot, kind=copy.kind, target=copy.target, package=copy.package) if copy else bot
        )
        # The command line may have set parameters, so they count only once the files differ.
        is_reset = copy and copy.folder != bot.folder and bot.params | copy.params != bot.params
        if bot.top and (not copy or is_reset or has_changed(now)):
            changed.append(bot.name)
        present.append(now)
    return present, changed


def argument_for(bot: BotSource) -> str:
    """Return the BOT argument that names a bot, or just `BOT` if it has no files here."""
    params = f":{format_params(bot.params)}" if bot.params else ""
    if bot.is_model:
        return bot.origin + params
    if bot.is_house:
        houses = (each for game in GAMES.values() for each in game.house_bots.items())
        return next((name for name, each in houses if each.module == bot.target), bot.name) + params
    if bot.recalled:
        return f"{as_typed(Path(bot.recalled.path))}@{bot.recalled.label}{params}"
    is_own = bot.handed_in and os.path.exists(bot.handed_in)  # noqa: PTH110 - never raises
    if path := bot.handed_in if is_own else bot.top if bot.is_package else bot.entry:
        return f"{as_typed(Path(path))}{params}"
    return bot.origin if bot.command or bot.is_agent else PLACEHOLDER


def typed_params(argument: str, game: Game) -> str:
    """Return the end of a BOT argument that sets parameters, like `:depth=3`, or nothing."""
    _, params = _split_params(_split_name(argument, game, Path())[1], game, Path())
    return "" if params is None else f":{params}"


def _versions_in_order(arguments: Sequence[str]) -> list[str]:
    """Sort each run of arguments that differ only in their numbers."""
    runs = groupby(arguments, lambda each: re.sub("[0-9]+", "0", each))
    return [each for _, run in runs for each in sorted(run, key=natural_order)]


def _resolve(
    argument: str,
    game: Game,
    base: Path,
    search: Search,
    versions: Versions | None,
    *,
    single: bool,
) -> Found:
    name, bot = _split_name(argument, game, base)
    bot, params = _split_params(bot, game, base)
    if versions and (parts := _split_version(bot, game, base)):
        return Found(_finished([_recalled(*parts, game, base, versions)], name, params))
    found = _look_up(bot, game, base, search, single=single or name is not None)
    if not found.bots:
        path = base / os.path.expanduser(bot)  # noqa: PTH111 - never raises
        reasons = [
            each.reason if Path(each.path) == path else f"{each.name}: {each.reason}"
            for each in found.skipped[:3]
        ]
        message = f"There is no bot in {bot} ({'; '.join(reasons)})."
        is_package = path.is_file() or manifest_among(readable_contents(path))
        raise _NoBot(message, found) if is_package else ArenaError(message)
    if single or name is not None:
        _refuse_several(bot, found, base)
    return Found(_finished(found.bots, name, params), found.skipped)


def _recalled(typed: str, label: str, game: Game, base: Path, versions: Versions) -> BotSource:
    if typed in house_opponents(game):
        raise ArenaError(f"{typed} is a house bot, and only its present version can play.")
    bots = []
    with suppress(ArenaError):  # a bot that is broken or gone still has its versions
        bots = _look_up(typed, game, base, Search(), single=True).bots
    present = with_version(bots[0]) if len(bots) == 1 else None
    return versions.recall(typed, base / os.path.expanduser(typed), present, label)  # noqa: PTH111 - never raises


def _refuse_several(bot: str, found: Found, base: Path) -> None:
    if len(found.bots) > 1:
        remedy = "Unpack it, and name one of them." if is_zip(base / bot) else "Name one of them."
        raise ArenaError(f"{bot} holds {count(len(found.bots), 'bot')}. {remedy}")


def _finished(bots: list[BotSource], name: str | None, written: str | None) -> list[BotSource]:
    params = {} if written is None else parse_params(written)
    bots = [
        replace(bot, name=tidy_name(name or bot.name), params=bot.params | params) for bot in bots
    ]
    return [bot if bot.recalled and not params else with_version(bot) for bot in bots]


def _split_name(argument: str, game: Game, base: Path) -> tuple[str | None, str]:
    """Split `NAME=BOT`, where the name, the path or the command may hold `=` too."""
    cuts = [at for at, letter in enumerate(argument) if letter == "=" and argument[:at].strip()]
    if not cuts or _is_known(argument, game, base):
        return None, argument
    for cut in cuts:
        bot = argument[cut + 1 :]
        if _is_known(bot, game, base) and (bot.endswith(".py") or bot.startswith(PREFIXES)):
            return argument[:cut], bot  # even after a name like `ann:v2`
    for cut in (-1, *cuts):
        if _is_known(_split_params(argument[cut + 1 :], game, base)[0], game, base):
            return argument[:cut] if cut > 0 else None, argument[cut + 1 :]
    if _PARAMS.search(argument[: cuts[0] + 1]):
        return None, argument
    return argument[: cuts[0]], argument[cuts[0] + 1 :]


def _split_params(argument: str, game: Game, base: Path) -> tuple[str, str | None]:
    """Split `BOT:depth=3`, where the path and the values may hold `:`. A command takes none."""
    if _is_known(argument, game, base):
        return argument, None
    cuts = [found.start() for found in re.finditer(r":(?![\\/])", argument)]
    known = [at for at in reversed(cuts) if _is_known(argument[:at], game, base)]
    if known and argument[: known[0]] in house_opponents(game):
        hint = level_hint(argument, game) or "A house bot has no parameters."
        raise ArenaError(f"There is no bot called {quote(argument)}. {hint}")
    for cut in known or [found.start() for found in _PARAMS.finditer(argument)]:
        if last := _VERSION_LAST.search(argument, cut):
            meant = argument[:cut] + last[0] + argument[cut : last.start()]
            raise ArenaError(f"A version stands before the parameters. Write {meant}.")
        return argument[:cut], argument[cut + 1 :]
    return argument, None


def _split_version(bot: str, game: Game, base: Path) -> tuple[str, str] | None:
    """Split `BOT@VERSION`, unless a file or a command really has that `@`."""
    typed, _, label = bot.rpartition("@")
    if not typed or _is_present(bot, game, base):
        return None
    is_word = re.fullmatch(r"[\w~^-]*", label) and _is_present(typed, game, base)
    return (typed, label.lower()) if is_word or _VERSION.fullmatch(label.lower()) else None


def _is_known(bot: str, game: Game, base: Path) -> bool:
    typed, _ = _split_version(bot, game, base) or (bot, None)
    return _is_present(typed, game, base)


def _is_present(bot: str, game: Game, base: Path) -> bool:
    is_house = bot in house_opponents(game)
    return is_house or bot.startswith(PREFIXES) or _path_of(bot, base) is not None


def _path_of(bot: str, base: Path) -> Path | None:
    path = base / os.path.expanduser(bot)  # noqa: PTH111 - never raises
    return path if bot and os.path.exists(path) else None  # noqa: PTH110 - never raises


def _look_up(bot: str, game: Game, base: Path, search: Search, *, single: bool) -> Found:
    if house_bot := house_opponents(game).get(bot):
        params = {"level": house_bot.level} if house_bot.level else {}
        return Found([BotSource(bot, "house", house_bot.module, params=params)])
    if bot.startswith(PREFIXES):
        return Found([adapted_bot(bot, game, base)])
    path = _path_of(bot, base)
    if path is None:
        raise ArenaError(_not_found(bot, game, base))
    path = path.parent if manifest_among([path]) else path
    if not (path.is_dir() or is_python_file(path) or is_notebook(path) or is_zip(path)):
        reason = about(str(path), why_no_bot(path))
        raise ArenaError(f"{reason}. For another language, you can write exec:COMMAND.")
    found = search.at(path, single=single)
    is_several = found.is_class or len(found.bots) > 1
    found.bots = [
        bot.with_provenance(
            found_in=str(absolute(path)) if bot.handed_in else None,
            is_untrusted=is_several or _is_from_archive(bot),
        )
        for bot in found.bots
    ]
    return found


def _is_from_archive(bot: BotSource) -> bool:
    handed_in = Path(bot.handed_in or "")
    return any(map(is_zip, (handed_in, *handed_in.parents)))


def _not_found(bot: str, game: Game, base: Path) -> str:
    if _split_version(bot, game, base):
        return f"There is no file or folder {bot}, and a stored version cannot be used here."
    path = base / bot
    try:
        nearby = [os.path.relpath(file, base) for file in sorted(path.parent.glob("*.py"))]
    except (OSError, ValueError):
        nearby = []
    meant = nearest(bot, [*game.house_bots, *nearby[:1000]])
    hint = meant and f"Did you mean {meant}?"
    if path.suffix.lower() in (".py", ".ipynb", ".zip") or "/" in bot or os.sep in bot:
        return f"There is no file or folder {path}. {hint or 'Check the path.'}"
    choices = f"Give a file, a folder, a zip or a house bot: {house_choices(game)}."
    return f"There is no bot called {quote(bot)}. {level_hint(bot, game) or hint or choices}"
