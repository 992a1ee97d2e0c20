"""Who may take part in a running competition: anybody, those with the join code, or a roster."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager

from arena.common.clock import Clock
from arena.common.token_bucket import HourlyLimit
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.people.keys import Access, same_secret
from arena.competition.people.teams import ban_of, check_name
from arena.competition.settings import Competition
from arena.protocol.refusal import Refusal
from arena.storage.rows import Person, Team
from arena.storage.store import Store

REGISTRATIONS_PER_HOUR = 200
"""From one address, wrong join codes included, where the code is asked for."""


class Enrolment(Directory):
    """A competition's directory on a server. Its memory changes only once the store has."""

    def __init__(
        self, store: Store, competition: Competition, join_code: str | None, clock: Clock
    ) -> None:
        """Load everybody. This blocks on the disk."""
        super().__init__(store.people.load(competition.id))
        self.competition = competition
        self.has_roster = competition.settings.has_roster
        self.join_code = None if self.has_roster else competition.settings.join_code or join_code
        self.guards: list[Callable[[Change], object]] = []
        """They see each change before it is committed, and may refuse it."""
        self.revision = 0
        """How many changes have been stored since the server's start."""
        self.listeners: list[Callable[[Change], object]] = []
        """They hear of each change that has been committed."""
        self._store = store
        self._clock = clock
        self._attempts = HourlyLimit(REGISTRATIONS_PER_HOUR, clock.seconds)
        self._changing = asyncio.Lock()

    def __iter__(self) -> Iterator[Team]:
        """Yield the teams that take part, the banned included."""
        return filter(self.admits, self.teams.values())

    def admits(self, team: Team) -> bool:
        return not (team.withdrawn or (self.has_roster and team.origin == "registered"))

    def find(self, name: str) -> Team | None:
        """Return the team that takes part under this name, or once did under it."""
        team = self.team_named(name)
        return team if team and self.admits(team) else None

    # Signing in

    def sign_in(self, token: str | None) -> Access:
        """Return what a token opens. Refuses one whose person or team is banned or withdrawn."""
        if not (key := self.key_of(token)):
            raise Refusal("bad_token", "That needs your own key, or your team's token.")
        access = self.access_of(key)
        self.check_welcome(access.person, access.team)
        return access

    def check_welcome(self, person: Person | None, team: Team | None) -> None:
        """Refuse a person or a team that is banned or withdrawn."""
        if person and person.withdrawn:
            name = self.competition.settings.name
            raise Refusal("not_offered", f"You are no longer in {name}. Ask its staff.")
        if person and person.banned:
            raise Refusal("banned", "The staff have banned you from this competition.")
        if team and team.banned:
            raise ban_of(team)
        if team and not self.admits(team):
            raise self._only_the_roster(f"{team.name} is not one")

    def sign_in_to(self, token: str | None, name: str | None = None) -> tuple[Access, Team]:
        """Return what a token opens, which must be a team: the one with this `name`, if given."""
        access, named = self.sign_in(token), self.team_named(name) if name else None
        if name is not None and not (named and named == access.team):
            raise Refusal("bad_token", "That needs the key of one of this team's members.")
        if not access.team:
            raise Refusal("not_offered", "You are in no team. The site's page Team says more.")
        return access, access.team

    async def register(self, name: str, join_code: str | None, address: str) -> str:
        """Register a team, if the competition is open to it, and return its token."""
        if self.has_roster:
            raise self._only_the_roster(f"{name} cannot be registered")
        self._check_free(name)
        if self.join_code is not None:
            if not self._attempts.take(address):
                limit = f"An address may try to register {REGISTRATIONS_PER_HOUR} times an hour."
                raise Refusal("rate_limit", limit)
            if not same_secret((join_code or "").strip().lower(), self.join_code.lower()):
                cause = "That join code is wrong" if join_code else "A new name needs the join code"
                raise Refusal("bad_join_code", f"{cause}. Ask the organiser for it.")
        async with self.change() as change:
            self._check_free(name)  # another may have been quicker
            return change.add_key(change.add_team(name, "registered"))

    # Changing it

    def draft(self) -> Change:
        """Return a change that is never stored, to see what it would do."""
        return Change(self, self._clock.timestamp())

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Change]:
        """Give a change to fill in, and commit it unless the block raises. Changes take turns."""
        async with AsyncExitStack() as turn:
            await turn.enter_async_context(self._changing)
            yield (change := self.draft())
            for guard in self.guards:
                guard(change)
            # A caller that is cancelled now must not leave the memory behind the store.
            await asyncio.shield(self._commit(change, turn.pop_all()))

    async def _commit(self, change: Change, turn: AsyncExitStack) -> None:
        async with turn:
            difference = change.difference()
            if difference.is_empty and not change.writes:
                return
            save = self._store.people.save
            await asyncio.to_thread(save, self.competition.id, difference, change.writes)
            self._take_state(change)
            self.revision += 1
            change.only_adds = not any((*difference.changed, difference.revoked))
            for listener in self.listeners:
                listener(change)

    def _check_free(self, name: str) -> None:
        if taken := self.team_named(name):
            message = f"The name {taken.name} is taken. Choose another, or sign in with its token."
            raise Refusal("name_taken", message)
        check_name(name)

    def _only_the_roster(self, so: str) -> Refusal:
        return Refusal(
            "not_offered",
            f"Only the teams on its roster enter {self.competition.settings.name}, and {so}. "
            "Use the token in your invitation, or ask the organiser.",
        )
