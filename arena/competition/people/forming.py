"""The rules by which students make, join and leave teams themselves."""

from arena.common.text import count
from arena.competition.people.change import Change
from arena.protocol.refusal import Refusal
from arena.storage.rows import Person, Team

MAX_MEMBERSHIPS = 20
"""Of one person, so that nobody can use up the competition's names."""


def make_team(change: Change, person: Person, name: str) -> Team:
    """Put a person in a new team. Whoever left one empty gets it back by its name."""
    _check_free_to_join(change, person)
    old = change.team_named(name)
    if old and old.origin == "made" and old.withdrawn and _was_last_in(change, person, old):
        team = change.update_team(old, withdrawn=False)
    else:
        team = change.add_team(name, "made")
    change.move(person, team)
    return team


def join_team(change: Change, person: Person, code: str, team_size: int) -> Team:
    """Put a person in the team whose members have given them its code."""
    _check_free_to_join(change, person)
    teams = (team for team in change.teams.values() if not (team.withdrawn or team.banned))
    team = next((each for each in teams if each.code and _plain(each.code) == _plain(code)), None)
    if not team:
        message = "No team has that code. Ask a member for it again: it changes when one leaves."
        raise Refusal("bad_join_code", message)
    if len(change.members(team)) >= team_size:
        most = count(team_size, "person", "people")
        raise Refusal("not_offered", f"{team.name} is full. A team has {most} at most.")
    change.move(person, team)
    return team


def leave_team(change: Change, person: Person) -> None:
    """Take a person out of their team. Its work stays with it, and an empty one is withdrawn."""
    if not (team := change.team_of(person)):
        return
    if team.origin != "made":
        raise Refusal("not_offered", f"The staff put you in {team.name}. Ask them to move you.")
    change.move(person, None)
    if not change.members(team):
        change.update_team(team, withdrawn=True)


def _check_free_to_join(change: Change, person: Person) -> None:
    if team := change.team_of(person):
        raise Refusal("not_offered", f"You are in {team.name}. Leave it first.")
    if len(change.memberships_of(person)) >= MAX_MEMBERSHIPS:
        message = f"You have changed teams {MAX_MEMBERSHIPS} times. Ask the staff to move you."
        raise Refusal("not_offered", message)


def _was_last_in(change: Change, person: Person, team: Team) -> bool:
    """Return whether they left it last. Within one second, whoever joined later counts."""
    last = max(change.memberships_of(team), key=lambda m: (m.until or "", m.number), default=None)
    return last is not None and last.person == person.id


def _plain(code: str) -> str:
    """Return a code without what typing or pasting may have changed."""
    return "".join(filter(str.isalnum, code)).casefold()
