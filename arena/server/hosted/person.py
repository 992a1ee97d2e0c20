"""What a person may do for themselves in a running competition: their team, and their keys."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from pydantic import BaseModel

from arena.competition.people import forming
from arena.competition.people.change import Change
from arena.competition.people.keys import MAX_KEYS
from arena.marking.release import MarksReader
from arena.protocol.refusal import Refusal, not_found
from arena.server.hosted.marks import StudentMarks
from arena.server.parts import CompetitionParts
from arena.storage.rows import KeyKind, Person, Role


class OwnDetails(BaseModel):
    """A person, as they see themselves."""

    name: str
    """Or else their address or id."""
    id: str
    email: str
    role: Role


class SignedIn(BaseModel):
    """Whose key a request came with."""

    name: str | None
    """Their team's. Null for staff, and for a student who has no team."""
    person: OwnDetails | None
    """Null for a team's shared token."""
    holder: str
    """The arena's own id for the person, or else for the team. It never changes."""


class BrowserKey(SignedIn):
    """A key for one browser, which ends when that signs out."""

    token: str
    shown: KeyKind | None
    """The kind of the key that was shown for it. Null for a code that works once."""


class OwnTeam(BaseModel):
    """Whom a person works with, and whether they may change that."""

    name: str | None
    members: list[str]
    team_size: int | None
    """Null unless students make their own teams."""
    may_change: bool
    """Whether they may now leave their team, or else make or join one."""
    until: datetime | None
    """When that ends."""
    code: str | None
    """What somebody needs to join it, while there is room."""


class OwnKey(BaseModel):
    """One of a person's keys. The server cannot show the key itself."""

    id: str
    kind: KeyKind
    label: str
    created_at: str
    is_in_use: bool
    """Whether this request came with it."""


class HostedPerson:
    """Whoever has shown a key, with or without a team."""

    def __init__(self, parts: CompetitionParts, token: str | None) -> None:
        """Raises Refusal unless the token signs somebody in."""
        self._parts = parts
        self._enrolment = parts.enrolment
        self._token = token
        self._key, person, team = parts.enrolment.sign_in(token)
        self.person = person
        """None for a team's shared token."""
        self.team_name = team.name if team else None
        student = MarksReader(person and person.id, team and team.id, parts.enrolment.revision)
        self.marks = StudentMarks(parts, student)

    def signed_in(self) -> SignedIn:
        own = None
        if person := self.person:
            own = OwnDetails(
                name=person.label, id=person.student_id, email=person.email, role=person.role
            )
        return SignedIn(name=self.team_name, person=own, holder=self._key.holder)

    # Their team

    def team(self) -> OwnTeam:
        team = self._enrolment.sign_in(self._token).team
        members = self._enrolment.members(team) if team else []
        size = self._parts.competition.settings.team_size
        may_change = not self._why_teams_are_fixed() and (not team or team.origin == "made")
        return OwnTeam(
            name=team.name if team else None,
            members=[each.name or "(no name on the roster)" for each in members],
            team_size=size,
            may_change=may_change,
            until=self._first_deadline() if may_change else None,
            code=team.code if team and may_change and len(members) < (size or 0) else None,
        )

    async def make_team(self, name: str) -> None:
        async with self._changing_teams() as (change, person):
            forming.make_team(change, person, name)

    async def join_team(self, code: str) -> None:
        async with self._changing_teams() as (change, person):
            settings, deadlines = self._parts.competition.settings, self._parts.timetable.deadlines
            team = forming.join_team(change, person, code, settings.team_size or 0)
            # Otherwise whoever has an extension could pass it from team to team.
            deadline = deadlines.of(team.name, deadlines.in_order(None)[0])
            if deadline and self._parts.resources.clock.utc() > deadline:
                message = f"The first deadline of {team.name} has passed. Ask the staff."
                raise Refusal("not_offered", message)

    async def leave_team(self) -> None:
        async with self._changing_teams() as (change, person):
            forming.leave_team(change, person)

    # Their keys

    def keys(self) -> list[OwnKey]:
        own = self._enrolment.keys_of(self._own_person())
        return [OwnKey(**key._asdict(), is_in_use=key == self._key) for key in own]

    async def lasting_token(self) -> str:
        """Return the token of their invitation, with which they can sign in again."""
        async with self._enrolment.change() as change:
            holder = self._enrolment.sign_in(self._token).holder
            return change.invitation(holder, self._parts.resources.settings.invitation_key)

    async def add_key(self, label: str, *, replaces_all: bool) -> str:
        """Return a new key. It may take the place of all the others, the one in use included."""
        async with self._changing() as (change, person):
            if replaces_all:
                change.revoke(change.keys_of(person))
            if sum(key.kind != "browser" for key in change.keys_of(person)) >= MAX_KEYS:
                raise Refusal("not_offered", f"You have {MAX_KEYS} keys. Revoke one first.")
            return change.add_key(person, label)

    async def revoke_key(self, key: str) -> None:
        async with self._changing() as (change, person):
            if key == self._key.id:
                message = "You are signed in with that key. Sign in with another to revoke it."
                raise Refusal("not_offered", message)
            if not (found := [each for each in change.keys_of(person) if each.id == key]):
                raise not_found("You have no such key. It may be revoked already.")
            change.revoke(found)

    def _own_person(self) -> Person:
        if not self.person:
            message = "That needs a key of your own, and this is a token that your team shares."
            raise Refusal("not_offered", message)
        return self.person

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[tuple[Change, Person]]:
        async with self._enrolment.change() as change:
            self._enrolment.sign_in(self._token)  # an earlier change may have ended their access
            yield change, self._own_person()

    @asynccontextmanager
    async def _changing_teams(self) -> AsyncIterator[tuple[Change, Person]]:
        async with self._changing() as (change, person):
            if reason := self._why_teams_are_fixed():
                raise Refusal("not_offered", reason)
            yield change, person

    def _why_teams_are_fixed(self) -> str | None:
        if not self._parts.competition.settings.team_size:
            return "In this competition the staff choose the teams."
        if not self.person or self.person.role != "student":
            return "Only a student who has signed in with their own key can change teams."
        deadline = self._first_deadline()
        if deadline and self._parts.resources.clock.utc() > deadline:
            return "Your first deadline has passed, so only the staff can change your team."
        return None

    def _first_deadline(self) -> datetime | None:
        timetable = self._parts.timetable
        first = timetable.deadlines.in_order(None)[0]
        return first.deadline and timetable.deadline_of(self.person, first)
