"""How staff let people in and shut them out: invitations, resets, and the staff themselves."""

import re

from pydantic import BaseModel

from arena.common.text import quote
from arena.competition.people.change import Change
from arena.protocol.refusal import Refusal, not_found
from arena.server.parts import CompetitionParts
from arena.storage.rows import Person, Role, Team

_ADDRESS = re.compile(r"[^@\s<>,;]+@[^@\s<>,;]+")


class ListedPerson(BaseModel):
    """A person on the roster. Only staff see this."""

    name: str
    id: str
    email: str


class Enrolled(ListedPerson):
    """A person's place in the competition."""

    person: str
    """The arena's own id for them, which never changes."""
    role: Role
    banned: bool
    withdrawn: bool


class Invited(Enrolled):
    """A person with what signs them in. Each of the two is a key of their own."""

    token: str
    url: str


class Invitation(BaseModel):
    """A team's shared token, which works until somebody leaves it, and its members' own keys."""

    name: str
    token: str
    url: str
    members: list[Invited]


class Invitations(BaseModel):
    teams: list[Invitation]
    without_team: list[Invited]
    """The students who have yet to make or join one."""


class HostedAccess:
    """Who can sign in to one competition. A `site` is the competition's address."""

    def __init__(self, parts: CompetitionParts, actor: Person | None) -> None:
        self._enrolment = parts.enrolment
        self._server_key = parts.resources.settings.invitation_key
        self._actor = actor

    # Students and teams

    def members(self, name: str) -> list[Enrolled]:
        if not (team := self._enrolment.find(name)):
            raise not_found(f"There is no team called {quote(name)}.")
        return [enrolled_as(each) for each in self._enrolment.members(team)]

    async def invite_all(self, site: str) -> Invitations:
        """Return the invitations of all who take part, but for staff."""
        async with self._enrolment.change() as change:
            teams = sorted(self._enrolment, key=lambda team: team.name.lower())
            alone = [each for each in change.students() if not change.team_of(each)]
            return Invitations(
                teams=[self._team_invitation(change, team, site) for team in teams],
                without_team=[self._invited(change, each, site) for each in alone],
            )

    async def invite(self, who: str, site: str, *, is_reset: bool = False) -> Invited:
        """Return a person's invitation. A reset first ends all their keys, and nobody else's."""
        async with self._enrolment.change() as change:
            person = self._find(who)
            if person.withdrawn:
                raise Refusal("not_offered", f"{person.label} is withdrawn, and cannot sign in.")
            if is_reset:
                change.revoke(change.keys_of(person))
            return self._invited(change, person, site)

    async def set_banned(self, who: str, banned: bool) -> Enrolled:
        """Shut a person out, or let them back in. Their team plays on, and they stay in it."""
        async with self._enrolment.change() as change:
            person = self._find(who)
            if person == self._actor:
                raise Refusal("not_allowed", "You cannot ban yourself.")
            if banned and not person.banned and (team := change.team_of(person)):
                change.forget_shared_secrets(team)
            return enrolled_as(change.update_person(person, banned=banned))

    # Staff

    def staff(self) -> list[Enrolled]:
        return [enrolled_as(each) for each in sorted(self._enrolment.staff(), key=_label)]

    async def appoint(self, address: str, role: Role, name: str, site: str) -> Invited:
        """Give a role to the person with this address, who is added if need be."""
        async with self._enrolment.change() as change:
            if person := change.person_known_as(address):
                self._check_may_handle(person)
                if person.role == "student" and change.team_of(person):
                    message = f"{person.label} is a student in a team. Withdraw them first."
                    raise Refusal("not_offered", message)
                if person.role == "student":  # every teacher has been able to read those
                    change.revoke(change.keys_of(person))
            elif _ADDRESS.fullmatch(address.strip()):
                person = change.add_person(email=address.strip())
            else:
                raise Refusal("bad_request", f"{quote(address)} is not an e-mail address.")
            name = name.strip() or person.name
            person = change.update_person(change.restore(person, None), name=name, role=role)
            return self._invited(change, person, site)

    async def dismiss(self, address: str) -> Enrolled:
        """Take a person off the staff, and end their keys. The log goes on naming them."""
        async with self._enrolment.change() as change:
            person = self._find(address)
            if person.role == "student":
                raise not_found(f"{person.label} is not on the staff.")
            change.revoke(change.keys_of(person))
            return enrolled_as(change.update_person(person, role="student", withdrawn=True))

    def _find(self, who: str) -> Person:
        self._check_may_handle(person := self._enrolment.person(who))
        return person

    def _check_may_handle(self, person: Person) -> None:
        """Keep a teacher from getting another's key, with which the log would name that one."""
        if self._actor and person.role == "teacher" and person.id != self._actor.id:
            message = f"{person.label} is a teacher too, so that needs the organiser's secret."
            raise Refusal("not_allowed", message)

    def _team_invitation(self, change: Change, team: Team, site: str) -> Invitation:
        token = change.invitation(team, self._server_key)
        members = [self._invited(change, each, site) for each in change.members(team)]
        url = f"{site}/team#token={change.invitation(team, self._server_key, 'link')}"
        return Invitation(name=team.name, token=token, url=url, members=members)

    def _invited(self, change: Change, person: Person, site: str) -> Invited:
        # A link ends up in a browser's history, so it can be revoked apart from the token.
        page = "team" if person.role == "student" else "admin"
        return Invited(
            **dict(enrolled_as(person)),
            token=change.invitation(person, self._server_key),
            url=f"{site}/{page}#token={change.invitation(person, self._server_key, 'link')}",
        )


def enrolled_as(person: Person) -> Enrolled:
    return Enrolled(**person._asdict() | {"id": person.student_id, "person": person.id})


def _label(person: Person) -> str:
    return person.label.casefold()
