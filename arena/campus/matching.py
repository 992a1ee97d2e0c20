"""Finding the team of a roster that a hand-in belongs to, by what the hand-in is called."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from anyascii import anyascii

from arena.campus.roster_columns import plain
from arena.competition.people.roster import Member, RosterTeam

_SHORTEST_ID_IN_A_NAME = 4
"""A shorter number, as in `bot_v2`, is seldom anybody's id."""


class RosterIndex:
    """A roster's teams by their names, and by their members' ids and names."""

    def __init__(self, roster: Iterable[RosterTeam]) -> None:
        self._exact: dict[str, set[str]] = defaultdict(set)
        self._by_team: dict[str, set[str]] = defaultdict(set)
        self._by_id: dict[str, set[str]] = defaultdict(set)
        self._by_person: dict[str, set[str]] = defaultdict(set)
        for team in roster:
            for name in filter(None, (team.name, team.label)):
                self._exact[name.casefold()].add(team.name)
                self._by_team[_key(name)].add(team.name)
                self._by_team[_key(f"team {name}")].add(team.name)
                self._by_team[_key(f"group {name}")].add(team.name)
            for member in team.members:
                for each in filter(None, map(_key, _ids_of(member))):
                    self._by_id[each].add(team.name)
                for each in _orders_of(member.name):
                    self._by_person[each].add(team.name)

    def teams_for(self, name: str, path: str) -> set[str]:
        """Return the teams that a hand-in could be from. An id in its path breaks a tie."""
        # A team with several bots has them named like `Red (old)`.
        for each in dict.fromkeys([name, re.sub(r" \([^()]*\)$", "", name)]):
            if teams := self._named(each):
                return self._with_ids_in(path, 1) & teams or teams
        # A course system adds its own number to a name that two people have.
        if namesakes := self._by_person.get(_key(re.sub(r" [0-9]+$", "", name))):
            return self._with_ids_in(path, 1) & namesakes or namesakes
        return self._with_ids_in(name, _SHORTEST_ID_IN_A_NAME)

    def _named(self, name: str) -> set[str]:
        indexes = (self._by_team, self._by_id, self._by_person)
        found = [self._exact.get(name.casefold()), *(each.get(_key(name)) for each in indexes)]
        return next(filter(None, found), set()) if name else set()

    def _with_ids_in(self, text: str, shortest: int) -> set[str]:
        words = [w for w in _words(text) if len(w) >= shortest and not w.isalpha()]
        return {team for word in words for team in self._by_id.get(_key(word), ())}


def _ids_of(member: Member) -> Iterator[str]:
    for _, each in member.ids:
        yield each.removeprefix("Participant")  # as in a Moodle grading worksheet
    yield from (member.email, member.email.partition("@")[0])


def _orders_of(name: str) -> set[str]:
    """Return the keys of a name: `Ann Lee` is also `Lee, Ann`, and in Canvas `leeann`."""
    words = _words(name)
    return {_key("".join(words[at:] + words[:at])) for at in range(len(words))}


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", anyascii(text).lower())


def _key(text: str) -> str:
    """Return a text without punctuation, accents or the zeros that lead a number."""
    return re.sub("(?<![0-9])0+(?=[0-9])", "", plain(text))
