"""A running competition: its parts put together, and the order in which games are given out."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from time import perf_counter

from arena.hosting.accounts import Account, Accounts
from arena.hosting.archive import Archive
from arena.hosting.background import Tasks, log
from arena.hosting.challenges import Challenges
from arena.hosting.garbage import collect_garbage
from arena.hosting.hall import Hall
from arena.hosting.ladder import Ladder
from arena.hosting.leaderboard import Leaderboard
from arena.hosting.lobby import Lobby
from arena.hosting.processes import Processes
from arena.hosting.reception import Reception
from arena.hosting.roster import Roster
from arena.hosting.terms import Terms
from arena.hosting.tournaments import Tournaments
from arena.hosting.uploads import Uploads
from arena.hosting.worker import Worker
from arena.hosting.workshop import Workshop
from arena.protocol.messages import Refusal
from arena.records.store import Store

_GATHER_SECONDS = 0.01
_TICK_SECONDS = 0.125
_REST_PER_WORK = 5
_NICENESS = 10


class Competition:
    def __init__(self, store: Store, terms: Terms, scratch: Path) -> None:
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
        self.hall = Hall(terms, self._processes, self.archive, wake)
        self.leaderboard = Leaderboard(terms.game.name, accounts, self._rater)
        self.tournaments = Tournaments(store, terms, self.roster, self.hall, self.reader, wake)
        self.workshop = Workshop(terms, self.roster, self.hall, self._processes)
        self._ladder = Ladder(terms, self.roster, self.hall, self.leaderboard)
        self._challenges = Challenges(terms, self.roster, self.hall)
        self.reception = Reception(
            terms.game.name,
            self.roster,
            self.hall,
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
            for part in (self.hall, self.tournaments, self.reception.tasks, tasks):
                stack.push_async_callback(part.close)
            await asyncio.gather(self.leaderboard.refresh(), self.reader.call(warm_up))
            await self.tournaments.resume_all()
            tasks.start(collect_garbage(self.hall.tables))
            tasks.start(self.leaderboard.keep_fresh())
            tasks.start(self._give_out_games())
            yield

    async def set_banned(self, account: Account, banned: bool) -> None:
        await self.roster.accounts.set_banned(account, banned)
        if banned:
            refusal = Refusal("banned", f"The organiser has banned {account.name}.")
            self.reception.turn_out(account.name, refusal)

    async def reset(self, account: Account) -> str:
        """A new token. Whoever is connected with the old one is turned out."""
        token = await self.roster.accounts.reset(account)
        refusal = Refusal("bad_token", f"The organiser has given {account.name} a new token.")
        self.reception.turn_out(account.name, refusal)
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
        self.hall.allow_more_starts()
        self._challenges.dispatch(self.tournaments.dispatch())
        self._ladder.dispatch(self.tournaments.entrants)
        if self.hall.starts_left <= 0:
            self._changed.set()
