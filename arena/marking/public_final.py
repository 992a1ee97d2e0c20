"""A final that was played in public or shown in feedback, as the frozen field for marks."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from arena.competition.entries.uploads import NoBot, bot_of
from arena.marking.totals import directory_of
from arena.packages.source import BotSource
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.stored import StoredTournament


class FrozenFinal(NamedTuple):
    """A finished final that students have seen, and how today's teams played in it."""

    id: int
    plan: Plan
    names: dict[str, str]
    """The name that each team had in it, by its name today."""
    unchanged: set[str]
    """The teams whose marked version played it to the end. The others are latecomers."""
    of_uploads: bool = True

    def uploads(self, store: Store, competition: str) -> list[BotSource]:
        """Return the uploads that played it, unpacked. It blocks."""
        hosted, bots = store.competitions.find(competition), []
        today = {then: name for name, then in self.names.items()}
        for bot in self.plan.bots:
            if bot.is_connected or bot.name in self.plan.rules.banned:
                continue
            team = today.get(bot.name, bot.name)
            uploads = store.entries.uploads(hosted.id if hosted else 0, team=team)
            for upload in [each for each in uploads if each.version == bot.version][:1]:
                with suppress(NoBot):
                    bots.append(replace(bot_of(store, upload.package), name=bot.name))
        return bots


def public_finals(store: Store, competition: str, milestone: str) -> list[StoredTournament]:
    """Return a milestone's finals that were played to the end, the latest first."""
    hosted = store.competitions.find(competition)
    numbers = store.tournaments.finals(hosted.id, milestone) if hosted else []
    finals = (StoredTournament(store, number) for number in reversed(numbers))
    return [final for final in finals if final.is_finished and not final.is_stopped()]


def public_final(
    store: Store, competition: str, milestone: str, versions: Mapping[str, str | None]
) -> FrozenFinal | None:
    """Return the server's latest finished final, if it still counts."""
    for final in public_finals(store, competition, milestone)[:1]:
        return frozen_final(store, competition, final.id, final.plan, versions)
    return None


def frozen_final(
    store: Store, competition: str, number: int, plan: Plan, versions: Mapping[str, str | None]
) -> FrozenFinal | None:
    """Return a final as a frozen field, unless most of its teams have changed their bots since.

    `versions` has that of each team that is being marked.
    """
    directory, names, unchanged = directory_of(store, competition), {}, set()
    for bot in plan.bots:
        name = team.name if (team := directory.team_named(bot.name)) else bot.name
        names[name] = bot.name
        # A connected bot may claim an upload's version, and run other code.
        is_whole = not bot.is_connected and bot.name not in plan.rules.banned
        if is_whole and versions.get(name) == bot.version:
            unchanged.add(name)
    if unchanged and 2 * len(unchanged) >= len(names.keys() & versions.keys()):
        return FrozenFinal(number, plan, names, unchanged)
    return None
