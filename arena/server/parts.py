"""The parts of a running competition, put together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from arena.common.token_bucket import HourlyLimit
from arena.competition.entries.entries import Entries
from arena.competition.entries.timetable import Timetable
from arena.competition.people.browsers import Browsers
from arena.competition.people.change import Change
from arena.competition.people.enrolment import Enrolment
from arena.competition.settings import Competition
from arena.protocol.refusal import Refusal
from arena.server import limits
from arena.server.background import Tasks
from arena.server.course import TiedCourse
from arena.server.live_games import LiveGames
from arena.server.packages import Packages
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.server.sessions.admission import Admission
from arena.server.sessions.session import Lobby
from arena.server.sources.challenges import Challenges
from arena.server.sources.editor import EditorRuns
from arena.server.sources.ladder import LadderGames
from arena.server.sources.load_checks import LoadChecks
from arena.server.sources.marking import Markings
from arena.server.sources.tournaments import Tournaments
from arena.server.uploads import Uploads
from arena.server.used_versions import UsedVersions


class CompetitionParts:
    """All that one competition has on a server. The site sees it only as a HostedCompetition."""

    def __init__(self, competition: Competition, resources: ServerResources) -> None:
        """Read its state from the store. That blocks, so do it before any game is on."""
        store, workers = resources.store, resources.workers
        self.competition = competition
        self.resources = resources
        self.enrolment = Enrolment(
            store, competition, resources.settings.join_code, resources.clock
        )
        self.browsers = Browsers(self.enrolment, resources.clock)
        self.timetable = Timetable(store, competition, self.enrolment, resources.clock)
        self.entries = entries = Entries(store, competition, self.timetable, resources.clock)
        self.enrolment.guards.append(self._refuse_renaming_the_busy)
        self.enrolment.listeners.append(self._follow_people)
        self.lobby = Lobby()
        has_sandbox = not resources.settings.no_sandbox
        self.participants = everyone = Participants(
            competition, self.enrolment, entries, self.lobby, resources.house, has_sandbox
        )
        self.packages = Packages(entries, self.enrolment, workers, resources.scratch)
        self.checks = LoadChecks(resources, everyone, self.packages)
        self.editor = EditorRuns(resources, everyone, self.packages)
        self.uploads = Uploads(resources, everyone, self.checks.add)
        self.live_games = live = LiveGames(resources, everyone, self.packages)
        self.draft_rate = HourlyLimit(limits.DRAFTS_PER_HOUR)
        self.tournaments = Tournaments(resources, everyone, live)
        self.used_versions = UsedVersions(store, competition)
        self.markings = Markings(resources, competition)
        self.course = TiedCourse(resources, self.enrolment)
        self.markings.listeners.append(lambda _: self.course.marks.wake())
        self.ladder = LadderGames(resources, everyone, live, self.tournaments)
        self.leaderboard = self.ladder.leaderboard
        challenges = Challenges(resources, everyone, live, self.tournaments)
        self.admission = Admission(resources, everyone, live, challenges)

    def _refuse_renaming_the_busy(self, change: Change) -> None:
        """Refuse to rename a team while an upload or a connection is awaited under its name."""
        if not change.renamed:
            return
        uploading = {*self.uploads.arriving, *(q.upload.team for q in self.checks.queued.values())}
        for name in uploading & change.renamed.keys():
            message = f"An upload of {name} has yet to be checked. Rename it after that."
            raise Refusal("under_way", message)
        for number, run in self.tournaments.running.items():
            connected = {bot.name for bot in run.stored.plan.bots if bot.is_connected}
            for name in connected & change.renamed.keys():
                message = f"{name} is connected to t{number}. Rename it once that is over."
                raise Refusal("under_way", message)

    def _follow_people(self, change: Change) -> None:
        for old, new in change.renamed.items():
            self.entries.rename(old, new)
        self.timetable.refresh()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            tasks = Tasks()
            for part in (
                self.live_games,
                self.tournaments,
                self.markings,
                self.course.marks,
                self.checks.tasks,
                self.admission.tasks,
            ):
                stack.push_async_callback(part.close)
            stack.push_async_callback(tasks.close)
            await self.ladder.rate()
            await self.tournaments.resume_all()
            if self.participants.has_sandbox:
                await self.checks.resume_all()
            tasks.start(self.ladder.keep_rating())
            self.resources.queue.add_source(self.ladder)
            self.course.marks.wake()
            yield

    @property
    def trouble(self) -> str | None:
        """What keeps the server from doing its work, if anything. It is for the organiser only."""
        resources = self.resources
        cause = self.live_games.store_fault or resources.store.outage or resources.queue.trouble
        if cause:
            return str(cause)
        return resources.cluster.fault if resources.cluster else None
