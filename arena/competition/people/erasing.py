"""Taking who a person is out of a competition's directory."""

import secrets
from collections.abc import Sequence

from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.people.roster import plain, words_in
from arena.storage.rows import Erasure, Person, Team

_SHORTEST = 3
"""A shorter word of a name, or a shorter id, is in many a team's name by chance."""


def teams_named_after(directory: Directory, person: Person) -> list[Team]:
    """Return those of a person's teams whose names may give them away."""
    own = (person.name, person.email.partition("@")[0], *(each.value for each in person.ids))
    words = {word for text in own for word in words_in(text) if len(word) >= _SHORTEST}
    words |= {plain(text) for text in own} - {""}
    found = []
    for key in dict.fromkeys(each.team for each in directory.memberships_of(person)):
        team = directory.teams[key]
        names = [words_in(name) for name in (team.label, *team.names)]
        has_word = any(words & {*name, "".join(name)} for name in names)
        # Such a name is a hash of their id, or they chose it themselves.
        is_personal = not team.label and all(
            each.person == person.id for each in directory.memberships_of(team)
        )
        if has_word or is_personal:
            found.append(team)
    return found


def names_for(change: Change, teams: Sequence[Team]) -> list[str]:
    """Give teams names that say nothing, and return those."""
    return [change.rename(team, f"team-{secrets.token_hex(4)}").name for team in teams]


def erase(change: Change, person: Person, teams: Sequence[Team]) -> Erasure:
    """Forget a person, and the former names of these teams. The rest of the store has to follow."""
    names: dict[str, str] = {}
    for team in (change.teams[each.id] for each in teams):
        names |= dict.fromkeys(team.former_names, team.name)
        change.update_team(team, former_names=(), label="", listed_as=team.name)
    change.revoke(change.keys_of(person))
    change.update_person(person, name="", email="", ids=(), identities=())
    return Erasure(person, names)
