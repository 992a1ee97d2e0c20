"""A running competition: its parts put together, and the order in which games are given out."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from time import perf_counter

from arena.competition.clock import Clock
from arena.competition.entries import Entries
from arena.competition.ratings import Standing
from arena.competition.settings import Competition
from arena.competition.teams import Teams
from arena.execution.local import LocalExecutor
from arena.games import GAMES
from arena.protocol.messages import Refusal
from arena.runner.packages.discovery import find_each
from arena.server.admission import Admission
from arena.server.background import Tasks, log
from arena.server.challenges import Challenges
from arena.server.garbage import collect_garbage
from arena.server.ladder import LadderGames
from arena.server.live_games import LiveGames
from arena.server.lobby import Lobby
from arena.server.participants import Participants
from arena.server.settings import ServerSettings
from arena.server.submissions import Submissions
from arena.server.tournaments import Tournaments
from arena.server.uploads import UploadFolders
from arena.server.waiting_games import WaitingGames
from arena.server.workers import Workers
from arena.storage.rows import Team
from arena.storage.store import Store

_GATHER_SECONDS = 0.01
_TICK_SECONDS = 0.125
_REST_PER_WORK = 5


class Service:
    """All of a server but its sockets and pages."""

    def __init__(
        self, store: Store, competition: Competition, settings: ServerSettings, scratch: Path
    ) -> None:
        """Blocks on the disk, before any game is on."""
        self.competition = competition
        self.settings = settings
        self._changed = asyncio.Event()
        wake, clock = self._changed.set, Clock()
        self.teams = Teams(store, settings.join_code, clock)
        self.entries = Entries(store, competition.id, clock)
        house = {
            (game.name, bot.name): bot
            for game in GAMES.values()
            for bot in find_each(list(game.house_bots), game)
        }
        lobby, has_sandbox = Lobby(), not settings.no_sandbox
        everyone = Participants(competition, self.teams, self.entries, lobby, house, has_sandbox)
        self.participants = everyone
        self.workers = workers = Workers(store)
        # An upload's process ends with its game, so that it holds no memory between games.
        self._executor = executor = LocalExecutor(settings.concurrency, keeps_sandboxes=False)
        uploads = UploadFolders(self.entries, settings.sandbox, scratch)
        self.live_games = live = LiveGames(store, everyone, uploads, executor, wake)
        self.submissions = Submissions(settings.no_sandbox, everyone, uploads, executor)
        self._waiting_games = WaitingGames(everyone, live, wake)
        self.tournaments = Tournaments(store, competition, self._waiting_games, workers.pairing)
        self._ladder = LadderGames(everyone, live, workers.ratings, clock)
        self.leaderboard = self._ladder.leaderboard
        self._challenges = Challenges(everyone, live)
        self.admission = Admission(
            everyone, live, self._ladder, self._challenges, workers.resumes, wake
        )

    @asynccontextmanager
    async def running(self, warm_up: Callable[[Store], None]) -> AsyncIterator[None]:
        """On the way out, the games in play are voided and the finished ones committed."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.workers.close)
            await stack.enter_async_context(self._executor)
            tasks = Tasks()
            for part in (self.live_games, self.tournaments, self.admission.tasks, tasks):
                stack.push_async_callback(part.close)
            await asyncio.gather(self._ladder.rate(), self.workers.pages.call(warm_up))
            await self.tournaments.resume_all()
            tasks.start(collect_garbage(self.live_games.by_id))
            tasks.start(self._ladder.keep_rating())
            tasks.start(self._give_out_games())
            yield

    def listings(self) -> list[tuple[Standing, str]]:
        """The leaderboard without the banned, best first, and where each version of it is."""
        standings, presence = self.leaderboard.standings.values(), self.participants.presence
        listed = ((each, presence(each.name, each.version)) for each in standings)
        return [each for each in listed if each[1] != "banned"]

    async def set_banned(self, team: Team, banned: bool) -> None:
        await self.teams.set_banned(team, banned)
        if banned:
            refusal = Refusal("banned", f"The organiser has banned {team.name}.")
            self.admission.turn_out(team.name, refusal)

    async def reset(self, team: Team) -> str:
        """A new token. Whoever is connected with the old one is turned out."""
        token = await self.teams.reset(team)
        refusal = Refusal("bad_token", f"The organiser has given {team.name} a new token.")
        self.admission.turn_out(team.name, refusal)
        return token

    async def _give_out_games(self) -> None:
        work = 0.0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_TICK_SECONDS):
                    await self._changed.wait()
            await asyncio.sleep(max(_GATHER_SECONDS, _REST_PER_WORK * work))
            self._changed.clear()
            began = perf_counter()
            try:
                self._dispatch()
            except Exception:
                log.exception("Giving out games failed.")
            work = min(perf_counter() - began, _TICK_SECONDS)

    def _dispatch(self) -> None:
        self.live_games.allow_more_starts()
        self._challenges.dispatch(self._waiting_games.dispatch())
        self._ladder.dispatch(self.tournaments.entrants)
        if self.live_games.starts_left <= 0:
            self._changed.set()
