"""Who may take part in a competition: anybody, those with the join code, or a roster's teams."""

import asyncio
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from arena.common.clock import Clock
from arena.common.errors import ArenaError
from arena.common.text import shorten
from arena.common.token_bucket import HourlyLimit
from arena.competition.people.roster import RosterTeam
from arena.competition.people.teams import MAX_NAME_LENGTH, Teams, ban_of, same_secret
from arena.competition.settings import Competition
from arena.protocol.refusal import Refusal
from arena.storage.rows import ListedTeam, Team
from arena.storage.store import Store

REGISTRATIONS_PER_HOUR = 200
"""From one address, wrong join codes included, where the code is asked for."""

_Member = dict[str, Any]


class RosterChange(NamedTuple):
    """What loading a roster did."""

    added: list[str]
    kept: list[str]
    """The teams that the roster no longer has, which stay."""
    renamed: dict[str, str]
    """The new teams whose names were taken on the server, and what they are called instead."""

    @property
    def notes(self) -> list[str]:
        """What the organiser should know of it."""
        kept = shorten(", ".join(self.kept), 500)
        return [
            *([f"No longer on the roster, but kept unless you ban them: {kept}."] if kept else []),
            *(
                f"Somebody else on this server is called {taken}, so the roster's is called {name}."
                for taken, name in self.renamed.items()
            ),
        ]


class Enrolment:
    """A competition's teams. Their members are personal data, for the organiser alone."""

    def __init__(
        self,
        store: Store,
        competition: Competition,
        teams: Teams,
        join_code: str | None,
        clock: Clock,
    ) -> None:
        """Load the stored roster. This blocks on the disk."""
        self.has_roster = competition.settings.roster is not None
        self.join_code = None if self.has_roster else competition.settings.join_code or join_code
        self.listed = {each.team: each for each in store.competitions.roster(competition.id)}
        self._store = store
        self._competition = competition
        self._teams = teams
        self._attempts = HourlyLimit(REGISTRATIONS_PER_HOUR, clock.seconds)
        self._loading = asyncio.Lock()

    def __iter__(self) -> Iterator[Team]:
        return (team for team in self._teams if self.admits(team.name))

    def admits(self, team: str) -> bool:
        return not self.has_roster or team in self.listed

    def find(self, name: str) -> Team | None:
        team = self._teams.find(name)
        return team if team and self.admits(team.name) else None

    def check(self, team: Team) -> None:
        """Refuse a team that is banned, or that the roster does not have."""
        if team.banned:
            raise ban_of(team)
        if not self.admits(team.name):
            raise self._only_the_roster(f"{team.name} is not one")

    async def register(self, name: str, join_code: str | None, address: str) -> str:
        """Register a team, if the competition is open to it, and return its token."""
        if self.has_roster:
            raise self._only_the_roster(f"{name} cannot be registered")
        self._teams.check_free(name)
        if self.join_code is not None:
            if not self._attempts.take(address):
                limit = f"An address may try to register {REGISTRATIONS_PER_HOUR} times an hour."
                raise Refusal("rate_limit", limit)
            if not same_secret((join_code or "").strip().lower(), self.join_code.lower()):
                cause = "That join code is wrong" if join_code else "A new name needs the join code"
                raise Refusal("bad_join_code", f"{cause}. Ask the organiser for it.")
        return await self._teams.register(name)

    async def load(self, roster: Sequence[RosterTeam]) -> RosterChange:
        """Add a roster's new teams and people, and move those who changed teams. Nobody is lost."""
        if not self.has_roster:
            name = self._competition.settings.name
            raise ArenaError(f"{name} is open to all. Name a roster in its file, and restart.")
        async with self._loading:
            queries, competition = self._store.competitions, self._competition.id
            everywhere = await asyncio.to_thread(queries.roster)
            entries = await asyncio.to_thread(self._store.entries.of, competition)
            names = self._names_for(roster, everywhere, {entry.team for entry in entries})
            merged = _merged(self.listed, roster, names)
            changed = [each for each in merged.values() if each != self.listed.get(each.team)]
            with self._teams.adding(n for n in names.values() if not self._teams.find(n)) as new:
                await asyncio.to_thread(queries.save_roster, competition, new, changed)
            added = {asked: name for asked, name in names.items() if name not in self.listed}
            kept = sorted(self.listed.keys() - names.values())
            self.listed = merged
        renamed = {asked: name for asked, name in added.items() if asked.lower() != name.lower()}
        return RosterChange(list(added.values()), kept, renamed)

    def _only_the_roster(self, so: str) -> Refusal:
        return Refusal(
            "not_offered",
            f"Only the teams on its roster enter {self._competition.settings.name}, and {so}. "
            "Use the token in your invitation, or ask the organiser.",
        )

    def _names_for(
        self, roster: Sequence[RosterTeam], everywhere: Sequence[ListedTeam], entered: set[str]
    ) -> dict[str, str]:
        """Each team's name on the server. A stranger of the same name must not get its place."""
        known = {each.listed_as.lower(): each.team for each in self.listed.values()}
        people = {each.team: _identities(each.members) for each in everywhere}
        wanted = {team.name.lower() for team in roster}
        names = {}
        for team in roster:
            holder = self._teams.find(team.name)
            own = _identities(member._asdict() for member in team.members)
            if team.name.lower() in known:
                names[team.name] = known[team.name.lower()]
            elif holder is None:
                names[team.name] = team.name
            elif holder.name not in self.listed and (
                holder.name in entered or (own and own == people.get(holder.name))
            ):
                names[team.name] = holder.name
            else:
                others = (f"{team.name[: MAX_NAME_LENGTH - 5]}-{n}" for n in itertools.count(2))
                free = next(
                    n for n in others if not self._teams.find(n) and n.lower() not in wanted
                )
                names[team.name] = free
                wanted.add(free.lower())
        return names


def _merged(
    listed: dict[str, ListedTeam], roster: Sequence[RosterTeam], names: dict[str, str]
) -> dict[str, ListedTeam]:
    """Everybody as the roster has them, and those whom it leaves out as they were."""
    people = {names[team.name]: [_as_stored(m._asdict()) for m in team.members] for team in roster}
    present = {key for members in people.values() for each in members for key in _keys(each)}
    merged = {}
    for name, old in listed.items():
        namesakes = {each["name"] for each in people.get(name, ())}
        left = [
            each
            for each in old.members
            if present.isdisjoint(_keys(each)) and not (each["name"] and each["name"] in namesakes)
        ]
        merged[name] = old._replace(members=left)
    for team in roster:
        name = names[team.name]
        left = merged[name].members if name in merged else []
        merged[name] = ListedTeam(name, team.name, team.label, people[name] + left)
    return merged


def _as_stored(member: _Member) -> _Member:
    return member | {"ids": list(map(list, member["ids"]))}


def _keys(member: _Member) -> set[str]:
    """What tells a person in any team. A spreadsheet may have dropped an id's zeros."""
    return {member["id"].lstrip("0").casefold(), member["email"].casefold()} - {""}


def _identities(members: Iterable[_Member]) -> set[str]:
    return {min(_keys(each), default=each["name"]) for each in members}
