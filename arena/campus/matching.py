"""Finding whose a hand-in is, by what it is called and by a course system's number for it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from arena.campus import moodle
from arena.competition.people.roster import Identifier, Member, RosterTeam, plain, words_in
from arena.packages.source import Filing

_SHORTEST_ID_IN_A_NAME = 4
"""A shorter one, as in `bot_v2`, is seldom anybody's id."""
_MOST_PARTS = 4
"""Of an address or a login that is cut at its underscores and hyphens."""


class HandIn(NamedTuple):
    """What tells whose a hand-in is."""

    names: tuple[str, ...]
    """What it is called, the most telling first."""
    path: str = ""
    filing: Filing | None = None
    content: str = ""
    """The same for two hand-ins of the same bot."""


class Owner(NamedTuple):
    """A team that a hand-in could be from, and the person if it goes by one."""

    team: str
    member: Member | None = None


class RosterIndex:
    """A roster's teams by their names, and by their members' ids and names."""

    def __init__(self, roster: Iterable[RosterTeam]) -> None:
        self._exact: dict[str, set[Owner]] = defaultdict(set)
        self._by_team: dict[str, set[Owner]] = defaultdict(set)
        self._by_id: dict[str, set[Owner]] = defaultdict(set)
        self._by_kind: dict[tuple[str, str], set[Owner]] = defaultdict(set)
        self._by_person: dict[str, set[Owner]] = defaultdict(set)
        for team in roster:
            for name in filter(None, (team.name, team.label)):
                self._exact[name.casefold()].add(Owner(team.name))
                for each in (name, f"team {name}", f"group {name}"):
                    self._by_team[key_of(each)].add(Owner(team.name))
            for member in team.members:
                self._add(Owner(team.name, member), member)

    def _add(self, owner: Owner, member: Member) -> None:
        for each in member.ids:
            self._by_kind[each.kind, id_key(each)].add(owner)
        values = (*map(id_key, member.ids), member.email, member.email.partition("@")[0])
        for key in filter(None, map(key_of, values)):
            self._by_id[key].add(owner)
        for key in orders_of(member.name):
            self._by_person[key].add(owner)

    def owners_of(self, hand_ins: Sequence[HandIn]) -> list[set[Owner]]:
        """Return who each could be from. They are taken together, since each tells of the rest."""
        filings = {each.filing for each in hand_ins if each.filing}
        filed = self._owners_of_filings(filings)
        return [
            filed[each.filing]
            if each.filing
            else next(filter(None, (self.called(name, each.path) for name in each.names)), set())
            for each in hand_ins
        ]

    def called(self, name: str, path: str = "") -> set[Owner]:
        """Return who a name could stand for. An id in its path breaks a tie."""
        # A team with several bots has them named like `Red (old)`.
        for each in dict.fromkeys([name, re.sub(r" \([^()]*\)$", "", name)]):
            if owners := self._teams_called(each) or self._people_called(each):
                return self._with_numbers_in(path, 1) & owners or owners
        if namesakes := self._by_person.get(key_of(re.sub(r" [0-9]+$", "", name))):
            return self._with_numbers_in(path, 1) & namesakes or namesakes
        if "@" in name:
            return self._with_part_of(name)
        return self._with_numbers_in(name, _SHORTEST_ID_IN_A_NAME) or self._with_part_of(name)

    def _teams_called(self, name: str) -> set[Owner]:
        key = key_of(name)
        return (
            self._exact.get(name.casefold()) or (self._by_team.get(key) if key else None) or set()
        )

    def _people_called(self, name: str) -> set[Owner]:
        return self._by_id.get(key_of(name)) or self._by_person.get(key_of(name)) or set()

    def _with_numbers_in(self, text: str, shortest: int) -> set[Owner]:
        words = [w for w in words_in(text) if len(w) >= shortest and not w.isalpha()]
        return {owner for word in words for owner in self._by_id.get(key_of(word), ())}

    def _with_part_of(self, name: str) -> set[Owner]:
        """Return those whose address or login is in a name, as in `ann@x.org_3_handin`."""
        has_address = "@" in name
        parts = re.split(r"[_\s()]+" if has_address else r"[-_\s()]+", name)
        for length in range(_MOST_PARTS, 0, -1):
            runs = ("_".join(parts[at : at + length]) for at in range(len(parts) - length + 1))
            found: set[Owner] = set()
            for run in runs:
                if ("@" in run) == has_address and len(key_of(run)) >= _SHORTEST_ID_IN_A_NAME:
                    login = ("login", key_of(run.partition("@")[0]))
                    found |= self._by_id.get(key_of(run)) or self._by_kind.get(login, set())
            if found:
                return found
        return set()

    def _owners_of_filings(self, filings: set[Filing]) -> dict[Filing, set[Owner]]:
        named = {each: self._named_in(each) for each in filings}
        numbered = {each: self._numbered_in(each, named[each]) for each in filings}
        # Moodle gives a group's number where it would give a person's, and a column that is only
        # called `id` may hold anything. Names that agree with their numbers show which it is.
        agree = {each for each in filings if named[each] & numbered[each]}
        owners, by_number = {}, set()
        for each in filings:
            is_sure = each.is_anonymous or moodle.is_anonymous(each.name) or each.is_group
            is_sure |= any(("canvas", key_of(n)) in self._by_kind for n in _canvas_ids(each))
            teams = self._teams_called(each.name)
            if each in agree or (numbered[each] and not teams and (is_sure or agree)):
                owners[each] = named[each] & numbered[each] or numbered[each]
                by_number.add(each)
            else:
                owners[each] = teams or named[each]
        # An export has each person once, so a second hand-in of their name is a namesake's.
        claims = defaultdict(list)
        for each in filings:
            for owner in owners[each]:
                claims[each.export, owner].append(each)
        for each in filings - by_number:
            rivals = {o: claims[each.export, o] for o in owners[each] if o.member}
            owners[each] = owners[each] - {o for o in rivals if by_number & {*rivals[o]}}
            if len(owners[each]) == 1 and len(rivals.get(min(owners[each]), ())) > 1:
                owners[each] = set()
        return owners

    def _named_in(self, filing: Filing) -> set[Owner]:
        """Return the people of a filing's name, but for those whom Canvas knows as others."""
        numbers = set(map(key_of, _canvas_ids(filing)))
        people = self._by_person.get(key_of(filing.name)) or self.called(filing.name)
        return {
            owner
            for owner in people
            if not (numbers and owner.member and (own := keys_of(owner.member, "canvas")))
            or numbers & own
        }

    def _numbered_in(self, filing: Filing, named: set[Owner]) -> set[Owner]:
        """Return the people who have a filing's number. Beside its name, any id will do."""
        kinds = ("canvas" if filing.system == "Canvas" else "participant", "other")
        found = (
            {o for n in filing.numbers for o in self._by_kind.get((kind, key_of(n)), ())}
            for kind in kinds
        )
        return next(filter(None, found), named & self._with_numbers_in(" ".join(filing.numbers), 1))


def teams_of(owners: set[Owner]) -> set[str]:
    return {owner.team for owner in owners}


def is_own(filing: Filing, member: Member) -> bool:
    """Whether a filing has a person's name, and so their number and not a group's."""
    is_personal = len(filing.numbers) == 1 and not filing.is_group
    return is_personal and key_of(filing.name) in orders_of(member.name)


def keys_of(member: Member, kind: str) -> set[str]:
    return {id_key(each) for each in member.ids if each.kind == kind}


def id_key(identifier: Identifier) -> str:
    """Return what is the same for an identifier in any file."""
    return key_of(moodle.participant_number(identifier.value) or identifier.value)


def key_of(text: str) -> str:
    """Return a text without punctuation, accents or the zeros that lead a number."""
    return re.sub("(?<![0-9])0+(?=[0-9])", "", plain(text))


def orders_of(name: str) -> set[str]:
    """Return the keys of a name: `Ann Lee` is also `Lee, Ann`, and in Canvas `leeann`."""
    words = words_in(name)[:20]
    return {key_of("".join(words[at:] + words[:at])) for at in range(len(words))}


def _canvas_ids(filing: Filing) -> Iterator[str]:
    return iter(filing.numbers if filing.system == "Canvas" and not filing.is_anonymous else ())
