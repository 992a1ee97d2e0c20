"""Letting people in by their campus's accounts: at its sign-in, or from a course's link."""

from collections.abc import Mapping

from arena.campus.lti.launch import Launch
from arena.campus.oidc import Provider
from arena.campus.visits import Visit
from arena.competition.people.change import Change
from arena.competition.people.identities import (
    link,
    lookalikes,
    match_accounts,
    subject_at,
    whom_to_ask,
)
from arena.competition.people.roles import rights_of
from arena.competition.people.roster import Member
from arena.protocol.refusal import Refusal, not_found
from arena.server.hosted.course import listed
from arena.server.hosted.roster import HostedRoster
from arena.server.parts import CompetitionParts
from arena.storage.rows import Course, Person, Role


class CampusSignIn:
    """One competition's two ways in from a campus. Each ends in a link that signs a browser in."""

    def __init__(self, parts: CompetitionParts) -> None:
        resources, settings = parts.resources, parts.competition.settings
        self.visits, self.platforms = resources.visits, resources.platforms
        """These two are the whole server's."""
        self._parts = parts
        self._enrolment = parts.enrolment
        self._name = settings.title or settings.name
        self._provider = None
        if settings.sign_in:
            self._provider = Provider(settings.sign_in, settings.name, resources.clock)

    @property
    def provider(self) -> Provider:
        if not self._provider:
            raise not_found(f"{self._name} has no campus sign-in. Use your invitation.")
        return self._provider

    async def sign_in(self, visit: Visit, answer: Mapping[str, str], origin: str, page: str) -> str:
        """Return the link to `page` for whoever is back from the provider."""
        account = await self.provider.member(visit, answer, origin)
        self.visits.use(visit)
        async with self._enrolment.change() as change:
            if not (person := self._match(change, account)):
                raise self._not_on_the_roster(account)
            self._check_is_in(person)
            link(change, person, account.identity)
        return self._parts.browsers.link_for(person, page)

    @property
    def has_course(self) -> bool:
        return self._parts.course.course is not None

    def is_tied_to(self, course: Course) -> bool:
        return self._enrolment.has_roster and self._parts.course.is_tied_to(course)

    async def launch(self, launch: Launch, page: str) -> str:
        """Return the link to `page` for a member of the tied course, who is added if need be."""
        account, role = launch.member, launch.role
        if role is None:
            message = "Only the course's students, assistants and teachers can open this link."
            raise Refusal("not_allowed", message)
        async with self._enrolment.change() as change:
            # Moodle lets people type their own id, so here only an address finds somebody.
            if person := self._match(change, account, by_id=False):
                self._check_is_in(person)
                self._check_role(person, role)
                link(change, person, account.identity)
            else:
                self._check_is_new(account, role)
                person = await self._add(change, account, role)
        await self._parts.course.learn_from(launch.course)
        return self._parts.browsers.link_for(person, page)

    def _match(self, change: Change, account: Member, *, by_id: bool = True) -> Person | None:
        found = match_accounts(change, [account if by_id else account._replace(ids=())])
        return change.people[found[0]] if found else None

    async def _add(self, change: Change, account: Member, role: Role) -> Person:
        if role != "student":
            person = change.add_person(name=account.name, email=account.email, role=role)
            return link(change, person, account.identity)
        await HostedRoster(self._parts).load_into(change, [listed(account)], add=True)
        return change.people[match_accounts(change, [account])[0]]

    def _check_is_in(self, person: Person) -> None:
        if person.withdrawn:
            raise self._refusal(f"You are no longer in {self._name}.")
        if person.banned:
            raise Refusal("banned", "The staff have banned you from this competition.")

    def _check_role(self, person: Person, in_the_course: Role) -> None:
        """A launch changes nobody's role, and opens no more than their role in the course would."""
        if len(rights_of(person)) > len(rights_of(person._replace(role=in_the_course))):
            raise Refusal(
                "not_allowed",
                f"Your role is {in_the_course} in the course, and {person.role} here. Sign in "
                "with your invitation, or have your role changed.",
            )

    def _check_is_new(self, account: Member, role: Role) -> None:
        """Refuse to add somebody who may be on the roster already, with a team and its work."""
        issuer = account.identity.issuer if account.identity else ""
        unlinked = (each for each in self._enrolment.students() if not subject_at(each, issuer))
        name = account.name.casefold()
        may_be = (not (name or account.email) or p.name.casefold() == name != "" for p in unlinked)
        if lookalikes(self._enrolment, account) or (role == "student" and any(may_be)):
            raise self._refusal(
                f"You may be on the roster of {self._name} already, but the course does not share "
                "the address that would prove it. A teacher can correct that address, or fetch "
                "the course's roster."
            )

    def _not_on_the_roster(self, account: Member) -> Refusal:
        known_as = " or ".join(filter(None, (*(each.value for each in account.ids), account.email)))
        if lookalikes(self._enrolment, account):
            cause = f"Another campus account is linked to {known_as} in {self._name}."
        elif known_as:
            cause = f"You have signed in as {known_as}, who is not on the roster of {self._name}."
        else:
            cause = (
                "Your campus has shared no id or verified address, so you cannot be found on the "
                f"roster of {self._name}."
            )
        return self._refusal(cause)

    def _refusal(self, cause: str) -> Refusal:
        return Refusal("not_offered", f"{cause} Ask {whom_to_ask(self._enrolment)}.")
