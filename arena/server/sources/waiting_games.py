"""The executor of hosted tournaments, whose games must wait for their players to be free."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Any

from arena.common.errors import ArenaError
from arena.common.seeds import SEED_LIMIT
from arena.common.units import format_ms
from arena.execution.executor import Executor
from arena.execution.job import GameJob, Job, Result
from arena.games import find_game
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.referee.player import StandIn
from arena.server.live_games import LiveGames
from arena.server.participants import Participants

MOST_ATTEMPTS = 10
_MOST_WAITING = 1000
"""Of one tournament. Many wait for a bot that is busy, and the others must still find games."""

_Playing = asyncio.Task[GameRecord | None]


class KeepsFailing(ArenaError):
    """A game has been voided time after time."""


@dataclass
class _Queue:
    """One tournament's waiting games."""

    games: dict[asyncio.Future[_Playing], GameJob] = field(default_factory=dict)
    since: float | None = None
    """From when an absence counts. After a restart, none does until some entrant is back."""
    connecting: frozenset[str] = frozenset()
    """Its entrants that play over a connection."""
    banned: set[str] = field(default_factory=set)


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
        self._waiting_since: dict[asyncio.Future[_Playing], float] = {}
        self._queues: dict[int | None, _Queue] = defaultdict(_Queue)

    async def capacity(self, bots: int) -> int:
        return min(_MOST_WAITING, 4 * bots)

    async def run_batch(self, jobs: Sequence[Job[Result]]) -> list[Result]:
        """A game takes its places in the server's limiter only when it starts."""
        return await self.attempt(jobs)

    async def attempt(self, jobs: Sequence[Job[Any]]) -> list[Any]:
        return [await self._play(job) for job in jobs if isinstance(job, GameJob)]

    def expect(self, tournament: int, bots: Iterable[BotSource], *, from_now: bool) -> None:
        """Start the wait for its absent entrants: now, or once the first of them has connected."""
        queue = self._queues[tournament]
        queue.connecting = frozenset(bot.name for bot in bots if bot.is_connected)
        queue.since = monotonic() if from_now else None
        self._wake()

    def ban(self, tournament: int, names: Iterable[str]) -> None:
        """These forfeit whatever games they are still given."""
        self._queues[tournament].banned.update(names)
        self._wake()

    def forget(self, tournament: int) -> None:
        self._queues.pop(tournament, None)

    def awaited(self, tournament: int) -> list[str]:
        """The entrants that its games wait for, because they are not connected."""
        queue = self._queues.get(tournament) or _Queue()
        bots = (bot for job in queue.games.values() for bot in job.bots if bot.is_connected)
        away = {bot.name for bot in bots if not self._participants.is_here(bot)}
        return sorted(away - queue.banned)

    def waits(self) -> list[float]:
        """How many seconds each game has waited that is next in line."""
        now = monotonic()
        return [now - since for since in self._waiting_since.values()]

    def dispatch(self, tournaments: Iterable[int], most: int = _MOST_WAITING) -> set[str]:
        """Start what can be started. Returns the bots that wait for an opponent who is here."""
        booked: set[str] = set()
        for queue in map(self._queues.__getitem__, tournaments):
            if queue.since is None and queue.connecting & self._participants.lobby.by_name.keys():
                queue.since = monotonic()
            for started, job in queue.games.items():
                may_start = not started.done() and min(most, self.live_games.starts_left) > 0
                if may_start and (game := self._try(job, queue)):
                    started.set_result(game)
                    most -= 1
                if not started.done() and all(map(self._participants.is_here, job.bots)):
                    booked.update(bot.name for bot in job.bots)
        return booked

    async def _play(self, job: GameJob) -> GameRecord:
        waiting, attempts = self._queues[job.spec.tournament].games, 0
        while attempts < MOST_ATTEMPTS:
            started: asyncio.Future[_Playing] = asyncio.Future()
            waiting[started], self._waiting_since[started] = job, monotonic()
            started.add_done_callback(waiting.pop)
            started.add_done_callback(self._waiting_since.pop)
            self._wake()
            if record := await asyncio.shield(await started):
                return record
            attempts += not self.live_games.store_fault  # that is shown, and may pass
        raise KeepsFailing(f"Game {job.spec.id} was voided {MOST_ATTEMPTS} times.")

    def _try(self, job: GameJob, queue: _Queue) -> _Playing | None:
        everyone = self._participants
        banned = [bot for bot in job.bots if bot.name in queue.banned]
        away = [bot for bot in job.bots if not everyone.is_here(bot)]
        if not banned and not all(self._is_absent(bot, queue) for bot in away):
            return None
        # An entrant that has lost its connection for good may have an upload to take over.
        if missing := banned or [bot for bot in away if not everyone.upload(bot.name)]:
            why = f"It was away for over {format_ms(self._absent_ms)}."
            absent = StandIn("absent", "The organiser banned it." if banned else why)
            seats = {n: absent if bot in missing else StandIn() for n, bot in enumerate(job.bots)}
            return self.live_games.start(job, stand_ins=seats)
        found = (everyone.upload(b.name) if b in away else everyone.free(b) for b in job.bots)
        bots = list(filter(None, found))
        if len(bots) == len(job.bots) and self.live_games.has_room(bots):
            return self.live_games.start(_as_played_by(job, bots))
        return None

    def _is_absent(self, bot: BotSource, queue: _Queue) -> bool:
        """Whether the wait for it is over. That counts once for an absence, not for each game."""
        if queue.since is None:
            return False
        last_seen = max(queue.since, self._participants.lobby.left_at.get(bot.name, queue.since))
        return monotonic() - last_seen >= self._absent_ms / 1000


def _as_played_by(job: GameJob, bots: Sequence[BotSource]) -> GameJob:
    """With the versions that turned up. A voided game has shown its secrets, so none is reused."""
    spec = job.spec
    seed = secrets.randbelow(SEED_LIMIT) if find_game(spec.game).has_secrets else spec.seed
    players = GameJob.of(bots, spec.game, spec.settings).spec.players
    return GameJob(replace(spec, players=players, seed=seed), tuple(bots))
