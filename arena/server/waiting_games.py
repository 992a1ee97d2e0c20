"""The executor of hosted tournaments, whose games must wait for their players to be free."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic
from typing import Any

from arena.execution.executor import Executor
from arena.execution.job import GameJob, Job, Result
from arena.games import find_game
from arena.records.record import GameRecord
from arena.referee.player import StandIn
from arena.runner.source import BotSource
from arena.seeds import SEED_LIMIT
from arena.server.live_games import LiveGames
from arena.server.participants import Participants
from arena.units import format_ms

_MOST_WAITING = 1000
"""Of one tournament. Many wait for a bot that is busy, and the others must still find games."""

_Playing = asyncio.Task[GameRecord | None]


class WaitingGames(Executor):
    """Holds each game until the scheduler can start it, and plays it again if it is voided."""

    commits = True

    def __init__(
        self, participants: Participants, live_games: LiveGames, wake: Callable[[], None]
    ) -> None:
        super().__init__(_MOST_WAITING)
        self.live_games = live_games
        self._participants = participants
        self._absent_ms = participants.competition.settings.absent_ms
        self._wake = wake
        self._waiting: dict[asyncio.Future[_Playing], GameJob] = {}
        self._first_asked: dict[int | None, float] = {}
        """By tournament: when it began or went on, before which nobody can have been late."""

    async def capacity(self, bots: int) -> int:
        return min(_MOST_WAITING, 4 * bots)

    async def run_batch(self, jobs: Sequence[Job[Result]]) -> list[Result]:
        """A game takes its places in the server's limiter only when it starts."""
        return await self.attempt(jobs)

    async def attempt(self, jobs: Sequence[Job[Any]]) -> list[Any]:
        return [await self._play(job) for job in jobs if isinstance(job, GameJob)]

    def dispatch(self) -> set[str]:
        """Start what can be started. Returns the bots that wait for an opponent who is here."""
        booked: set[str] = set()
        for started, job in self._waiting.items():
            if not started.done() and self.live_games.starts_left > 0 and (game := self._try(job)):
                started.set_result(game)
            if not started.done() and all(map(self._participants.is_here, job.bots)):
                booked.update(bot.name for bot in job.bots)
        return booked

    async def _play(self, job: GameJob) -> GameRecord:
        self._first_asked.setdefault(job.spec.tournament, monotonic())
        while True:
            started: asyncio.Future[_Playing] = asyncio.Future()
            self._waiting[started] = job
            started.add_done_callback(self._waiting.pop)
            self._wake()
            if record := await asyncio.shield(await started):
                return record

    def _try(self, job: GameJob) -> _Playing | None:
        missing = [bot for bot in job.bots if not self._participants.is_here(bot)]
        if missing:
            if not all(self._is_absent(bot, job.spec.tournament) for bot in missing):
                return None
            absent = StandIn("absent", f"It was away for over {format_ms(self._absent_ms)}.")
            seats = {n: absent if bot in missing else StandIn() for n, bot in enumerate(job.bots)}
            return self.live_games.start(job, stand_ins=seats)
        idle = self._participants.lobby.idle
        bots = [found for bot in job.bots if (found := idle(bot.name) if bot.is_connected else bot)]
        if len(bots) == len(job.bots) and self.live_games.has_room(bots):
            return self.live_games.start(_as_played_by(job, bots))
        return None

    def _is_absent(self, bot: BotSource, tournament: int | None) -> bool:
        """Whether it forfeits. The wait counts once for an absence, not again for each game."""
        since = self._first_asked[tournament]
        last_seen = max(since, self._participants.lobby.left_at.get(bot.name, since))
        return monotonic() - last_seen >= self._absent_ms / 1000


def _as_played_by(job: GameJob, bots: Sequence[BotSource]) -> GameJob:
    """With the versions that turned up. A voided game has shown its secrets, so none is reused."""
    spec = job.spec
    seed = secrets.randbelow(SEED_LIMIT) if find_game(spec.game).has_secrets else spec.seed
    players = GameJob.of(bots, spec.game, spec.settings).spec.players
    return GameJob(replace(spec, players=players, seed=seed), tuple(bots))
