"""A competition's people, teams and keys in memory, and the questions that they answer."""

from arena.common.text import quote
from arena.competition.people.keys import Access, hash_of
from arena.protocol.refusal import Refusal, not_found
from arena.storage.rows import Key, Membership, PeopleRows, Person, Team


class Directory:
    """Everybody who takes part in one competition, or once did. It does no I/O."""

    def __init__(self, rows: PeopleRows) -> None:
        self.people = {person.id: person for person in rows.people}
        self.teams: dict[str, Team] = {}
        self.memberships: list[Membership] = []
        """The oldest first. Each is at its `number`."""
        self.keys: dict[str, Key] = {}
        """By their hashes."""
        self._team_ids: dict[str, str] = {}
        self._memberships_of: dict[str, tuple[int, ...]] = {}
        self._hashes_of: dict[str, tuple[str, ...]] = {}
        for team in rows.teams:
            self._put_team(team)
        for membership in rows.memberships:
            self._add_membership(membership)
        for key in rows.keys:
            self._add_key(key)

    # People

    def students(self) -> list[Person]:
        return [p for p in self.people.values() if p.role == "student" and not p.withdrawn]

    def staff(self) -> list[Person]:
        return [p for p in self.people.values() if p.role != "student" and not p.withdrawn]

    def person_known_as(self, text: str) -> Person | None:
        """Return the person with this id or address. Refuses one that fits several.

        An exact id comes before one whose zeros are lost, and the present before the withdrawn.
        """
        if text in self.people:
            return self.people[text]
        wanted, by_fit = text.strip().casefold(), dict[tuple[bool, bool], list[Person]]()
        for person in self.people.values():
            known = {person.email.casefold(), *(each.value.casefold() for each in person.ids)}
            if wanted.lstrip("0") in {each.lstrip("0") for each in known} - {""}:
                by_fit.setdefault((wanted not in known, person.withdrawn), []).append(person)
        if not by_fit:
            return None
        if len(found := by_fit[min(by_fit)]) > 1:
            names = " and ".join(f"{each.label} ({each.id})" for each in found[:5])
            raise Refusal("bad_request", f"{quote(text)} fits {names}. Give the id in brackets.")
        return found[0]

    def person(self, text: str) -> Person:
        """Return the person with this id or address, or refuse."""
        if not (person := self.person_known_as(text)):
            raise nobody_has(text)
        return person

    # Teams

    def team_named(self, name: str) -> Team | None:
        """Return the team that has or once had this name, whatever the case."""
        return self.teams.get(self._team_ids.get(name.lower(), ""))

    def team_known_as(self, text: str) -> Team | None:
        """Return the team that staff mean by a name or an id.

        Refuses a name that leads to one team while the roster calls another by it.
        """
        team, name = self.teams.get(text) or self.team_named(text), text.lower()
        if team and team.id != text and (team.withdrawn or team.name.lower() != name):
            for other in self.teams.values():
                if other != team and not other.withdrawn and other.listed_as.lower() == name:
                    raise Refusal(
                        "bad_request",
                        f"The roster's {text} is called {other.name} here, since another team has "
                        f"had that name. Write {other.name}, or for that other team {team.id}.",
                    )
        return team

    def names_of(self, name: str) -> tuple[str, ...]:
        """Return all the names of whoever has had this one, the present one first."""
        team = self.team_named(name)
        return team.names if team else (name,)

    # Who is in which team

    def memberships_of(self, holder: Person | Team) -> list[Membership]:
        return [self.memberships[number] for number in self._memberships_of.get(holder.id, ())]

    def team_of(self, person: Person) -> Team | None:
        own = self.memberships_of(person)
        return self.teams[own[-1].team] if own and own[-1].until is None else None

    def own_team(self, person: Person) -> Team | None:
        """Return the team that they are in, or else the one that they were withdrawn from."""
        return self.team_of(person) or self.teams.get(self.people[person.id].withdrawn_from or "")

    def members(self, team: Team) -> list[Person]:
        return [self.people[m.person] for m in self.memberships_of(team) if m.until is None]

    # Keys

    def keys_of(self, holder: Person | Team) -> list[Key]:
        """Return a person's keys, or a team's shared tokens."""
        return [self.keys[each] for each in self._hashes_of.get(holder.id, ())]

    def key_of(self, token: str | None) -> Key | None:
        return self.keys.get(hash_of(token)) if token else None

    def access_of(self, key: Key) -> Access:
        """Return whose a key is, whether or not they may still take part."""
        if key.person is None:
            return Access(key, None, self.teams[key.holder])
        person = self.people[key.person]
        return Access(key, person, self.team_of(person))

    def _take_state(self, other: "Directory") -> None:
        """Become a copy of another. Rows and tuples never change, so they can be shared."""
        for name in vars(Directory(PeopleRows())):
            setattr(self, name, getattr(other, name).copy())

    def _put_team(self, team: Team) -> None:
        self.teams[team.id] = team
        self._team_ids |= {name.lower(): team.id for name in team.names}

    def _add_membership(self, membership: Membership) -> None:
        self.memberships.append(membership)
        for holder in (membership.person, membership.team):
            earlier = self._memberships_of.get(holder, ())
            self._memberships_of[holder] = *earlier, membership.number

    def _add_key(self, key: Key) -> None:
        self.keys[key.hash] = key
        self._hashes_of[key.holder] = *self._hashes_of.get(key.holder, ()), key.hash

    def _remove_key(self, key: Key) -> None:
        del self.keys[key.hash]
        self._hashes_of[key.holder] = tuple(h for h in self._hashes_of[key.holder] if h != key.hash)


def nobody_has(text: str) -> Refusal:
    return not_found(f"Nobody here has the id or address {quote(text)}.")
