"""Which versions of a bot a store has seen. Its plans tell, since each holds its bots' snapshots.

A bot is known by its path. Its history goes along when the folder that holds both it and the store
is moved or copied, and when its file is renamed between two edits.
"""

import math
import os
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import orjson

from arena.packages.commands import program_file
from arena.packages.source import BotSource
from arena.storage.store import Store
from arena.tournament.kinds import TRIAL_NAME, TUNING_ROUND
from arena.tournament.plan import Plan


@dataclass(frozen=True)
class Entry:
    """One version of a bot, as one plan entered it."""

    bot: BotSource
    version: str
    path: Path
    tournament: int
    entered_at: str
    is_trial: bool
    """Whether it has values that a tuning merely tried."""

    @property
    def digest(self) -> str | None:
        """That of its snapshot. Release 2 kept none, and a bot that is too large has none."""
        return self.bot.snapshot.digest if self.bot.snapshot else None

    @property
    def name(self) -> str:
        """The name of the bot that it is a version of."""
        return self.path.stem if self.bot.handed_in or not self.bot.is_package else self.path.name


class History:
    """A store's plans, and their bots by path. Making it reads the store."""

    def __init__(self, store: Store) -> None:
        self.plans: dict[int, Plan] = {}
        """Without their openings, by id."""
        self.entries: list[Entry] = []
        """The oldest first."""
        self._at: dict[str, list[Entry]] = defaultdict(list)
        self._real = cache(os.path.realpath)
        self._where_now = cache(partial(_where_now, folder=store.folder))
        for number, created_at, text in store.tournaments.plans():
            self.add(number, created_at, Plan.model_validate(orjson.loads(text) | {"openings": []}))

    def add(self, number: int, created_at: str, plan: Plan) -> None:
        """Take in a plan that has been stored after all the others."""
        self.plans[number] = plan
        for bot in plan.bots:
            if bot.top and bot.version:
                # Without its snapshot a bot is the same in many plans, so it is placed only once.
                bare, is_untrusted = replace(bot, snapshot=None), bot.provenance.is_untrusted
                now, paths = self._where_now(bare, is_untrusted, plan.store_folder)
                now = replace(now, snapshot=bot.snapshot)
                is_trial = plan.kind == TUNING_ROUND and bot.name.startswith(TRIAL_NAME)
                entry = Entry(now, bot.version, paths[0], number, created_at, is_trial)
                self.entries.append(entry)
                for path in set(map(self._real, paths)):
                    self._at[path].append(entry)

    def of(self, path: Path, present_version: str | None = None) -> list[Entry]:
        """Return the entries of the bot at a path, and under its former names, the oldest first."""
        entries = self._at.get(self._real(path), [])
        while True:
            first = next((each for each in entries if not each.bot.recalled), None)
            version = first.version if first else present_version
            former = self._renamed(version, first.tournament if first else math.inf)
            if not former:
                return sorted(entries, key=lambda each: each.tournament)
            entries = [*former, *entries]

    def _renamed(self, version: str | None, before: float) -> list[Entry]:
        """Return the entries of a bot that has gone, if it ended as `version` before that plan."""
        for entries in self._at.values():
            last = next((each for each in reversed(entries) if not each.bot.recalled), None)
            is_alike = last and last.version == version and last.tournament < before
            if last and is_alike and not os.path.lexists(last.path):
                return entries
        return []


def by_version(entries: list[Entry]) -> dict[str, Entry]:
    """Return each version's latest entry that has files, in the order that they first came."""
    latest: dict[str, Entry] = {}
    for each in entries:
        if each.digest or each.version not in latest:
            latest[each.version] = each
    return latest


def path_of(bot: BotSource) -> Path:
    """Return the path that a bot is known by: its file, its notebook, its zip or its folder."""
    assert bot.top is not None
    if bot.recalled:
        return Path(bot.recalled.path)
    if bot.handed_in:
        return Path(bot.handed_in)
    if bot.is_package:
        return bot.top
    return bot.entry or program_file(bot) or bot.top / bot.name


def moved(bot: BotSource, old: Path, new: Path) -> BotSource:
    """Return a bot whose paths under the folder `old` lie under `new` instead."""

    def move(path: str | None) -> str | None:
        is_inside = path is not None and Path(path).is_relative_to(old)
        return str(new / Path(path or "").relative_to(old)) if is_inside else path

    if bot.recalled:
        bot = bot.with_provenance(recalled=replace(bot.recalled, path=str(move(bot.recalled.path))))
    if bot.handed_in:  # it ran from a copy in the cache, which has not moved
        return bot.with_provenance(
            handed_in=move(bot.handed_in), found_in=move(bot.provenance.found_in)
        )
    bot = bot.with_package(folder=move(bot.folder), root=move(bot.root))
    return replace(bot, target=str(move(bot.target))) if bot.entry else bot


def _where_now(
    bot: BotSource, is_untrusted: bool, stored_in: str | None, folder: Path | None
) -> tuple[BotSource, list[Path]]:
    """Return a bot as if it had moved with its store, and every path that leads to it."""
    now = moved(bot, Path(stored_in), folder) if stored_in and folder else bot
    # The folder of a notebook leads to it, but that of a whole class leads to no one bot.
    ways_in = [] if is_untrusted else [each.provenance.found_in for each in (now, bot)]
    return now, [path_of(now), path_of(bot), *map(Path, filter(None, ways_in))]
