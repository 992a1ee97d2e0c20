"""The tournaments that a server is running, practice matches included."""

import asyncio
from http import HTTPStatus

from arena.common.errors import ArenaError
from arena.common.token_bucket import HourlyLimit
from arena.competition.people.teams import team_of
from arena.competition.settings import Competition
from arena.execution.worker import Worker
from arena.server import limits
from arena.server.background import Tasks, log
from arena.server.errors import Denied
from arena.server.sources.waiting_games import KeepsFailing, WaitingGames
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.running import Observer, TournamentRun
from arena.tournament.stored import Role, StoredTournament

_RETRY_SECONDS = 10


class Tournaments:
    """Starts, holds and stops a competition's tournaments. Each runs as the command line's do."""

    def __init__(
        self, store: Store, competition: Competition, executor: WaitingGames, worker: Worker[Store]
    ) -> None:
        self.running: dict[int, StoredTournament] = {}
        """The oldest first, paused ones included."""
        self._store = store
        self._competition = competition.id
        self._executor = executor
        self._worker = worker
        self._tasks = Tasks()
        self._runs: dict[int, asyncio.Task[None]] = {}
        self._starting = asyncio.Lock()
        self._by_key: dict[str, int] = {}
        self._practice_rate = HourlyLimit(limits.PRACTICE_MATCHES_PER_HOUR)

    @property
    def public(self) -> list[int]:
        """All that are running but the practice matches."""
        return [number for number, each in self.running.items() if each.role != "practice"]

    @property
    def contests(self) -> list[int]:
        """Those of the `public` ones that are not paused."""
        return [number for number in self.public if not self.running[number].is_paused]

    @property
    def practice(self) -> list[int]:
        return [
            n for n, each in self.running.items() if each.role == "practice" and not each.is_paused
        ]

    @property
    def entrants(self) -> set[str]:
        return {name for number in self.contests for name in self.running[number].plan.names}

    def practice_of(self, team: str) -> int | None:
        asked = (n for n, each in self.running.items() if each.role == "practice")
        return next((n for n in asked if team_of(self.running[n].plan.names[0]) == team), None)

    async def start(self, plan: Plan, role: Role | None = None, key: str | None = None) -> int:
        """With the `key` of one that this server has started, it only gives that one's number."""
        async with self._starting:
            if key and key in self._by_key:
                return self._by_key[key]
            self._check_room_for(plan, role)
            arguments = self._store, plan, self._competition, role
            stored = await asyncio.to_thread(StoredTournament.create, *arguments)
            self._begin(stored, from_now=True)
            if key:
                self._by_key[key] = stored.id
        return stored.id

    async def resume_all(self) -> None:
        unfinished = self._store.tournaments.unfinished
        for number in await asyncio.to_thread(unfinished, self._competition):
            stored = await asyncio.to_thread(StoredTournament, self._store, number)
            self._begin(stored, from_now=False)

    async def set_paused(self, number: int, paused: bool) -> None:
        """A paused one starts no game, and those in play go on. Resuming starts the wait anew."""
        stored = self._find(number)
        await asyncio.to_thread(stored.set_paused, paused)
        self._executor.expect(number, stored.plan.bots, from_now=True)

    async def stop(self, number: int) -> None:
        """For good. Its games in play are voided, and its standings are those so far."""
        stored, task = self._find(number), self._runs[number]
        task.cancel()
        await asyncio.wait([task])
        self._executor.live_games.call_off(number)
        await asyncio.to_thread(stored.finish)

    async def ban(self, team: str) -> None:
        """Put a team out of all that are running. Lifting its ban does not bring it back in."""
        async with self._starting:
            for stored in list(self.running.values()):
                if names := [name for name in stored.plan.names if team_of(name) == team]:
                    await asyncio.to_thread(stored.ban, names)
                    if stored.id in self.running:
                        self._executor.ban(stored.id, names)

    async def close(self) -> None:
        await self._tasks.close()

    def _find(self, number: int) -> StoredTournament:
        if number not in self.running:
            raise ArenaError(f"This server is not running a tournament t{number}.")
        return self.running[number]

    def _check_room_for(self, plan: Plan, role: Role | None) -> None:
        if role == "final":
            for number in (n for n, each in self.running.items() if each.role == "final"):
                message = f"The final is being played already, as t{number}."
                raise Denied(HTTPStatus.CONFLICT, "under_way", message)
        elif role == "practice":
            if number := self.practice_of(team := plan.names[0]) or 0:
                message = f"A team may have one match at a time. Wait for t{number} to end."
                raise Denied(HTTPStatus.CONFLICT, "under_way", message)
            if not self._practice_rate.take(team):
                message = f"A team may ask for {limits.PRACTICE_MATCHES_PER_HOUR} matches an hour."
                raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "rate_limit", message)

    def _begin(self, stored: StoredTournament, *, from_now: bool) -> None:
        def forget(_: object) -> None:
            del self.running[stored.id], self._runs[stored.id]
            self._executor.forget(stored.id)

        self._executor.expect(stored.id, stored.plan.bots, from_now=from_now)
        self._executor.ban(stored.id, stored.plan.rules.banned)
        self.running[stored.id] = stored
        self._runs[stored.id] = self._tasks.start(self._run(stored))
        self._runs[stored.id].add_done_callback(forget)

    async def _run(self, stored: StoredTournament) -> None:
        while not stored.is_finished:
            try:
                await self._play_on(stored)
            except ArenaError as error:
                log.error("t%d is held up: %s", stored.id, error)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _play_on(self, stored: StoredTournament) -> None:
        running = await asyncio.to_thread(TournamentRun, stored, Observer())
        try:
            await running.run(self._executor, stored.plan, self._worker)
        except KeepsFailing as error:
            # Or a game that is still in play would be given out a second time.
            await self._executor.live_games.let_finish(stored.id)
            if stored.role == "practice":
                await asyncio.to_thread(stored.finish)
            else:
                await self.set_paused(stored.id, True)
            log.error("t%d cannot go on by itself: %s", stored.id, error)
