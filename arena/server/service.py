"""A running competition: its parts put together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from arena.competition.entries.entries import Entries
from arena.competition.ladder.ratings import Standing
from arena.competition.people.enrolment import Enrolment
from arena.competition.settings import Competition
from arena.execution.ticket import Ticket
from arena.server.background import Tasks
from arena.server.drafts import Drafts
from arena.server.errors import not_found
from arena.server.live_games import LiveGames
from arena.server.packages import Packages
from arena.server.participants import Participants
from arena.server.sessions.admission import Admission
from arena.server.sessions.lobby import Lobby
from arena.server.shared import Shared
from arena.server.sources.challenges import Challenges
from arena.server.sources.editor import EditorRuns
from arena.server.sources.ladder import LadderGames
from arena.server.sources.load_checks import LoadChecks
from arena.server.sources.tournaments import Tournaments
from arena.server.uploads import Uploads


class Service:
    """One competition on a server."""

    def __init__(self, competition: Competition, shared: Shared) -> None:
        """Blocks on the disk, before any game is on."""
        store, workers = shared.store, shared.workers
        self.competition = competition
        self.shared = shared
        self.enrolment = Enrolment(
            store, competition, shared.teams, shared.settings.join_code, shared.clock
        )
        self.entries = entries = Entries(store, competition, shared.clock)
        has_sandbox = not shared.settings.no_sandbox
        self.participants = everyone = Participants(
            competition, self.enrolment, entries, Lobby(), shared.house, has_sandbox
        )
        self.packages = Packages(entries, competition.settings, workers.uploads, shared.scratch)
        self.checks = LoadChecks(shared, everyone, self.packages)
        self.editor = EditorRuns(shared, everyone, self.packages)
        self.uploads = Uploads(shared, everyone, self.checks.add)
        self.live_games = live = LiveGames(shared, everyone, self.packages)
        self.drafts = Drafts(shared, competition.id)
        self.tournaments = Tournaments(shared, everyone, live)
        self.ladder = LadderGames(shared, everyone, live, self.tournaments)
        self.leaderboard = self.ladder.leaderboard
        challenges = Challenges(shared, everyone, live, self.tournaments)
        self.admission = Admission(shared, everyone, live, challenges)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            tasks = Tasks()
            for part in (
                self.live_games,
                self.tournaments,
                self.checks.tasks,
                self.admission.tasks,
            ):
                stack.push_async_callback(part.close)
            stack.push_async_callback(tasks.close)
            await self.ladder.rate()
            await self.tournaments.resume_all()
            for name in [team.name for team in self.enrolment if team.banned]:
                await self.tournaments.ban(name)  # an older release, or a crash, left it in
            if self.participants.has_sandbox:
                await self.checks.resume_all()
            tasks.start(self.ladder.keep_rating())
            self.shared.queue.add_source(self.ladder)
            yield

    def listings(self) -> list[tuple[Standing, str]]:
        """The leaderboard without the banned, best first, and where each version of it is."""
        standings, presence = self.leaderboard.standings.values(), self.participants.presence
        listed = ((each, presence(each.name, each.version)) for each in standings)
        return [each for each in listed if each[1] != "banned"]

    @property
    def trouble(self) -> str | None:
        """What keeps the server from doing its work, if anything. It is for the organiser only."""
        shared = self.shared
        cause = self.live_games.store_fault or shared.store.outage or shared.queue.trouble
        if cause:
            return str(cause)
        return shared.cluster.fault if shared.cluster else None

    def jobs(self) -> list[Ticket[Any]]:
        """Return its jobs in the queue: those in trouble, those that run, and then by priority."""
        own = (
            t for t in self.shared.queue.tickets.values() if t.competition == self.competition.id
        )
        return sorted(own, key=lambda ticket: (not ticket.fault, not ticket.task, ticket.priority))

    def cancel(self, job: int) -> str:
        """Take a job out of the queue for the organiser, and return its title."""
        ticket = self.shared.queue.tickets.get(job)
        if not ticket or ticket.competition != self.competition.id:
            raise not_found(f"There is no job {job} in the queue. It may have ended.")
        self.shared.queue.cancel(ticket, f"The organiser cancelled this job: {ticket.title}.")
        return ticket.title
