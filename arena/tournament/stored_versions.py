"""`BOT@VERSION`: a version from the store as a bot that can play, and how one gets there."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.locations import StoreLocation
from arena.common.text import quote
from arena.games.base import Game
from arena.packages import cache
from arena.packages.discovery import PREVIOUS, argument_for
from arena.packages.manifest import read_manifest
from arena.packages.snapshots import restored_for_process
from arena.packages.source import BotSource, Recalled
from arena.packages.submissions import absolute, as_typed, manifest_among, readable_contents
from arena.packages.versions import with_version
from arena.runner.sandbox import with_snapshots
from arena.storage.store import Store
from arena.tournament.history import Entry, History, by_version, moved, path_of
from arena.tournament.kinds import KEPT_VERSION
from arena.tournament.options import GameOptions
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament

_MOST_LISTED = 10
_HOW_TO_KEEP = "A version is kept when it plays a match, a tournament, a comparison or a league."


class NoPreviousVersion(ArenaError):
    """The store has the files of no earlier version of a bot."""


class StoredVersions:
    """Finds the versions that BOT arguments name. It opens the store only if one does."""

    def __init__(self, location: StoreLocation) -> None:
        self._location = location
        self._history: History | None = None

    def recall(self, typed: str, path: Path, present: BotSource | None, label: str) -> BotSource:
        """Return a version of the bot at `path`, which is `present` if it is still a bot."""
        path = path_of(present) if present else absolute(path)
        with self._opened(typed, label) as store:
            history = self._history = self._history or History(store)
            entries = history.of(path, present.version if present else None)
            if not (entries or os.path.lexists(path)):
                path = _path_named(typed, label, history) or path
                entries = history.of(path)
            if not entries:
                raise self._none_of(typed, label)
            present = present or _present_program(entries[-1], path)
            if label == PREVIOUS:
                return self._previous(typed, entries, path, present, store)
            return _ready(_with_prefix(typed, label, entries), path, present, store)

    @contextmanager
    def _opened(self, typed: str, label: str) -> Iterator[Store]:
        if isinstance(self._location, Path) and not os.path.exists(self._location):  # noqa: PTH110 - never raises
            raise self._none_of(typed, label)
        with Store(self._location, create=True) as store:
            yield store

    def _none_of(self, typed: str, label: str) -> ArenaError:
        refusal = NoPreviousVersion if label == PREVIOUS else ArenaError
        paths = dict.fromkeys(each.path for each in self._history.entries) if self._history else {}
        others = [path for path in paths if not path.is_relative_to(cache.folder())]  # a function
        known = f" It has versions of {_listed([*map(as_typed, others)])}." if others else ""
        return refusal(
            f"{self._location} holds no version of {typed}.{known} {_HOW_TO_KEEP} "
            "For another store, give --db."
        )

    def _previous(
        self, typed: str, entries: list[Entry], path: Path, present: BotSource | None, store: Store
    ) -> BotSource:
        """Return the files that the bot last had, other than its present ones."""
        now, known, seen = present and present.version, by_version(entries), set()
        for entry in reversed(entries):
            if entry.bot.recalled or entry.version == now or entry.digest in seen:
                continue
            seen |= {entry.digest}
            bot = _ready(entry, path, present, store)
            if bot.params:  # those of a command line were for that command alone
                manifest = manifest_among(readable_contents(bot.played.top or path))
                own = read_manifest(manifest).params if manifest and bot.is_package else {}
                bot = with_version(replace(bot, params=own))
            if bot.version != now:
                label = bot.version if bot.version in known else PREVIOUS
                bot = replace(bot, name=f"{bot.name.rpartition('@')[0]}@{bot.version}")
                return bot.with_provenance(recalled=Recalled(str(path), str(label)))
        raise NoPreviousVersion(
            f"{typed} has no previous version: {self._location} has seen only its present files, "
            f"as {_listed([*known])}."
        )


def recalled(entry: Entry, path: Path, present: BotSource | None) -> BotSource:
    """Return an entry as a version of the bot that is now at `path`. Its files are yet to come."""
    bot = entry.bot
    assert bot.top is not None
    if present and present.top and not (bot.handed_in or present.handed_in):
        bot = moved(bot, bot.top, present.top)
    name = present.name.partition(":")[0] if present else entry.name
    bot = bot.with_provenance(
        recalled=Recalled(str(path), entry.version),
        is_untrusted=(present or bot).provenance.is_untrusted,
    )
    # How it is run is for today's command to say.
    afresh = BotSource(f"{name}@{entry.version}", bot.kind, bot.target, bot.package, bot.version)
    return replace(afresh, params=bot.params, provenance=bot.provenance, snapshot=bot.snapshot)


def keep(store: Store, bots: Sequence[BotSource], game: Game, history: History) -> list[BotSource]:
    """Store the present files of some bots, without playing, unless they were the last seen.

    Returns those that have files of their own, each with the version that was stored.
    """
    own = [bot for bot in bots if bot.top and not bot.recalled]
    with with_snapshots(own, store.snapshots, returns_writes=False) as taken:
        new = [bot for bot in taken if not _is_latest(bot, history)]
    if new:
        settings = GameOptions(game=game.name).settings()
        kept = Plan(kind=KEPT_VERSION, game=game.name, settings=settings, rules=Rules(), bots=new)
        stored = StoredTournament.create(store, kept, role="version")
        stored.finish()
        history.add(stored.id, stored.created_at, stored.plan)
    return taken


def _is_latest(bot: BotSource, history: History) -> bool:
    own = [each for each in history.of(path_of(bot)) if not each.bot.recalled]
    digest = bot.snapshot and bot.snapshot.digest
    latest = (each for each in own if each.tournament == own[-1].tournament and not each.is_trial)
    return any((each.version, each.digest) == (bot.version, digest) for each in latest)


def _ready(entry: Entry, path: Path, present: BotSource | None, store: Store) -> BotSource:
    bot = recalled(entry, path, present)
    if not entry.digest:
        refusal = ArenaError if bot.snapshot else NoPreviousVersion
        raise refusal(
            f"{argument_for(bot)} cannot be played, since its files were not kept: it is from "
            "before release 3, or was too large for a snapshot."
        )
    return restored_for_process(bot, store.snapshots)


def _with_prefix(typed: str, prefix: str, entries: list[Entry]) -> Entry:
    versions = by_version(entries)
    matching = [each for version, each in versions.items() if prefix and version.startswith(prefix)]
    if len(matching) == 1:
        return matching[0]
    if matching:
        raise ArenaError(
            f"{typed}@{prefix} could be {_listed([each.version for each in matching])}. "
            "Give more of the hash."
        )
    own = _listed([version for version, each in versions.items() if not each.is_trial])
    raise ArenaError(
        f"{typed} has no version {quote(prefix)}. Give {PREVIOUS}, or the start of one of these, "
        f"of which the first is the newest: {own}."
    )


def _path_named(name: str, label: str, history: History) -> Path | None:
    """Return the path of the bot that results call `name`, as in `mybot@52e88b31`."""
    named = [each for each in history.entries if name in (each.name, each.bot.name.split("@")[0])]
    matching = [each for each in named if each.version.startswith(label)]
    paths = list(dict.fromkeys(each.path for each in matching or named))
    if len(paths) > 1 and len({each.version for each in matching}) != 1:
        raise ArenaError(f"{name} could be {_listed([*map(as_typed, paths)])}. Give its path.")
    if paths and label == PREVIOUS and os.path.lexists(paths[-1]):
        raise ArenaError(f"Give the bot's path, as in {as_typed(paths[-1])}@{PREVIOUS}.")
    return paths[-1] if paths else None


def _present_program(latest: Entry, path: Path) -> BotSource | None:
    """Return the file of an `exec:` bot as it is now, with the command that it last had."""
    bot = latest.bot
    if not bot.command or bot.is_package or not path.is_file():
        return None
    return with_version(BotSource(latest.name, bot.kind, bot.target, bot.package))


def _listed(oldest_first: Sequence[str]) -> str:
    more = len(oldest_first) - _MOST_LISTED
    return ", ".join(oldest_first[::-1][:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
