"""The tournaments that a server is running."""

import asyncio

from arena.competition.settings import Competition
from arena.errors import ArenaError
from arena.execution.worker import Worker
from arena.server.background import Tasks, log
from arena.server.waiting_games import WaitingGames
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.running import Observer, TournamentRun
from arena.tournament.stored import StoredTournament

_RETRY_SECONDS = 10


class Tournaments:
    """Starts, resumes and stops a competition's tournaments. Each runs as the command line's do."""

    def __init__(
        self, store: Store, competition: Competition, executor: WaitingGames, worker: Worker[Store]
    ) -> None:
        self.running: dict[int, tuple[Plan, asyncio.Task[None]]] = {}
        self._store = store
        self._competition = competition.id
        self._executor = executor
        self._worker = worker
        self._tasks = Tasks()

    @property
    def entrants(self) -> set[str]:
        return {name for plan, _ in self.running.values() for name in plan.names}

    async def start(self, plan: Plan) -> int:
        stored = await asyncio.to_thread(
            StoredTournament.create, self._store, plan, self._competition
        )
        self._begin(stored)
        return stored.id

    async def resume_all(self) -> None:
        unfinished = self._store.tournaments.unfinished
        for number in await asyncio.to_thread(unfinished, self._competition):
            self._begin(await asyncio.to_thread(StoredTournament, self._store, number))

    async def stop(self, number: int) -> None:
        """For good. Its games in play are voided, and its standings are those so far."""
        if number not in self.running:
            raise ArenaError(f"This server is not running a tournament t{number}.")
        _, task = self.running[number]
        task.cancel()
        await asyncio.wait([task])
        self._executor.live_games.call_off(number)
        await asyncio.to_thread(lambda: StoredTournament(self._store, number).finish())

    async def close(self) -> None:
        await self._tasks.close()

    def _begin(self, stored: StoredTournament) -> None:
        task = self._tasks.start(self._run(stored))
        self.running[stored.id] = stored.plan, task
        task.add_done_callback(lambda _: self.running.pop(stored.id))

    async def _run(self, stored: StoredTournament) -> None:
        while not stored.is_finished:
            try:
                running = await asyncio.to_thread(TournamentRun, stored, Observer())
                await running.run(self._executor, stored.plan, self._worker)
            except ArenaError as error:
                log.error("t%d is held up: %s", stored.id, error)
                await asyncio.sleep(_RETRY_SECONDS)
