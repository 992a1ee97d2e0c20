"""Loading a roster into a competition's directory, with an account of every change."""

import hashlib
import itertools
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal

from pydantic import BaseModel

from arena.common.errors import ArenaError
from arena.common.text import count, shorten
from arena.competition.people.change import Change
from arena.competition.people.identities import link, match_accounts
from arena.competition.people.matching import (
    Seen,
    StoredTeam,
    bare_id,
    match_people,
    match_teams,
)
from arena.competition.people.roster import Member, RosterTeam, member_of
from arena.competition.people.teams import MAX_NAME_LENGTH
from arena.storage.rows import Person, Team

Kind = Literal["leave", "move", "rename", "correct", "return", "join"]
_SUMMARIES: dict[Kind, str] = {
    "leave": "withdrawn",
    "move": "moved",
    "rename": "renamed",
    "correct": "corrected",
    "return": "back",
    "join": "new",
}


class RosterChange(BaseModel):
    """What happens to one person or team."""

    kind: Kind
    text: str


class RosterChanges(BaseModel):
    """What loading a roster did, or would do."""

    people: int
    teams: int
    """These two are how many there are afterwards."""
    added: list[str]
    """The new teams."""
    changes: list[RosterChange]
    summary: str
    notes: list[str]
    warnings: list[str] = []
    """What looked doubtful in the file."""
    question: str | None
    """What must be agreed to first, if most of the class is withdrawn."""
    is_new_cohort: bool
    """Whether most of the class is withdrawn, and most of those who are listed are new."""
    digest: str
    """The same for the same changes. As `confirm`, it has a load make those or none."""


def load_roster(
    change: Change,
    roster: Sequence[RosterTeam],
    *,
    add: bool = False,
    makes_teams: bool = False,
    with_work: Collection[str] = (),
) -> RosterChanges:
    """Make a directory's students and teams those of a roster.

    With `add`, nobody is withdrawn. Where the class `makes_teams`, a person with no team gets none.
    `with_work` names the teams that have handed in or saved code, which no stranger may get.
    """
    if not roster:
        raise ArenaError("The roster lists nobody, so nothing was changed.")
    return _Load(change, roster, add, makes_teams, with_work).run()


def settle(change: Change, team: Team) -> None:
    """Have a team take part if it has members, and withdraw it if its last one has left."""
    if change.memberships_of(team):
        change.update_team(team, withdrawn=not change.members(team))


def described(person: Person) -> str:
    known_by = person.student_id or person.email
    return f"{person.name} ({known_by})" if person.name and known_by else person.label


class _Load:
    """One roster on its way into a directory."""

    def __init__(
        self,
        change: Change,
        roster: Sequence[RosterTeam],
        add: bool,
        makes_teams: bool,
        with_work: Collection[str],
    ) -> None:
        self._change, self._add, self._makes_teams = change, add, makes_teams
        self._with_work = with_work
        self._class = change.students()
        self._teams_before = {key for key, team in change.teams.items() if _is_in(team)}
        self._has_teams = any(team.label for team in roster)
        self._changes: list[RosterChange] = []
        self._notes: list[str] = []
        self._rows = self._students_in(roster)
        self._listed = {person.id for rows in self._rows.values() for _, person in rows if person}
        self._wanted = {team.name.lower() for team in roster}
        self._leaving = [] if add else [p for p in self._class if p.id not in self._listed]
        size = sum(map(len, self._rows.values()))
        self._drops_most = len(self._leaving) > len(self._class) / 2
        self._is_new_cohort = self._drops_most and len(self._listed) < size / 2

    def run(self) -> RosterChanges:
        change = self._change
        continued = self._continued_teams()
        for person in self._leaving:
            team = change.team_of(person)
            self._say("leave", f"{described(person)} is withdrawn{_naming(' from', team)}.")
            change.withdraw(person)
        listed_teams = set()
        for listed, rows in self._rows.items():
            if team := self._team_for(listed, continued.get(listed.name)):
                listed_teams.add(team.id)
            has_history = bool(team and change.memberships_of(team))
            for member, stored in rows:
                self._place(member, stored, team, from_the_start=not has_history)
        for team in list(change.teams.values()):
            if team.id not in listed_teams and team.origin != "registered":
                self._settle_unlisted(team)
        return self._account()

    def _students_in(
        self, roster: Sequence[RosterTeam]
    ) -> dict[RosterTeam, list[tuple[Member, Person | None]]]:
        """Pair each team's rows with the stored people that they are, and leave staff out."""
        change = self._change
        stored = {}
        for person in change.people.values():
            team = change.own_team(person)
            listed_as = team.listed_as.lower() if team and team.label else ""
            stored[person.id] = Seen(member_of(person), listed_as, person.withdrawn)
        seen = [Seen(m, t.name.lower() if t.label else "") for t in roster for m in t.members]
        if any(each.member.identity for each in seen):
            matches = match_accounts(change, [each.member for each in seen])
        else:
            matches = match_people(seen, stored)
        people = (change.people.get(matches.get(at, "")) for at in range(len(seen)))
        paired = {}
        for listed in roster:
            rows = [(member, next(people)) for member in listed.members]
            staff = [person for _, person in rows if person and person.role != "student"]
            self._notes += [f"{each.label} is staff, so their row is left out." for each in staff]
            if (students := [row for row in rows if row[1] not in staff]) or not rows:
                paired[listed] = students
        return paired

    def _continued_teams(self) -> dict[str, Team]:
        """Return the stored team that each listed one is, by its listed name."""
        change, members = self._change, dict[str, set[str]]()
        for person in change.people.values():
            stays = person.id in self._listed or (self._add and not person.withdrawn)
            if stays and (team := change.own_team(person)):
                members.setdefault(team.id, set()).add(person.id)
        stored = {}
        for key, team in sorted(change.teams.items(), key=lambda each: each[1].withdrawn):
            own = frozenset(members.get(key, ()))
            is_empty = not (team.name in self._with_work or team.banned or team.origin == "made")
            is_free = is_empty or not change.memberships_of(team)
            names = frozenset(each.lower() for each in (team.listed_as, *team.names))
            stored[key] = StoredTeam(names, own, is_free, goes_on=bool(own - self._listed))
        listed = {
            team.name: [person and person.id for _, person in rows]
            for team, rows in self._rows.items()
            if self._needs_team(team)
        }
        if self._is_new_cohort:  # someone who repeats the course brings no team to the others
            listed = {name: [None] if None in each else each for name, each in listed.items()}
        return {name: change.teams[key] for name, key in match_teams(listed, stored).items()}

    def _needs_team(self, listed: RosterTeam) -> bool:
        """Whether the roster decides the team of these people, or leaves it as it is."""
        if listed.label:
            return True
        [(_, person)] = self._rows[listed]
        stays = not self._has_teams and person and self._change.own_team(person)
        return not (stays or self._makes_teams)

    def _team_for(self, listed: RosterTeam, team: Team | None) -> Team | None:
        change = self._change
        if not self._needs_team(listed):
            return None
        if not team:
            team = change.add_team(self._free_name(listed.name))
        elif listed.label and listed.name.lower() not in (
            team.listed_as.lower(),
            team.name.lower(),
        ):
            name = self._free_name(listed.name, team)
            self._say("rename", f"The team {team.name} is now called {name}.")
            team = change.rename(team, name)
        elif team.origin == "registered" and team.name not in self._with_work:
            change.forget_shared_secrets(team)  # anybody may have registered the name
        if not listed.members and team.id not in self._teams_before:
            self._say("join", f"The team {team.name} joins.")
        fields = {"origin": "roster", "listed_as": listed.name, "label": listed.label, "code": None}
        return change.update_team(team, withdrawn=False, **fields)

    def _free_name(self, wanted: str, team: Team | None = None) -> str:
        """Return a name that leads to no other team, nor to its games and uploads."""
        if self._change.team_named(wanted) in (None, team):
            return wanted
        others = (f"{wanted[: MAX_NAME_LENGTH - 5]}-{number}" for number in itertools.count(2))
        unlisted = (each for each in others if each.lower() not in self._wanted)
        name = next(each for each in unlisted if self._change.team_named(each) in (None, team))
        self._notes.append(f"Other people have had the name {wanted}, so this team is {name}.")
        return name

    def _place(
        self, member: Member, person: Person | None, team: Team | None, *, from_the_start: bool
    ) -> None:
        """Put a row's person in a team. With none, they stay in any that is not a roster's."""
        change = self._change
        if not person:
            person = change.add_person(name=member.name, email=member.email, ids=member.ids)
            person = link(change, person, member.identity)
            self._say("join", f"{described(person)} joins{_naming(' the team', team)}.")
            change.move(person, team, from_the_start=from_the_start)
            return
        person = link(change, person, member.identity)
        left, person = change.own_team(person), self._correct(person, member)
        if not team and left and (not self._has_teams or left.origin == "made"):
            team = left
        if person.withdrawn:
            self._say("return", f"{described(person)} is back{_naming(' in', team)}.")
            change.restore(person, team)
        elif (left and left.id) != (team and team.id):
            where = f"{_naming(' from', left)}{_naming(' to', team) or ' to no team'}"
            self._say("move", f"{described(person)} moves{where}.")
        change.move(person, team)

    def _correct(self, person: Person, member: Member) -> Person:
        """Take over what a row says. What it has no cell for is kept, as are an id's zeros."""
        stored = {bare_id(each.value): each.value for each in person.ids}
        ids = [
            each._replace(value=max(each.value, stored.get(bare_id(each.value), ""), key=len))
            for each in member.ids
        ]
        kinds, values = {each.kind for each in ids}, {each.value for each in ids}
        ids += [each for each in person.ids if each.kind not in kinds and each.value not in values]
        new = self._change.update_person(
            person,
            name=member.name or person.name,
            email=member.email or person.email,
            ids=person.ids if set(ids) == set(person.ids) else tuple(ids),
        )
        before, after = (
            (each.name, " ".join(sorted(i.value for i in each.ids)), each.email)
            for each in (person, new)
        )
        facts = zip(("name", "id", "address"), before, after, strict=True)
        if news := [f"the {fact} {now}" for fact, earlier, now in facts if now != earlier]:
            self._say("correct", f"{described(person)} now has {' and '.join(news)}.")
        return new

    def _settle_unlisted(self, team: Team) -> None:
        change = self._change
        if change.memberships_of(team):
            settle(change, team)
        elif not self._add and not team.withdrawn:
            self._say("leave", f"The team {team.name} is withdrawn.")
            change.update_team(team, withdrawn=True)

    def _say(self, kind: Kind, text: str) -> None:
        self._changes.append(RosterChange(kind=kind, text=text))

    def _account(self) -> RosterChanges:
        change = self._change
        teams = {key: team for key, team in change.teams.items() if _is_in(team)}
        gone = [change.teams[key] for key in self._teams_before - teams.keys()]
        if left := sorted(team.name for team in gone if team.name in self._with_work):
            names = shorten(", ".join(left), 500)
            self._notes.append(f"Nobody is left in {names}, whose uploads are kept but not marked.")
        order = list(_SUMMARIES)
        changes = sorted(self._changes, key=lambda each: (order.index(each.kind), each.text))
        counts = Counter(each.kind for each in changes)
        summary = ", ".join(f"{number:,} {_SUMMARIES[kind]}" for kind, number in counts.items())
        question = None
        if self._drops_most:
            size = count(len(self._class), "student")
            question = f"This would withdraw {len(self._leaving):,} of the {size}."
        elif not self._class and len(gone) > len(self._teams_before) / 2:
            size = count(len(self._teams_before), "team")
            question = f"This would withdraw {len(gone):,} of the {size}."
        account = "\n".join(each.text for each in changes).encode(errors="replace")
        return RosterChanges(
            people=len(change.students()),
            teams=len(teams),
            added=[team.name for key, team in teams.items() if key not in self._teams_before],
            changes=changes,
            summary=f"Changes: {summary or 'none'}.",
            notes=self._notes,
            question=question,
            is_new_cohort=self._is_new_cohort,
            digest=hashlib.sha256(account).hexdigest()[:16],
        )


def _is_in(team: Team) -> bool:
    return not team.withdrawn and team.origin != "registered"


def _naming(word: str, team: Team | None) -> str:
    return f"{word} {team.name}" if team else ""
