"""Telling which person a campus's account is. A match hands over work, so no name makes one."""

from collections.abc import Sequence

from arena.common.text import quote
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.people.matching import bare_id, holders_of
from arena.competition.people.roster import Member, member_of
from arena.protocol.refusal import Refusal
from arena.storage.rows import Identity, Person

_CAMPUS_WIDE = ("student", "login", "other")
"""The other kinds of id are one system's own, and may be anybody's number elsewhere."""


def subject_at(person: Person, issuer: str) -> str | None:
    """Return what an issuer knows a person by, if they have an account there."""
    return next((each.subject for each in person.identities if each.issuer == issuer), None)


def link(change: Change, person: Person, identity: Identity | None) -> Person:
    """Have an account sign a person in from now on."""
    person = change.people[person.id]
    if identity is None or identity in person.identities:
        return person
    return change.update_person(person, identities=(*person.identities, identity))


def match_accounts(directory: Directory, accounts: Sequence[Member]) -> dict[int, str]:
    """Return the id of the person that each of one issuer's accounts is, by its place in the list.

    That is whoever is linked to it, or else has its address or id and no account there yet.
    """
    linked = {each: person.id for person in directory.people.values() for each in person.identities}
    matches = {at: linked[a.identity] for at, a in enumerate(accounts) if a.identity in linked}
    issuers = {each.identity.issuer for each in accounts if each.identity}
    free = [p for p in directory.people.values() if not any(subject_at(p, i) for i in issuers)]
    for keys_of in (_addresses, _ids):
        taken = set(matches.values())
        holders = holders_of({p: keys_of(member_of(p)) for p in free if p.id not in taken})
        for at, account in enumerate(accounts):
            found = {p for key in keys_of(account) for p in holders[key] if p.id not in taken}
            if at not in matches and found:
                matches[at] = _the_one(found, account).id
                taken.add(matches[at])
    return matches


def lookalikes(directory: Directory, account: Member) -> list[Person]:
    """Return the people who have an account's address or id, whether or not they are linked."""
    wanted = _addresses(account) | _ids(account)
    people = ((each, member_of(each)) for each in directory.people.values())
    return [person for person, has in people if wanted & (_addresses(has) | _ids(has))]


def whom_to_ask(directory: Directory) -> str:
    teachers = [each for each in directory.staff() if each.role == "teacher"]
    named = [f"{p.name} ({p.email})" if p.name and p.email else p.label for p in teachers[:3]]
    return " or ".join(named) or "the teacher of your course"


def _addresses(member: Member) -> set[str]:
    return {each.lower() for each in (member.email, *(i.value for i in member.ids)) if "@" in each}


def _ids(member: Member) -> set[str]:
    return {bare_id(each.value) for each in member.ids if each.kind in _CAMPUS_WIDE}


def _the_one(people: set[Person], account: Member) -> Person:
    present = [each for each in people if not each.withdrawn] or list(people)
    if len(present) > 1:
        known_by = quote(account.email or account.ids[0].value)
        message = f"{known_by} fits {len(present)} people on the roster, so staff must correct it."
        raise Refusal("not_offered", message)
    return present[0]
