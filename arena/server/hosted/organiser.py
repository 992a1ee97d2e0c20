"""What the organiser may know of a running competition, and do to it."""

import asyncio
import copy
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Literal, Self, TypeVar

from prometheus_client import generate_latest
from pydantic import BaseModel, Field

from arena.common.text import has_words, nearest, quote
from arena.competition.people.roster import texts_of
from arena.protocol.refusal import not_found
from arena.server.hosted.access import HostedAccess, ListedPerson
from arena.server.hosted.course import HostedCourse
from arena.server.hosted.deadlines import StaffDeadlines
from arena.server.hosted.marks import HostedMarks
from arena.server.hosted.plans import (
    Contenders,
    TournamentRequest,
    contenders,
    held_teams,
    plan_final,
    start_final,
    tournament_plan,
)
from arena.server.hosted.roster import HostedRoster
from arena.server.hosted.status import WholeQueue, whole_queue
from arena.server.hosted.team import HostedTeam, Submitted, find_upload, receipt_of
from arena.server.metrics import Metrics
from arena.server.parts import CompetitionParts
from arena.storage.rows import Action, Person, Team, Upload
from arena.storage.store import Store

Key = TypeVar("Key")
_ORGANISER = "the organiser"


class ListedTeam(BaseModel):
    """A team as the organiser sees it."""

    name: str
    registered_at: str
    banned: bool
    connections: int
    uploaded: bool
    version: str | None
    rating: float | None
    upload: str | None
    """The version of the upload that plays for it."""
    deadline: datetime | None
    """Of the milestone that it has to mind now, with any extension."""
    is_extended: bool
    """For any milestone."""
    members: list[ListedPerson]
    last_upload_at: str | None
    last_upload_status: str | None
    """`queued`, `passed` or `failed`."""


class EntrantsWanted(BaseModel):
    """Which teams to list. By default, all."""

    team: str | None = Field(None, max_length=300, description="Only this one.")
    find: str = Field("", max_length=300, description="Words in its or its members' details.")
    only: Literal["missing", "failed", "extended", "banned"] | None = None
    offset: int = Field(0, ge=0)
    limit: int | None = Field(None, ge=0)


class Entrants(BaseModel):
    entrants: list[ListedTeam]
    found: int
    """How many fit, of which `entrants` may be one page."""
    total: int
    entered: int
    revision: str
    """It changes with any team, its members or its entry."""
    deadline: datetime | None
    """Everybody's, of the milestone that is current."""
    join_code: str | None
    running: list[str]
    """The tournaments that this server is playing."""
    held: list[str]
    """The teams whose entries earn nothing, for having a withheld bot's code."""


class FinalPreview(BaseModel):
    """What the final would be if it started now."""

    about: str
    teams: list[str]
    """Those that would play, by their seeds."""
    notes: list[str]


@dataclass(frozen=True)
class LoggedAction(Action):
    """An action, with what to call whoever did it, and in words what they asked for."""

    by: str = ""
    what: str = ""


class Organiser:
    """One competition, for its staff or whoever has shown the server's secret."""

    def __init__(self, parts: CompetitionParts, metrics: Metrics) -> None:
        self.person: Person | None = None
        """Who is acting. None for the secret."""
        self.roster = HostedRoster(parts)
        self.course = HostedCourse(parts)
        self._parts = parts
        self._resources = parts.resources
        self._metrics = metrics

    def acting_as(self, person: Person | None) -> Self:
        acting = copy.copy(self)
        acting.person = person
        return acting

    @property
    def author(self) -> str:
        """What to call whoever is acting."""
        return self.person.label if self.person else _ORGANISER

    @property
    def access(self) -> HostedAccess:
        return HostedAccess(self._parts, self.person)

    @property
    def marks(self) -> HostedMarks:
        return HostedMarks(self._parts, self.person.id if self.person else self.author)

    # Teams

    async def entrants(self, wanted: EntrantsWanted) -> Entrants:
        enrolment, entries = self._parts.enrolment, self._parts.entries
        teams = self._teams()
        found = self._teams_that_fit(teams, wanted)
        deadlines, now = self._parts.timetable.deadlines, self._resources.clock.utc()
        return Entrants(
            deadline=deadlines.usual(deadlines.current(None, now)),
            entrants=[self.entrant(team.name) for team in found[wanted.offset :][: wanted.limit]],
            found=len(found),
            total=len(teams),
            entered=sum(team.name in entries.versions and not team.banned for team in teams),
            revision=f"{hash((*teams, *enrolment.memberships, *entries.versions.items())):x}",
            join_code=self._parts.enrolment.join_code,
            running=[f"t{number}" for number in self._parts.tournaments.public],
            held=await held_teams(self._parts),
        )

    def team(self, name: str) -> HostedTeam:
        return HostedTeam(self._parts, self._find(name).name, self.person)

    async def set_banned(self, name: str, banned: bool) -> ListedTeam:
        """Ban a team, and stop its games; or lift that."""
        parts = self._parts
        async with parts.enrolment.change() as change:
            team = change.update_team(self._find(name), banned=banned)
        parts.checks.reconsider(team.name)
        if banned:
            await parts.tournaments.ban(team.name)
            parts.live_games.forfeit_all(team.name, "The organiser banned it.")
        return self.entrant(name)

    async def reset(self, name: str) -> tuple[str, str]:
        """End a team's tokens and its members' keys. Return its name and a new token."""
        async with self._parts.enrolment.change() as change:
            change.forget_shared_secrets(team := self._find(name))
            for member in change.members(team):
                change.revoke(change.keys_of(member))
            return team.name, change.add_key(team)

    @property
    def deadlines(self) -> StaffDeadlines:
        return StaffDeadlines(self._parts, self.person)

    # What they have handed in

    async def recheck(self, name: str) -> Submitted:
        return receipt_of(self._parts, await self._parts.checks.recheck(self._find(name).name))

    async def set_cleared(self, name: str, version: str | None, cleared: bool) -> Submitted:
        """Let a version earn marks despite a withheld bot's code; by default the one that plays."""
        parts, team = self._parts, self._find(name).name
        version = version or parts.entries.playing(team) or ""
        await find_upload(parts, team=team, version=version)
        save = self._resources.store.entries.set_cleared
        await asyncio.to_thread(
            save, parts.competition.settings.name, team, version, is_cleared=cleared
        )
        return receipt_of(parts, await find_upload(parts, team=team, version=version))

    async def file(self, upload: int) -> tuple[Upload, Path]:
        """Return any team's upload, and a copy of its file."""
        found = await find_upload(self._parts, id=upload)
        return found, await self._parts.packages.file_of(found)

    def scratch_folder(self) -> AbstractAsyncContextManager[Path]:
        """Make a folder to `export` to, which is removed afterwards."""
        return self._parts.packages.scratch_folder()

    async def export(
        self, write: Callable[[Store, Key, Path], object], subject: Key, file: Path
    ) -> None:
        """Have `write` make a file from the store, in a process that no page waits for."""
        await self._resources.workers.exports.call(write, subject, file)

    # Tournaments

    def contenders(self) -> Contenders:
        return contenders(self._parts)

    async def start_tournament(self, request: TournamentRequest) -> int:
        plan = tournament_plan(request, self._parts)
        return await self._parts.tournaments.start(plan, key=request.key)

    async def preview_final(self, milestone: str | None) -> FinalPreview:
        plan, notes = await plan_final(self._parts, self._parts.timetable.meant(milestone))
        return FinalPreview(about=plan.describe(), teams=plan.names, notes=notes)

    async def start_final(self, milestone: str | None) -> tuple[int, list[str]]:
        """Start a milestone's final. Return its number, and notes on who plays."""
        return await start_final(self._parts, self._parts.timetable.meant(milestone))

    async def set_paused(self, tournament: int, paused: bool) -> None:
        await self._parts.tournaments.set_paused(tournament, paused)

    async def stop(self, tournament: int) -> None:
        await self._parts.tournaments.stop(tournament)

    # The server

    def queue(self) -> WholeQueue:
        return whole_queue(self._parts)

    def cancel(self, job: int) -> str:
        """Take a job out of the queue, and return its title."""
        queue = self._resources.queue
        ticket = queue.tickets.get(job)
        if not ticket or ticket.competition != self._parts.competition.id:
            raise not_found(f"There is no job {job} in the queue. It may have ended.")
        queue.cancel(ticket, f"The organiser cancelled this job: {ticket.title}.")
        return ticket.title

    def metrics(self) -> bytes:
        """Return the figures of all the competitions, in Prometheus's format."""
        return generate_latest(self._metrics.registry)

    async def actions(self, most: int, before: int | None) -> list[LoggedAction]:
        """Return the log, the latest first: this competition's, or for the secret all of it."""
        only = self._parts.competition.settings.name if self.person else None
        found = await asyncio.to_thread(self._resources.store.actions.latest, most, before, only)
        named = ((replace(a, details=self.roster.with_names(a.details)), by) for a, by in found)
        return [LoggedAction(**vars(each), by=by or _ORGANISER) for each, by in named]

    async def log(self, action: Action) -> int:
        """Add an action to the log, dated now, and return its number."""
        person = self.person.id if self.person else None
        dated = replace(action, at=self._resources.clock.timestamp(), person=person)
        return await asyncio.to_thread(self._resources.store.actions.add, dated)

    async def log_status(self, action: int, status: int) -> None:
        await asyncio.to_thread(self._resources.store.actions.note_status, action, status)

    def _teams_that_fit(self, teams: list[Team], wanted: EntrantsWanted) -> list[Team]:
        enrolment, entries = self._parts.enrolment, self._parts.entries
        if wanted.team and (team := enrolment.find(wanted.team)):
            return [team]
        failed = {name for name, last in entries.last_uploads.items() if last.status == "failed"}
        tests: dict[str, Callable[[Team], bool]] = {
            "missing": lambda team: team.name not in entries.versions,
            "failed": lambda team: team.name in failed,
            "extended": lambda team: self._parts.timetable.deadlines.is_extended(team.name),
            "banned": lambda team: team.banned,
        }
        if wanted.only:
            teams = list(filter(tests[wanted.only], teams))
        if wanted.find:
            fits, members = has_words(wanted.find), enrolment.members
            teams = [t for t in teams if fits(t.name, *chain(*map(texts_of, members(t))))]
        return teams

    def _teams(self) -> list[Team]:
        return sorted(self._parts.enrolment, key=lambda team: team.name.lower())

    def _find(self, name: str) -> Team:
        enrolment = self._parts.enrolment
        if (team := enrolment.team_known_as(name)) and enrolment.admits(team):
            return team
        meant = nearest(name, [each.name for each in enrolment])
        hint = f"Did you mean {meant}?" if meant else "`arena admin list` shows them all."
        raise not_found(f"There is no entrant called {quote(name)}. {hint}")

    def entrant(self, name: str) -> ListedTeam:
        parts, entries, team = self._parts, self._parts.entries, self._find(name)
        standing = parts.leaderboard.standings.get(team.name)
        last = entries.last_uploads.get(team.name)
        deadlines, now = parts.timetable.deadlines, self._resources.clock.utc()
        return ListedTeam(
            name=team.name,
            registered_at=team.registered_at,
            banned=team.banned,
            connections=len(parts.lobby.by_name.get(team.name, ())),
            uploaded=team.name in entries.chosen_uploads,
            version=entries.versions.get(team.name),
            rating=standing.rating if standing else None,
            upload=entries.playing(team.name),
            deadline=deadlines.of(team.name, deadlines.current(team.name, now)),
            is_extended=deadlines.is_extended(team.name),
            members=self._members(team),
            last_upload_at=last.received_at if last else None,
            last_upload_status=last.status if last else None,
        )

    def _members(self, team: Team) -> list[ListedPerson]:
        members = self._parts.enrolment.members(team)
        return [
            ListedPerson(name=each.name, id=each.student_id, email=each.email) for each in members
        ]
