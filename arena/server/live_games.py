"""The games in play. Each is refereed, committed, and only then reported to its players."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

from arena.common.errors import ArenaError, StoreError
from arena.common.seeds import SEED_LIMIT
from arena.competition.people.teams import team_of
from arena.execution.executor import Executor
from arena.execution.job import GameJob
from arena.execution.limiter import Places
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.referee.feed import GameFeed, Snapshot
from arena.referee.player import GameSpec, Player
from arena.referee.referee import GameVoided, Referee
from arena.server.background import Tasks, log
from arena.server.house import house_forfeits
from arena.server.packages import Packages
from arena.server.participants import Participants
from arena.server.sessions.session import RemotePlayer
from arena.server.shared import Shared
from arena.storage.rows import HostedGame
from arena.storage.writer import BatchWriter

_STARTS_AT_ONCE = 8
_RETRY_SECONDS = 2
_SAVE_SECONDS = 5


@dataclass(eq=False)
class LiveGame:
    """A game from when its players are engaged until it is committed or voided."""

    spec: GameSpec
    rated: bool
    remote_players: list[RemotePlayer]
    feed: GameFeed | Snapshot | None = None
    """What spectators may know of it, once it has begun."""
    is_called_off: bool = False
    task: asyncio.Task[GameRecord | None] | None = None
    referee: Referee | None = None
    """If it is played on this machine."""
    on_cluster: asyncio.Task[GameRecord] | None = None

    def call_off(self) -> None:
        """Void it. One that is over already still counts."""
        self.is_called_off = True
        if self.referee:
            self.referee.abort()
        if self.on_cluster:
            self.on_cluster.cancel()


class GameListener(Protocol):
    """Hears what happens in every game. No method may block or raise."""

    def on_begin(self, game: LiveGame) -> None: ...

    def on_move(self, game: LiveGame) -> None: ...

    def on_end(self, game: LiveGame, counts: bool) -> None: ...


class LiveGames:
    """Starts the games of a competition as far as there is room, and commits them."""

    def __init__(self, shared: Shared, participants: Participants, packages: Packages) -> None:
        store = shared.store
        self.by_id: dict[int, LiveGame] = {}
        """The games that have begun."""
        self.playing: Counter[str] = Counter()
        self.outcomes: Counter[str] = Counter()
        self.forfeits: Counter[str] = Counter()
        """By their reason. These two count from the server's start."""
        self.starts_left = _STARTS_AT_ONCE
        """In this turn of the loop: hundreds at once would hold up the games in play."""
        self.store_fault: StoreError | None = None
        """Why a game could not be stored, until one has been again."""
        self.listener: GameListener | None = None
        self._competition = participants.competition
        self._lobby = participants.lobby
        self._packages = packages
        self._shared = shared
        self._ids = BatchWriter[None, range](lambda wanted: store.games.reserve_ids(len(wanted)))
        self._writer = BatchWriter(store.games.add_hosted)
        self._tasks = Tasks()
        self._engaged: dict[LiveGame, None] = {}

    def allow_more_starts(self) -> int:
        self.starts_left = _STARTS_AT_ONCE
        return self.starts_left

    def has_room(self, bots: Sequence[BotSource]) -> bool:
        executor = self._executor_for(bots)
        places = executor.places_for(bots) if bots else {}
        return self.starts_left > 0 and executor.limiter.has_room(places)

    def new_game(self, bots: Sequence[BotSource], game: str, settings: dict[str, Any]) -> GameJob:
        """Describe a new game. Its id is assigned when it starts."""
        seed, start_ms = secrets.randbelow(SEED_LIMIT), self._competition.settings.start_ms
        return GameJob.of(bots, game, settings, seed=seed, start_ms=start_ms)

    def start(
        self, job: GameJob, *, rated: bool = False, stand_ins: Mapping[int, Player] | None = None
    ) -> asyncio.Task[GameRecord | None]:
        """Engages the connections at once. The task gives None for a voided game."""
        remote = {
            seat: RemotePlayer(self._lobby.session_of(bot), seat, job.spec.tournament is None)
            for seat, bot in enumerate(job.bots)
            if bot.is_connected and not stand_ins
        }
        game = LiveGame(job.spec, rated, list(remote.values()))
        executor = self._executor_for(job.bots)
        executor.limiter.take(places := {} if stand_ins else executor.places_for(job.bots))
        self._engaged[game] = None
        self.starts_left -= 1
        self.playing.update(bot.name for bot in job.bots)
        game.task = self._tasks.start(self._host(game, job, stand_ins or remote, places))
        return game.task

    def players_named(self, name: str) -> list[RemotePlayer]:
        games = self.by_id.values() if self.playing[name] else ()
        return [player for game in games for player in game.remote_players if player.name == name]

    def call_off(self, tournament: int | None = None) -> None:
        """Void a tournament's games, or all."""
        for game in self._engaged:
            if tournament in (None, game.spec.tournament):
                game.call_off()

    async def let_finish(self, tournament: int) -> None:
        games = (game for game in self._engaged if game.spec.tournament == tournament)
        if tasks := [game.task for game in games if game.task]:
            await asyncio.wait(tasks)

    def forfeit_all(self, team: str, why: str) -> None:
        """Have a team lose the games that it is in. Those out of our reach are voided."""
        for game in self._engaged:
            for seat, player in enumerate(game.spec.players):
                if team_of(player.name) == team and game.referee:
                    game.referee.seats[seat].forfeit("absent", why)
                elif team_of(player.name) == team:
                    game.call_off()

    async def close(self) -> None:
        self.call_off()
        await self._tasks.close(_SAVE_SECONDS)

    async def _host(
        self, game: LiveGame, job: GameJob, present: Mapping[int, Player], places: Places
    ) -> GameRecord | None:
        counts = None
        try:
            record = await self._play(game, job, present)
            await self._commit(record, game.rated)
            counts, self.store_fault = True, None
            forfeits = [each.reason for each in map(record.result.forfeit_of, (0, 1)) if each]
            self.forfeits.update(forfeits)
            self.outcomes["forfeited" if forfeits else "completed"] += 1
            return record
        except Exception as error:
            counts = False
            self.outcomes["voided"] += 1
            if isinstance(error, StoreError):
                self.store_fault = error
            if not (isinstance(error, GameVoided) and (game.referee or game.is_called_off)):
                details = None if isinstance(error, ArenaError) else error
                log.error("A game counts against nobody: %s", error, exc_info=details)
                await asyncio.sleep(_RETRY_SECONDS)  # the next try may well fail alike
            return None
        finally:
            self._executor_for(job.bots).limiter.give_back(places)
            self._clear(game, counts)

    async def _play(
        self, game: LiveGame, job: GameJob, present: Mapping[int, Player]
    ) -> GameRecord:
        if not game.spec.id:
            ids, place = await self._ids.write(None)
            game.spec = replace(game.spec, id=ids[place])
        job = replace(job, spec=game.spec)
        job = job if len(present) == len(job.bots) else await self._packages.unpack(job)
        if present or not self._shared.cluster:
            return await self._shared.local.play(job, present, partial(self._begin, game))
        if not game.is_called_off:
            playing = self._shared.cluster.play(job, partial(self._show, game))
            game.on_cluster = asyncio.create_task(playing)
            await asyncio.wait([game.on_cluster])
            if not game.on_cluster.cancelled():
                return game.on_cluster.result()
        raise GameVoided("It was called off.")

    def _executor_for(self, bots: Sequence[BotSource]) -> Executor:
        """A connection ends at this machine, so its opponent plays here."""
        is_here = any(bot.is_connected for bot in bots)
        return self._shared.local if is_here else self._shared.executor

    async def _commit(self, record: GameRecord, rated: bool) -> None:
        failures = house_forfeits(record)
        for name, cause in failures.items():
            log.error("The house bot %s forfeited game %d: %s", name, record.id, cause)
        # That is the server's fault, and must not lift the winner above a fixed rating.
        ladder = self._competition.ladder if rated and not failures else None
        await self._writer.write(HostedGame(record, self._competition.id, ladder))

    def _begin(self, game: LiveGame, referee: Referee) -> None:
        game.referee = referee
        if game.is_called_off or not all(player.session for player in game.remote_players):
            raise GameVoided("A player left before it was told of the game.")
        for player in game.remote_players:
            player.referee = referee
        if self.listener:
            referee.on_move = partial(self.listener.on_move, game)
        self._show(game, self._shared.local.feeds[game.spec.id])

    def _show(self, game: LiveGame, feed: GameFeed | Snapshot) -> None:
        is_new, game.feed = game.feed is None, feed
        self.by_id[game.spec.id] = game
        if self.listener:
            (self.listener.on_begin if is_new else self.listener.on_move)(game)

    def _clear(self, game: LiveGame, counts: bool | None) -> None:
        """`counts` is whether it is in the store, or None if nobody knows."""
        del self._engaged[game]
        if game.referee:
            game.referee.seats.clear()  # without the cycles, no garbage collection is needed
        if self.by_id.pop(game.spec.id, None) and self.listener:
            self.listener.on_end(game, bool(counts))
        self.playing.subtract(player.name for player in game.spec.players)
        for player in game.remote_players:
            player.finish(counts)
        game.task = game.referee = game.on_cluster = None
        self._shared.wake()
