"""What staff may know of a running competition's students, and how they change the class."""

import asyncio
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from pydantic import BaseModel

from arena.campus.roster import parse_roster
from arena.campus.roster_file import RosterFile, digest_of
from arena.common.errors import ArenaError, ArenaWarning
from arena.common.text import has_words, nearest, quote
from arena.competition.people.change import Change
from arena.competition.people.directory import nobody_has
from arena.competition.people.erasing import erase, names_for, teams_named_after
from arena.competition.people.loading import RosterChanges, described, load_roster, settle
from arena.competition.people.roster import RosterTeam, team_name, texts_of
from arena.competition.people.teams import team_of
from arena.competition.settings import CompetitionSettings
from arena.protocol.refusal import Refusal, not_found
from arena.server.hosted.access import Enrolled, enrolled_as
from arena.server.parts import CompetitionParts
from arena.storage.rows import Person, Team
from arena.storage.store import Store

StudentFilter = Literal["alone", "withdrawn"]


class Student(Enrolled):
    """A person in the list of the class."""

    label: str
    team: str | None


class Students(BaseModel):
    """One page of the students that were looked for."""

    students: list[Student]
    found: int
    total: int


class Done(BaseModel):
    """What a change to the class did."""

    message: str
    notes: list[str] = []


class HostedRoster:
    """A competition's class. A file, the page and a course system all change it through this."""

    def __init__(self, parts: CompetitionParts) -> None:
        self._parts = parts
        self._enrolment = parts.enrolment
        self._store = parts.resources.store
        self._competition = parts.competition

    # Reading

    def students(self, find: str, only: StudentFilter | None, offset: int, limit: int) -> Students:
        """Return a page of the students, withdrawn ones included, who have all these words."""
        enrolment, fits = self._enrolment, has_words(find)
        everybody = [
            p for p in enrolment.people.values() if p.role == "student" and not p.is_erased
        ]
        found = everybody
        if only:
            found = [p for p in found if p.withdrawn == (only == "withdrawn")]
            found = [p for p in found if not enrolment.team_of(p)]
        if find:
            found = [p for p in found if fits(*texts_of(p), self._team_name(p) or "")]
        page = sorted(found, key=lambda each: (each.label.casefold(), each.id))[offset:][:limit]
        students = list(map(self._student, page))
        return Students(students=students, found=len(found), total=len(everybody))

    def student(self, known_as: str) -> Student:
        return self._student(self._person(known_as))

    def with_names(self, text: str) -> str:
        """Put what people are called for the arena's own ids, by which the pages name them."""
        people = self._enrolment.people
        return re.sub(r"\w+", lambda word: getattr(people.get(word[0]), "label", word[0]), text)

    # Loading

    async def load(
        self,
        teams: Sequence[RosterTeam],
        *,
        add: bool = False,
        dry_run: bool = False,
        confirm: str | None = None,
        file_digest: str | None = None,
    ) -> RosterChanges:
        """Make the class that of a list, all or nothing.

        With `confirm`, the digest of a dry run, it makes exactly the changes that that showed.
        `file_digest` says that the list is the content of the competition's own file.
        """
        self._require_roster()
        if dry_run:
            return await self.load_into(self._enrolment.draft(), teams, add=add)
        async with self._enrolment.change() as change:
            changes = await self.load_into(change, teams, add=add)
            if confirm is not None and confirm != changes.digest:
                message = (
                    "The class has changed since those changes were shown. Look at them again."
                )
                raise Refusal("unconfirmed", message)
            if confirm is None and changes.question:
                how = "Send it with the `digest` of a dry run as `confirm`, or with `add`."
                raise Refusal("unconfirmed", f"{changes.question} {how}")
            if file_digest:
                note = self._store.competitions.note_roster
                change.writes.append(partial(note, self._competition.id, file_digest))
        return changes

    async def load_file(
        self, content: bytes, file: str, *, add: bool, dry_run: bool, confirm: str | None
    ) -> RosterChanges:
        self._require_roster()
        known = [team.label for team in self._enrolment.teams.values()]
        teams, doubts, is_own = await self._parts.resources.workers.exports.call(
            _read_roster, content, file, self._competition.settings, known
        )
        digest = digest_of(content) if is_own else None
        changes = await self.load(
            teams, add=add, dry_run=dry_run, confirm=confirm, file_digest=digest
        )
        return changes.model_copy(update={"warnings": doubts})

    # One person or team

    async def move(
        self, known_as: str, name: str, *, new: bool = False, since: str | None = None
    ) -> Done:
        """Move a person. That changes a frozen milestone's members only `since` one is named."""
        deadlines = self._parts.timetable.deadlines
        first = None if since is None else deadlines.usual(deadlines.settings.milestone(since))
        async with self._enrolment.change() as change:
            person = self._student_known_as(known_as)
            if person.withdrawn:
                raise ArenaError(f"{person.label} is withdrawn. Take them back first.")
            left = change.team_of(person)
            if new:
                team = change.add_team(team_name(name), listed_as=team_name(name), label=name)
            else:
                team = self._team(name, "To make it, ask for a new team (--new).")
            change.move(person, team)
            if first:
                change.backdate(person, first)
            notes = self._settle(change, team, left) + ([] if since else self._say_frozen())
        return Done(message=f"{described(person)} is in {team.name}.", notes=notes)

    async def withdraw(self, known_as: str) -> Done:
        async with self._enrolment.change() as change:
            left = change.team_of(person := self._student_known_as(known_as))
            change.withdraw(person)
            notes = self._settle(change, left)
        return Done(message=f"{described(person)} is withdrawn. That can be undone.", notes=notes)

    async def restore(self, known_as: str) -> Done:
        """Take a withdrawn person back, into the team that they were withdrawn from."""
        async with self._enrolment.change() as change:
            if (person := self._student_known_as(known_as)).withdrawn:
                change.restore(person, change.own_team(person))
            self._settle(change, team := change.team_of(person))
        return Done(message=f"{described(person)} is in {team.name if team else 'no team'}.")

    async def rename(self, name: str, new_name: str) -> Done:
        async with self._enrolment.change() as change:
            change.rename(team := self._team(name), new_name.strip())
        return Done(message=f"The team {team.name} is now called {new_name.strip()}.")

    async def erase(self, known_as: str, by: Person | None) -> Done:
        """Remove what the store holds of who a person is. If it is cut short, do it again."""
        async with self._enrolment.change() as change:
            left = change.team_of(person := self._person(known_as))
            if by and person.role == "teacher":  # the log would no longer say what they did
                raise Refusal("not_allowed", "Erasing a teacher needs the organiser's secret.")
            await asyncio.to_thread(self._refuse_while_marking)
            teams = teams_named_after(change, person)
            self._refuse_while_playing(teams)
            change.withdraw(person)
            self._settle(change, left)
            renamed = names_for(change, teams)
        await self._games_ended({name for team in teams for name in team.names})
        async with self._enrolment.change() as change:
            erasure = erase(change, person, teams)
            change.writes.append(partial(self._store.erasing.erase, self._competition.id, erasure))
        await self._parts.timetable.reread()
        notes = [f"A team that had their name is now called {name}." for name in renamed]
        if not await asyncio.to_thread(self._store.erasing.compact):
            notes.append("Another program has the store open, so old pages are left in its log.")
        if self._competition.settings.roster:
            notes.append("Take them out of the roster's file too. Earlier backups still have them.")
        return Done(message="Their name, ids and address are erased.", notes=notes)

    def _require_roster(self) -> None:
        if not self._enrolment.has_roster:
            name = self._competition.settings.name
            raise ArenaError(f"{name} is open to all. Name a roster in its file, and restart.")

    async def load_into(
        self, change: Change, teams: Sequence[RosterTeam], *, add: bool
    ) -> RosterChanges:
        settings, store = self._competition.settings, self._store

        def load() -> RosterChanges:
            with_work = store.entries.teams_with_work(self._competition.id)
            makes_teams = settings.team_size is not None
            found = load_roster(
                change, teams, add=add, makes_teams=makes_teams, with_work=with_work
            )
            if found.is_new_cohort and store.competitions.is_marked(settings.name):
                raise ArenaError(
                    f"That is another class than the one that {settings.name} has marked, whose "
                    "marks and secret seed it must not get. For a new year, put it in the roster's "
                    "file and restart with `arena serve --new-cohort`."
                )
            if any(each.kind == "move" for each in found.changes):
                found.notes += self._say_frozen()
            return found

        return await asyncio.to_thread(load)

    def _say_frozen(self) -> list[str]:
        deadlines, now = self._parts.timetable.deadlines, self._parts.resources.clock.utc()
        past = [m.name for m in deadlines.in_order(None) if (deadlines.usual(m) or now) < now]
        said = (
            f"The marks for {', '.join(past)} go by the teams as they were at the deadline. To put "
            "a wrong team right, move the person since that milestone (--since)."
        )
        return [said] if past else []

    def _settle(self, change: Change, *teams: Team | None) -> list[str]:
        """Withdraw those of these teams that nobody is left in, and say so."""
        for team in filter(None, teams):
            settle(change, team)
        empty = [team.name for team in teams if team and not change.members(team)]
        return [f"Nobody is left in {name}, so it is withdrawn with its uploads." for name in empty]

    def _refuse_while_playing(self, teams: Sequence[Team]) -> None:
        names = {name for team in teams for name in team.names}
        for number, run in self._parts.tournaments.running.items():
            if not names.isdisjoint(map(team_of, run.stored.plan.names)):
                message = (
                    f"A team with their name is in t{number}. Let that end, or stop it, first."
                )
                raise Refusal("under_way", message)

    def _refuse_while_marking(self) -> None:
        """A marking has read the people as it began, and stores their names as it ends."""

        def refuse() -> None:
            raise Refusal("under_way", "A marking is being played. Let it end, or stop it, first.")

        with self._store.competitions.turn_to_mark(refuse):
            pass

    async def _games_ended(self, names: set[str]) -> None:
        """Wait for the games that would be stored under one of these names."""
        playing = self._parts.live_games.playing
        while any(games and team_of(name) in names for name, games in playing.items()):
            await asyncio.sleep(0.1)

    def _person(self, known_as: str) -> Person:
        if (person := self._enrolment.person(known_as)).is_erased:
            raise nobody_has(known_as)
        return person

    def _student_known_as(self, known_as: str) -> Person:
        if (person := self._person(known_as)).role != "student":
            raise ArenaError(f"{person.label} is staff. `arena admin staff` changes that.")
        return person

    def _team(self, name: str, otherwise: str = "`arena admin list` shows them all.") -> Team:
        """Return a team, withdrawn or not, by its name or as a roster would spell it."""
        enrolment = self._enrolment
        if team := enrolment.team_known_as(name) or enrolment.team_known_as(team_name(name)):
            return team
        meant = nearest(name, [each.name for each in enrolment])
        hint = f"Did you mean {meant}? " if meant else ""
        raise not_found(f"There is no team called {quote(name)}. {hint}{otherwise}")

    def _team_name(self, person: Person) -> str | None:
        team = self._enrolment.team_of(person)
        return team.name if team else None

    def _student(self, person: Person) -> Student:
        enrolled = dict(enrolled_as(person))
        return Student(**enrolled, label=person.label, team=self._team_name(person))


def _read_roster(
    store: Store, content: bytes, file: str, settings: CompetitionSettings, known: Sequence[str]
) -> tuple[list[RosterTeam], list[str], bool]:
    """Return a roster's teams, what looked doubtful, and whether it is the competition's file."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ArenaWarning)
        teams = parse_roster(content, file, groups=settings.team_groups, known=known)
    is_own = False
    with suppress(ArenaError):
        is_own = bool(
            settings.roster and RosterFile(store, settings, settings.roster).content == content
        )
    return teams, [str(each.message) for each in caught if each.category is ArenaWarning], is_own
