"""A running competition: its parts put together, and the order in which games are given out."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from time import perf_counter

from arena.protocol.messages import Refusal
from arena.records.store import Store
from arena.server.accounts import Account, Accounts
from arena.server.admission import Admission
from arena.server.archive import Archive
from arena.server.background import Tasks, log
from arena.server.challenges import Challenges
from arena.server.garbage import collect_garbage
from arena.server.ladder import Ladder
from arena.server.leaderboard import Leaderboard
from arena.server.live_games import LiveGames
from arena.server.lobby import Lobby
from arena.server.processes import Processes
from arena.server.roster import Roster
from arena.server.settings import ServerSettings
from arena.server.submissions import Submissions
from arena.server.tournaments import Tournaments
from arena.server.uploads import Uploads
from arena.server.worker import Worker

_GATHER_SECONDS = 0.01
_TICK_SECONDS = 0.125
_REST_PER_WORK = 5
_NICENESS = 10


class Service:
    def __init__(self, store: Store, terms: ServerSettings, scratch: Path) -> None:
        """Blocks on the disk, before any game is on."""
        # A restored backup may have lost this mode, and without it pages would hold up commits.
        store.database.query("PRAGMA journal_mode = WAL")
        self.terms = terms
        self._changed = asyncio.Event()
        wake = self._changed.set
        uploads = Uploads(store, terms.game.name)
        self._processes = Processes(uploads, terms.sandbox, scratch)
        accounts = Accounts(store, terms.join_code)
        self.roster = Roster(
            accounts, Lobby(), uploads, self._processes.house, not terms.no_sandbox
        )
        self.reader = Worker(store.path, max_waiting=1000)
        self.analyst = Worker(store.path, max_waiting=8, niceness=_NICENESS, idle_seconds=60)
        self._rater = Worker(store.path, max_waiting=2, niceness=_NICENESS)
        self.archive = Archive(store)
        self.live_games = LiveGames(terms, self._processes, self.archive, wake)
        self.leaderboard = Leaderboard(terms.game.name, accounts, self._rater)
        self.tournaments = Tournaments(
            store, terms, self.roster, self.live_games, self.reader, wake
        )
        self.submissions = Submissions(terms, self.roster, self.live_games, self._processes)
        self._ladder = Ladder(terms, self.roster, self.live_games, self.leaderboard)
        self._challenges = Challenges(terms, self.roster, self.live_games)
        self.admission = Admission(
            terms.game.name,
            self.roster,
            self.live_games,
            self._ladder,
            self._challenges,
            self.reader,
            wake,
        )

    @asynccontextmanager
    async def running(self, warm_up: Callable[[Store], None]) -> AsyncIterator[None]:
        """On the way out, the games in play are voided and the finished ones committed."""
        async with AsyncExitStack() as stack:
            for worker in (self.reader, self.analyst, self._rater):
                stack.push_async_callback(worker.close)
            await stack.enter_async_context(self._processes)
            tasks = Tasks()
            for part in (self.live_games, self.tournaments, self.admission.tasks, tasks):
                stack.push_async_callback(part.close)
            await asyncio.gather(self.leaderboard.refresh(), self.reader.call(warm_up))
            await self.tournaments.resume_all()
            tasks.start(collect_garbage(self.live_games.tables))
            tasks.start(self.leaderboard.keep_fresh())
            tasks.start(self._give_out_games())
            yield

    async def set_banned(self, account: Account, banned: bool) -> None:
        await self.roster.accounts.set_banned(account, banned)
        if banned:
            refusal = Refusal("banned", f"The organiser has banned {account.name}.")
            self.admission.turn_out(account.name, refusal)

    async def reset(self, account: Account) -> str:
        """A new token. Whoever is connected with the old one is turned out."""
        token = await self.roster.accounts.reset(account)
        refusal = Refusal("bad_token", f"The organiser has given {account.name} a new token.")
        self.admission.turn_out(account.name, refusal)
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
        self._challenges.dispatch(self.tournaments.dispatch())
        self._ladder.dispatch(self.tournaments.entrants)
        if self.live_games.starts_left <= 0:
            self._changed.set()
