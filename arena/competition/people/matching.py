"""Telling which stored person each row of a roster is, and which stored team each of its teams.

A match hands over keys and uploads, so what is in doubt is no match.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypeVar

from anyascii import anyascii

from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.competition.people.roster import Identifier, Member

Who = TypeVar("Who")
Clue = TypeVar("Clue")

_MOST_HOLDERS = 8
"""An id, an address or a name that more people share points to none of them."""
_ALIKE = 0.75
"""How alike two spellings are if one is a slip of the other."""


class Seen(NamedTuple):
    """A person as a roster or the store has them."""

    member: Member
    team: str = ""
    """As the roster names it, in lower case. Empty for none."""
    is_withdrawn: bool = False


class _Fit(NamedTuple):
    """How well a row fits a stored person. The greater fits better."""

    is_sure: bool
    weight: int
    is_same_team: bool
    is_enrolled: bool


class _Clues:
    """What a person is known by, without the spelling that a spreadsheet may have changed."""

    def __init__(self, seen: Seen) -> None:
        self.seen = seen
        self.words = frozenset(re.findall(r"\w+", anyascii(seen.member.name).casefold()))
        self.name = " ".join(sorted(self.words))
        self.email = seen.member.email.casefold()
        self.ids = [Identifier(kind, bare_id(value)) for kind, value in seen.member.ids]

    def __iter__(self) -> Iterator[str]:
        in_team = self.seen.team and f"{self.seen.team}/{self.name}"
        return filter(None, (*(each.value for each in self.ids), self.email, self.name, in_team))


def bare_id(value: str) -> str:
    """Return an id without its letter case and the zeros that a spreadsheet drops."""
    return value.casefold().lstrip("0") or value


def holders_of(known_by: Mapping[Who, Iterable[Clue]]) -> dict[Clue, set[Who]]:
    """Return who has each id, address or name, given what each is known by. Others have nobody."""
    holders = defaultdict(set)
    for who, clues in known_by.items():
        for clue in clues:
            holders[clue].add(who)
    return holders


def match_people(listed: Sequence[Seen], stored: Mapping[str, Seen]) -> dict[int, str]:
    """Return the key in `stored` of each listed person who is there, by their place in `listed`."""
    known = {key: _Clues(each) for key, each in stored.items()}
    holders = holders_of(known)
    pairs: dict[_Fit, list[tuple[int, str]]] = defaultdict(list)
    for at, row in enumerate(map(_Clues, listed)):
        pointed = (holders.get(clue, set()) for clue in row)
        has_taken_id = any(each.value in holders for each in row.ids)
        for key in sorted(set().union(*(keys for keys in pointed if len(keys) <= _MOST_HOLDERS))):
            if fit := _fit(row, known[key], has_taken_id):
                pairs[fit].append((at, key))
    matches: dict[int, str] = {}
    sure: dict[int, str] = {}
    for fit in sorted(pairs, reverse=True):
        taken = set(matches.values())
        free = [(at, key) for at, key in pairs[fit] if at not in matches and key not in taken]
        _refuse_ties(free, listed, stored)
        matches.update(free)
        sure.update(free if fit.is_sure else ())
    # A few such rows are corrections. When most are, another class has been given the same numbers.
    return sure if len(matches) - len(sure) > len(listed) / 2 else matches


def _fit(row: _Clues, person: _Clues, has_taken_id: bool) -> _Fit | None:
    """Weigh what two descriptions share. None says that they are of different people."""
    ids = [(a, b) for a in row.ids for b in person.ids if _may_be_one_kind(a, b)]
    same_id = any(a.value == b.value for a, b in ids)
    same_email = bool(row.email) and row.email == person.email
    same_name = bool(row.name) and row.name == person.name
    same_team = bool(row.seen.team) and row.seen.team == person.seen.team
    differences = (bool(ids) and not same_id) + (bool(row.email and person.email) - same_email)
    weight = 3 * same_id + 3 * same_email + 2 * same_name
    if same_id + same_email + same_name > 1:
        is_sure = True
    elif same_id or same_email:
        may_be_one = _may_be_one_name(row, person)
        if differences and not may_be_one:
            return None
        is_sure = may_be_one and not differences
        weight = weight if is_sure else 1
    elif same_name and differences < 2:
        spellings = [(a.value, b.value) for a, b in ids] or [(row.email, person.email)]
        is_slip = same_team or has_taken_id or any(_is_alike(*each) for each in spellings)
        if differences and not is_slip:
            return None
        is_sure = not differences
    else:
        return None
    return _Fit(is_sure, weight, same_team, not person.seen.is_withdrawn)


def _may_be_one_kind(one: Identifier, other: Identifier) -> bool:
    return one.kind == other.kind or "other" in (one.kind, other.kind)


def _may_be_one_name(one: _Clues, other: _Clues) -> bool:
    """Whether either has no name, or the names share a word or most of their letters."""
    if not (one.name and other.name):
        return True
    return bool(one.words & other.words) or _is_alike(one.name, other.name)


def _is_alike(one: str, other: str) -> bool:
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() >= _ALIKE


def _refuse_ties(
    pairs: Sequence[tuple[int, str]], listed: Sequence[Seen], stored: Mapping[str, Seen]
) -> None:
    """Refuse equally good matches that exclude each other, since a guess may give work away."""
    rows, keys = Counter(at for at, _ in pairs), Counter(key for _, key in pairs)
    for at, key in pairs:
        if rows[at] > 1:
            one, other, *_ = (_described(stored[each]) for row, each in pairs if row == at)
            cause = f"The row of {_described(listed[at])} fits both {one} and {other}"
        elif keys[key] > 1:
            one, other, *_ = (_described(listed[row]) for row, each in pairs if each == key)
            cause = f"The rows of {one} and {other} both fit {_described(stored[key])}"
        else:
            continue
        raise ArenaError(f"{cause}. Load it with their earlier ids, addresses or teams first.")


def _described(seen: Seen) -> str:
    return quote(", ".join(filter(None, (seen.member.name, seen.member.id, seen.member.email))))


class StoredTeam(NamedTuple):
    """What the store knows of a team, as far as that tells who continues it."""

    names: frozenset[str]
    """Those that a roster may call it by, in lower case."""
    members: frozenset[str]
    """Its people who stay in the class, or come back to it."""
    is_free: bool = False
    """Whether its name is enough to get it, since it holds nothing of anybody's."""
    goes_on: bool = False
    """Whether it has people whom the roster leaves as they are. It then keeps its name."""


def match_teams(
    listed: Mapping[str, Sequence[str | None]], stored: Mapping[str, StoredTeam]
) -> dict[str, str]:
    """Return the key in `stored` of each listed team that continues one, by its name.

    `listed` has each team's members by their keys, with None for somebody new.
    """
    team_of = {person: key for key, team in stored.items() for person in team.members}
    named = defaultdict(list)
    for key, team in stored.items():
        for name in team.names:
            named[name].append(key)
    shared = {
        name: Counter(team_of[each] for each in people if each in team_of)
        for name, people in listed.items()
    }
    matches: dict[str, str] = {}
    free = set(stored)

    def take(name: str, keys: Sequence[str]) -> None:
        if name not in matches and (key := next((k for k in keys if k in free), None)):
            matches[name] = key
            free.remove(key)

    for name in listed:  # the same name, and some of the same people
        take(name, [key for key in named[name.lower()] if shared[name][key] or not listed[name]])
    for name, counts in shared.items():  # another name: most of it, and most of those who came
        most = (key for key, n in counts.items() if n > len(stored[key].members) / 2)
        take(
            name,
            [key for key in most if counts[key] > counts.total() / 2 and not stored[key].goes_on],
        )
    for name in listed:
        take(
            name, [key for key in named[name.lower()] if stored[key].is_free or stored[key].goes_on]
        )
    return matches
