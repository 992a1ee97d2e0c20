"""A change to a competition's people, worked out in memory before any of it is stored."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, TypeVar

from arena.common.seeds import typed_code
from arena.competition.people.directory import Directory
from arena.competition.people.keys import derived_token, hash_of, new_token
from arena.competition.people.teams import MAX_NAMES, check_name
from arena.protocol.refusal import Refusal
from arena.storage.rows import (
    Key,
    KeyKind,
    Membership,
    Origin,
    PeopleChange,
    PeopleRows,
    Person,
    Team,
)

Row = TypeVar("Row")


class Change(Directory):
    """A copy of a directory that can be changed. Its methods keep the rules that always hold."""

    def __init__(self, base: Directory, now: str) -> None:
        self._take_state(base)
        self.now = now
        self.renamed: dict[str, str] = {}
        """The teams' new names, by those that they had before this change."""
        self.writes: list[Callable[[Any], object]] = []
        """Functions of `storage`, to call with the connection that commits this change."""
        self.only_adds = False
        """Known once it is committed: whether all the rows that there were are as they were."""
        self._base = base

    # People

    def add_person(self, **fields: Any) -> Person:
        person = Person(_new_id("p"), **fields)
        self.people[person.id] = person
        return person

    def update_person(self, person: Person, **fields: Any) -> Person:
        self.people[person.id] = self.people[person.id]._replace(**fields)
        return self.people[person.id]

    def withdraw(self, person: Person) -> Person:
        """Take a person out of the competition. Their keys are refused until they are restored."""
        team = self.own_team(person)
        self.move(person, None)
        return self.update_person(person, withdrawn=True, withdrawn_from=team.id if team else None)

    def restore(self, person: Person, team: Team | None) -> Person:
        """Take a person back. If that is into their team, no deadline meanwhile has missed them."""
        if team and team.id == self.people[person.id].withdrawn_from:
            last = self.memberships_of(person)[-1]
            self.memberships[last.number] = last._replace(until=None)
        self.move(person, team)
        return self.update_person(person, withdrawn=False, withdrawn_from=None)

    def move(self, person: Person, team: Team | None, *, from_the_start: bool = False) -> None:
        """Put a person in a team, or in none. Only a first team can be theirs from the start."""
        left, own = self.team_of(person), self.memberships_of(person)
        if (left and left.id) == (team and team.id):
            return
        if left:
            self.memberships[own[-1].number] = own[-1]._replace(until=self.now)
            self.forget_shared_secrets(left)
        if team:
            since = None if from_the_start and not own else self.now
            self._add_membership(Membership(person.id, team.id, since, None, len(self.memberships)))

    def backdate(self, person: Person, to: datetime) -> None:
        """Have a person's moves since a time count as made then."""

        def earlier(time: str | None) -> str | None:
            return time and min(datetime.fromisoformat(time), to).astimezone(UTC).isoformat()

        for each in self.memberships_of(person):
            changed = each._replace(since=earlier(each.since), until=earlier(each.until))
            self.memberships[each.number] = changed

    # Teams

    def add_team(self, name: str, origin: Origin = "roster", **fields: Any) -> Team:
        self._check_free(name)
        if len(self.teams) >= MAX_NAMES:
            raise Refusal("too_many_names", f"A competition takes {MAX_NAMES:,} names at most.")
        code = typed_code(3) if origin == "made" else None
        self._put_team(team := Team(_new_id("t"), name, self.now, origin, code=code, **fields))
        return team

    def update_team(self, team: Team, **fields: Any) -> Team:
        """Change anything but its name, for which there is `rename`."""
        self.teams[team.id] = self.teams[team.id]._replace(**fields)
        return self.teams[team.id]

    def rename(self, team: Team, name: str) -> Team:
        """Give a team another name. It keeps the old one too, which its stored games have."""
        team = self.teams[team.id]
        if name == team.name:
            return team
        self._check_free(name, but_for=team)
        former = tuple(each for each in team.names if each != name)
        self._put_team(team._replace(name=name, former_names=former))
        if stored := self._base.teams.get(team.id):
            self.renamed[stored.name] = name
        return self.teams[team.id]

    def forget_shared_secrets(self, team: Team) -> None:
        """End what all of a team's members knew: its tokens, and the code for joining it."""
        self.revoke(self.keys_of(team))
        if team.code:
            self.update_team(team, code=typed_code(3))

    # Keys

    def add_key(self, holder: Person | Team, label: str = "", kind: KeyKind = "own") -> str:
        """Give a person a key or a team a shared token, and return it. It is kept nowhere."""
        self.accept_hash(holder, hash_of(token := new_token()), kind, label=label)
        return token

    def accept_hash(
        self, holder: Person | Team, digest: str, kind: KeyKind = "own", **fields: Any
    ) -> None:
        """Have the token with this hash sign a person or a team in."""
        person, team = (holder.id, None) if isinstance(holder, Person) else (None, holder.id)
        self._add_key(Key(_new_id("k"), digest, kind, person, team, self.now, **fields))

    def invitation(
        self, holder: Person | Team, server_key: str, kind: KeyKind = "invitation"
    ) -> str:
        """Return a token for staff to send. It is the same each time, until it is revoked."""
        for key in self.keys_of(holder):
            # One that was made with another server key still works, but cannot be shown again.
            token = derived_token(server_key, key.salt) if key.kind == kind and key.salt else ""
            if token and hash_of(token) == key.hash:
                return token
        token = derived_token(server_key, salt := new_token())
        self.accept_hash(holder, hash_of(token), kind, salt=salt)
        return token

    def revoke(self, keys: Iterable[Key]) -> None:
        for key in list(keys):
            self._remove_key(key)

    # Storing it

    def difference(self) -> PeopleChange:
        base = self._base
        added, changed = zip(
            _compare(base.people, self.people),
            _compare(base.teams, self.teams),
            _compare(dict(enumerate(base.memberships)), dict(enumerate(self.memberships))),
            _compare(base.keys, self.keys),
            strict=True,
        )
        revoked = [key for digest, key in base.keys.items() if digest not in self.keys]
        return PeopleChange(PeopleRows(*added), PeopleRows(*changed), revoked, self.renamed)

    def _check_free(self, name: str, but_for: Team | None = None) -> None:
        taken = self.team_named(name)
        if taken and taken != but_for:
            is_former = taken.name.lower() != name.lower()
            why = f"was that of the team {taken.name}" if is_former else "is taken"
            raise Refusal("name_taken", f"The name {name} {why}. Choose another.")
        check_name(name)


def _compare(old: Mapping[Any, Row], new: Mapping[Any, Row]) -> tuple[list[Row], list[Row]]:
    """Return the rows that are new, and those that have changed."""
    differing = [(key, row) for key, row in new.items() if old.get(key) is not row]
    added = [row for key, row in differing if key not in old]
    return added, [row for key, row in differing if old.get(key, row) != row]


def _new_id(letter: str) -> str:
    return letter + secrets.token_hex(8)
