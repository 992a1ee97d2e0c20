"""The games in play. Each is refereed, committed, and only then reported to its players."""

import asyncio
import secrets
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

from arena.common.errors import ArenaError, StoreError
from arena.common.seeds import SEED_LIMIT
from arena.competition.people.change import Change
from arena.competition.people.teams import team_of
from arena.execution.executor import Watcher
from arena.execution.job import GameJob
from arena.execution.slots import GAMES, Slots, slots_for
from arena.games import find_game
from arena.games.levels import house_opponents
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.referee.feed import FrozenFeed, GameFeed
from arena.referee.player import GameSpec
from arena.referee.referee import GameVoided, Referee
from arena.server.background import Tasks, log
from arena.server.packages import Packages
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.server.sessions.session import RemotePlayer
from arena.storage.rows import HostedGame
from arena.storage.writer import BatchWriter

_SAVE_SECONDS = 5
_GAMES_PER_SPARE_ID = 20


@dataclass(eq=False)
class LiveGame(Watcher):
    """A game from when its players are engaged until it is committed or voided."""

    spec: GameSpec
    rated: bool
    remote_players: list[RemotePlayer]
    host: "LiveGames"
    feed: GameFeed | FrozenFeed | None = None
    """What spectators may know of it, once it has begun."""
    referee: Referee | None = None
    """If it is played on this machine."""
    playing: asyncio.Task[GameRecord] | None = None
    """Until it is over. From then on it counts, if it can be committed."""

    def call_off(self) -> None:
        """Void it, unless it is over."""
        if self.playing:
            self.playing.cancel()

    def on_referee(self, referee: Referee) -> None:
        self.referee = referee
        if not all(player.session for player in self.remote_players):
            raise GameVoided("A player left before it was told of the game.")
        for player in self.remote_players:
            player.referee = referee

    def on_news(self, feed: GameFeed | FrozenFeed) -> None:
        is_new, self.feed = self.feed is None, feed
        self.host.by_id[self.spec.id] = self
        if listener := self.host.listener:
            (listener.on_begin if is_new else listener.on_move)(self)


class GameListener(Protocol):
    """Hears what happens in every game. No method may block or raise."""

    def on_begin(self, game: LiveGame) -> None: ...

    def on_move(self, game: LiveGame) -> None: ...

    def on_end(self, game: LiveGame, counts: bool) -> None: ...


class LiveGames:
    """Seats a competition's connections in the games that the queue starts, and commits those."""

    def __init__(
        self, resources: ServerResources, participants: Participants, packages: Packages
    ) -> None:
        store = resources.store
        self.by_id: dict[int, LiveGame] = {}
        """The games that have begun."""
        self.playing: Counter[str] = Counter()
        self.outcomes: Counter[str] = Counter()
        self.forfeits: Counter[str] = Counter()
        """By their reason. These two count from the server's start."""
        self.store_fault: StoreError | None = None
        """Why a game could not be stored, until one has been again."""
        self.listener: GameListener | None = None
        self._competition = participants.competition
        self._lobby = participants.lobby
        self._packages = packages
        self._resources = resources
        self._ids: deque[int] = deque()
        self._reserving = asyncio.Lock()
        self._writer = BatchWriter(store.games.add_hosted)
        self._tasks = Tasks(logs_failures=False)
        self._engaged: dict[LiveGame, None] = {}
        participants.teams.listeners.append(self._follow_renames)

    def slots_for(self, bots: Sequence[BotSource]) -> Slots:
        resources = self._resources
        if not any(bot.is_connected for bot in bots):
            return resources.queue.executor.slots_for(bots) if bots else {}
        # A connection ends at this machine, so its opponent plays here.
        pool = "games on the server" if resources.cluster else GAMES
        return slots_for(bots, pool, resources.local.concurrency, resources.settings.house_games)

    def new_game(self, bots: Sequence[BotSource], game: str, settings: dict[str, Any]) -> GameJob:
        """Describe a new game. Its id is assigned when it starts."""
        seed, start_ms = secrets.randbelow(SEED_LIMIT), self._competition.settings.start_ms
        return GameJob.of(bots, game, settings, seed=seed, start_ms=start_ms)

    def start(self, job: GameJob, *, rated: bool = False) -> asyncio.Task[GameRecord]:
        """Engage a game's connections at once, and play it. Cancelling the task calls it off."""
        remote = {
            seat: RemotePlayer(self._lobby.session_of(bot), seat, job.spec.tournament is None)
            for seat, bot in enumerate(job.bots)
            if bot.is_connected and seat not in job.present
        }
        game = LiveGame(job.spec, rated, list(remote.values()), self)
        self._engaged[game] = None
        self.playing.update(bot.name for bot in job.bots)
        job = replace(job, present={**job.present, **remote})
        game.playing = self._tasks.start(self._play(game, job))
        game.playing.add_done_callback(partial(self._clear, game))
        return game.playing

    def players_named(self, name: str) -> list[RemotePlayer]:
        games = self.by_id.values() if self.playing[name] else ()
        return [player for game in games for player in game.remote_players if player.name == name]

    def forfeit_all(self, team: str, why: str) -> None:
        """Have a team lose the games that it is in. Those out of our reach are voided."""
        for game in self._engaged:
            for seat, player in enumerate(game.spec.players):
                if team_of(player.name) == team and game.referee:
                    game.referee.seats[seat].forfeit("absent", why)
                elif team_of(player.name) == team:
                    game.call_off()

    async def close(self) -> None:
        """Void the games in play, and give those that are over a moment to be committed."""
        for game in self._engaged:
            game.call_off()
        await self._tasks.close(_SAVE_SECONDS)

    def _follow_renames(self, change: Change) -> None:
        """Void the rated games that would be counted for a name that a team no longer has."""
        for game in self._engaged if change.renamed else ():
            if game.rated and any(each.name in change.renamed for each in game.spec.players):
                game.call_off()

    async def _play(self, game: LiveGame, job: GameJob) -> GameRecord:
        try:
            if not game.spec.id:
                game.spec = replace(game.spec, id=await self._new_id())
            job = replace(job, spec=game.spec)
            job = job if len(job.present) == len(job.bots) else await self._packages.unpack(job)
            executor = self._resources.local if job.present else self._resources.queue.executor
            [record] = await executor.run([job], game)
            game.playing = None
            await self._commit(record, game.rated)
        except StoreError as error:
            self.store_fault = error
            log.error("A game counts against nobody: %s", error)
            raise
        except ArenaError:
            raise
        except Exception as error:
            log.exception("A game counts against nobody.")
            raise GameVoided("The server has a bug. Its output says more.") from error
        self.store_fault = None
        forfeits = [each.reason for each in record.result.forfeits]
        self.forfeits.update(forfeits)
        self.outcomes["forfeited" if forfeits else "completed"] += 1
        return record

    async def _new_id(self) -> int:
        """Return a game's id. A busy server takes some ahead, or its commits wait behind these."""
        async with self._reserving:
            if not self._ids:
                wanted = sum(not game.spec.id for game in self._engaged)
                spare = len(self._engaged) // _GAMES_PER_SPARE_ID
                reserve = self._resources.store.games.reserve_ids
                self._ids += await asyncio.to_thread(reserve, wanted + spare)
            return self._ids.popleft()

    async def _commit(self, record: GameRecord, rated: bool) -> None:
        failures = house_forfeits(record)
        for name, cause in failures.items():
            log.error("The house bot %s forfeited game %d: %s", name, record.id, cause)
        # That is the server's fault, and must not lift the winner above a fixed rating.
        ladder = self._competition.ladder if rated and not failures else None
        batch = self._writer.join([HostedGame(record, self._competition.id, ladder)])
        until_closed = self._tasks.start(batch.written())
        try:
            await batch.written()
        except asyncio.CancelledError:  # it is over, so that comes too late
            await until_closed

    def _clear(self, game: LiveGame, task: asyncio.Task[GameRecord]) -> None:
        counts = not task.cancelled() and not task.exception()
        is_unknown = task.cancelled() and not game.playing  # the server stopped during its commit
        self.outcomes["voided"] += not counts
        del self._engaged[game]
        if not self._engaged:
            self._ids.clear()  # a game of tomorrow must not be listed among today's
        if game.referee:
            game.referee.seats.clear()  # without the cycles, no garbage collection is needed
            game.referee.on_move = None
        if self.by_id.pop(game.spec.id, None) and self.listener:
            self.listener.on_end(game, counts)
        self.playing.subtract(player.name for player in game.spec.players)
        for player in game.remote_players:
            player.finish(None if is_unknown else counts)
        game.playing = game.referee = None
        self._resources.queue.wake()


def house_forfeits(record: GameRecord) -> dict[str, str]:
    """Return the house bots that forfeited a game, and why."""
    house_bots = house_opponents(find_game(record.game))
    return {
        name: (forfeit.detail or forfeit.reason).partition("\n")[0]
        for forfeit in record.result.forfeits
        if (name := record.players[forfeit.seat].name) in house_bots
    }
