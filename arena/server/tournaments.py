"""Tournaments among the connected and uploaded bots: an Executor for the usual TournamentRun."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from time import monotonic

from arena.competition.entries import Upload
from arena.errors import ArenaError
from arena.games import find_game
from arena.records.record import GameRecord
from arena.referee.player import GameSpec, StandIn
from arena.runner.source import BotSource
from arena.seeds import SEED_LIMIT
from arena.server.background import Tasks, log
from arena.server.live_games import LiveGames, Side, player_record
from arena.server.participants import Participants
from arena.server.worker import Worker
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.running import Observer, TournamentRun, next_stage
from arena.tournament.schedule import Job
from arena.tournament.stages import Stage
from arena.tournament.stored import StoredTournament
from arena.units import format_ms

_LANES_A_BOT = 4
"""Many lanes wait for a bot that is busy, and the others must still find games."""
_MAX_LANES = 1000
_RETRY_SECONDS = 10


@dataclass(eq=False)
class _Booking:
    job: Job
    waiting_since: float
    """When its tournament began or went on, before which nobody can have been late."""
    opened: asyncio.Future[asyncio.Task[GameRecord | None]] = field(default_factory=asyncio.Future)


class Tournaments:
    """Runs a competition's tournaments, and starts their games as their bots come free."""

    def __init__(
        self,
        store: Store,
        participants: Participants,
        live_games: LiveGames,
        worker: Worker,
        wake: Callable[[], None],
    ) -> None:
        self.running: dict[int, tuple[Plan, asyncio.Task[None]]] = {}
        self._store = store
        self._participants = participants
        self._live_games = live_games
        self._competition = participants.competition.id
        self._absent_ms = participants.competition.settings.absent_ms
        self._worker = worker
        self._wake = wake
        self._bookings: list[_Booking] = []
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
        for number in await asyncio.to_thread(
            self._store.tournaments.unfinished, self._competition
        ):
            self._begin(await asyncio.to_thread(StoredTournament, self._store, number))

    async def stop(self, number: int) -> None:
        """For good. Its games in play are voided, and its standings are those so far."""
        if number not in self.running:
            raise ArenaError(f"This server is not running a tournament t{number}.")
        _, task = self.running[number]
        task.cancel()
        await asyncio.wait([task])
        self._live_games.call_off(number)
        await asyncio.to_thread(lambda: StoredTournament(self._store, number).finish())

    async def close(self) -> None:
        await self._tasks.close()

    async def play(self, job: Job, waiting_since: float) -> GameRecord:
        while True:
            booking = _Booking(job, waiting_since)
            self._bookings.append(booking)
            self._wake()
            if record := await asyncio.shield(await booking.opened):
                return record

    def dispatch(self) -> set[str]:
        """Starts what can be started. Returns the bots that wait for an opponent who is here."""
        booked: set[str] = set()
        for booking in self._bookings:
            if not booking.opened.done() and self._live_games.starts_left > 0:
                self._try(booking)
            if not booking.opened.done() and all(map(self._is_here, booking.job.bots)):
                booked.update(bot.name for bot in booking.job.bots)
        self._bookings = [each for each in self._bookings if not each.opened.done()]
        return booked

    def _try(self, booking: _Booking) -> None:
        spec, bots = booking.job.spec, booking.job.bots
        absences = [self._absence(bot, booking.waiting_since) for bot in bots]
        if any(absences):
            if all(why or self._is_here(bot) for bot, why in zip(bots, absences, strict=True)):
                stand_ins = [StandIn("absent" if why else None, why) for why in absences]
                booking.opened.set_result(self._live_games.open(spec, stand_ins))
            return
        sides = [side for bot in bots if (side := self._side(bot))]
        if len(sides) == 2 and self._live_games.has_room(spec.game, sides):
            booking.opened.set_result(self._live_games.open(_as_played_by(spec, sides), sides))

    def _side(self, bot: BotSource) -> Side | None:
        if bot.kind == "remote":
            return self._participants.lobby.idle(bot.name)
        return bot if bot.kind == "house" else Upload(bot.name, bot.version or "")

    def _is_here(self, bot: BotSource) -> bool:
        if bot.kind == "remote":
            return bot.name in self._participants.lobby.by_name
        return bot.kind == "house" or self._participants.may_run(bot.name)

    def _absence(self, bot: BotSource, waiting_since: float) -> str | None:
        """Why it forfeits. The wait counts once for an absence, not again for each game."""
        if self._is_here(bot):
            return None
        last_seen = max(
            waiting_since, self._participants.lobby.left_at.get(bot.name, waiting_since)
        )
        if monotonic() - last_seen < self._absent_ms / 1000:
            return None
        return f"It was away for over {format_ms(self._absent_ms)}."

    def _begin(self, stored: StoredTournament) -> None:
        task = self._tasks.start(self._run(stored))
        self.running[stored.id] = stored.plan, task
        task.add_done_callback(lambda _: self.running.pop(stored.id))

    async def _run(self, stored: StoredTournament) -> None:
        executor = _HostedExecutor(self, min(_MAX_LANES, _LANES_A_BOT * len(stored.plan.bots)))
        loop = asyncio.get_running_loop()

        def pair_in_the_worker(_: StoredTournament) -> Stage | None:
            # Pairing a large Swiss on the TournamentRun's thread would hold the GIL for seconds.
            call = self._worker.call(_next_stage, stored.id)
            return asyncio.run_coroutine_threadsafe(call, loop).result()

        while not stored.is_finished:
            try:
                running = await asyncio.to_thread(
                    TournamentRun, stored, Observer(), pair_in_the_worker, executor_commits=True
                )
                await running.run(executor, stored.plan)
            except ArenaError as error:
                log.error("t%d is held up: %s", stored.id, error)
                await asyncio.sleep(_RETRY_SECONDS)


class _HostedExecutor:
    batch_seconds = 0.0

    def __init__(self, tournaments: Tournaments, lanes: int) -> None:
        self._tournaments = tournaments
        self._lanes = lanes
        self._opened_at = monotonic()

    async def lanes(self) -> int:
        return self._lanes

    async def play(self, lane: int, jobs: Sequence[Job]) -> list[GameRecord]:
        return [await self._tournaments.play(job, self._opened_at) for job in jobs]


def _next_stage(store: Store, number: int) -> Stage | None:
    return next_stage(StoredTournament(store, number))


def _as_played_by(spec: GameSpec, sides: Sequence[Side]) -> GameSpec:
    """With the versions that turned up. A voided game has shown its secrets, so none is reused."""
    first, second = map(player_record, sides)
    seed = secrets.randbelow(SEED_LIMIT) if find_game(spec.game).has_secrets else spec.seed
    return replace(spec, players=(first, second), seed=seed)
