"""A running competition: its parts put together, and the order in which its games start."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from arena.competition.entries.entries import Entries
from arena.competition.ladder.ratings import Standing
from arena.competition.people.enrolment import Enrolment
from arena.competition.settings import Competition
from arena.server.background import Tasks
from arena.server.drafts import Drafts
from arena.server.live_games import LiveGames
from arena.server.packages import Packages
from arena.server.participants import Participants
from arena.server.sessions.admission import Admission
from arena.server.sessions.lobby import Lobby
from arena.server.shared import Shared
from arena.server.sources.challenges import Challenges
from arena.server.sources.ladder import LadderGames
from arena.server.sources.load_checks import LoadChecks
from arena.server.sources.submissions import Submissions
from arena.server.sources.tournaments import Tournaments
from arena.server.sources.waiting_games import WaitingGames
from arena.server.uploads import Uploads


class Service:
    """One competition on a server."""

    def __init__(self, competition: Competition, shared: Shared) -> None:
        """Blocks on the disk, before any game is on."""
        store, workers, wake = shared.store, shared.workers, shared.wake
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
        self.checks = LoadChecks(store, competition, entries, self.packages, shared.executor, wake)
        self.submissions = Submissions(shared, everyone, self.packages, self.checks)
        self.uploads = Uploads(shared, everyone, self.packages, self.checks.add)
        self.live_games = live = LiveGames(shared, everyone, self.packages)
        self.drafts = Drafts(shared, competition.id)
        self.waiting_games = WaitingGames(everyone, live, wake)
        self.tournaments = Tournaments(store, competition, self.waiting_games, workers.pairing)
        self.ladder = LadderGames(everyone, live, workers.ratings, shared.clock)
        self.leaderboard = self.ladder.leaderboard
        self._challenges = Challenges(everyone, live)
        self.admission = Admission(shared, everyone, live, self.ladder, self._challenges)
        self._in_turn = [self._start_ladder_games, self._start_practice_game]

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
            yield

    def listings(self) -> list[tuple[Standing, str]]:
        """The leaderboard without the banned, best first, and where each version of it is."""
        standings, presence = self.leaderboard.standings.values(), self.participants.presence
        listed = ((each, presence(each.name, each.version)) for each in standings)
        return [each for each in listed if each[1] != "banned"]

    def dispatch(self) -> bool:
        """Start the games that are due, as far as there is room. Returns whether any began.

        Tournaments come first, then challenges. The ladder and practice matches take turns.
        """
        live = self.live_games
        at_first = live.allow_more_starts()
        self._challenges.dispatch(self.waiting_games.dispatch(self.tournaments.contests))
        for start in list(self._in_turn):
            before = live.starts_left
            start()
            if live.starts_left < before:
                self._in_turn.remove(start)
                self._in_turn.append(start)
        if live.starts_left <= 0:
            self.shared.wake()
        return live.starts_left < at_first

    def _start_ladder_games(self) -> None:
        self.ladder.dispatch(self.tournaments.entrants, with_uploads=self._checks_keep_up())

    def _start_practice_game(self) -> None:
        if self._checks_keep_up():
            self.waiting_games.dispatch(self.tournaments.practice, most=1)

    def _checks_keep_up(self) -> bool:
        """While uploads wait for their load checks, those get the processor."""
        return not self.shared.executor.limiter.is_awaited("checks")
