"""The games in play. Each is refereed, committed, and only then reported to its players."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from arena.competition.entries import Upload
from arena.competition.settings import Competition
from arena.errors import ArenaError, StoreError
from arena.games import house_bot_in
from arena.records.record import GameRecord, PlayerRecord
from arena.referee.player import GameSpec, StandIn
from arena.referee.referee import GameVoided, Referee
from arena.runner.source import BotSource
from arena.seeds import SEED_LIMIT
from arena.server import limits
from arena.server.background import Tasks, log
from arena.server.house import house_forfeits
from arena.server.processes import Processes
from arena.server.sessions import ClientSession, RemotePlayer
from arena.storage.rows import HostedGame
from arena.storage.store import Store
from arena.storage.writer import BatchWriter

Side = ClientSession | BotSource | Upload
"""Who takes a seat: a connection, a house bot or an uploaded bot."""

_STARTS_AT_ONCE = 8
_RETRY_SECONDS = 2
_SAVE_SECONDS = 5


@dataclass(eq=False)
class LiveGame:
    spec: GameSpec
    rated: bool
    seats: list[RemotePlayer | BotSource | Upload | StandIn]
    needs: dict[str, int] = field(default_factory=dict)
    referee: Referee | None = None
    is_called_off: bool = False
    counts: bool | None = None
    """Once it is over: whether it is in the store."""

    @property
    def remote_players(self) -> list[RemotePlayer]:
        return [seat for seat in self.seats if isinstance(seat, RemotePlayer)]


class LiveGames:
    """Starts the games of a competition as far as there is room, and commits them."""

    def __init__(
        self,
        store: Store,
        competition: Competition,
        concurrency: int,
        processes: Processes,
        on_change: Callable[[], None],
    ) -> None:
        self.tables: dict[int, LiveGame] = {}
        """By game, from when the referee begins."""
        self.playing: Counter[str] = Counter()
        self.starts_left = _STARTS_AT_ONCE
        """In this turn of the loop: hundreds at once would hold up the games in play."""
        self.store_fault: StoreError | None = None
        """Why a game could not be stored, until one has been again."""
        self._competition = competition
        self._concurrency = concurrency
        self._processes = processes
        self._ids = BatchWriter[None, range](lambda wanted: store.games.reserve_ids(len(wanted)))
        self._writer = BatchWriter(store.games.add_hosted)
        self._on_change = on_change
        self._in_use: Counter[str] = Counter()
        self._tasks = Tasks()
        self._arranged: set[LiveGame] = set()

    def allow_more_starts(self) -> None:
        self.starts_left = _STARTS_AT_ONCE

    def has_room(self, game: str, sides: Sequence[Side]) -> bool:
        needs = self._needs(game, sides)
        return self.starts_left > 0 and all(self._in_use[pool] < needs[pool] for pool in needs)

    def new_game(self, sides: Sequence[Side], game: str, settings: dict[str, Any]) -> GameSpec:
        """Describe a new game. Its id is assigned when it starts."""
        first, second = map(player_record, sides)
        seed = secrets.randbelow(SEED_LIMIT)
        start_ms = self._competition.settings.start_ms
        return GameSpec(0, game, settings, seed, (first, second), start_ms=start_ms)

    def open(
        self, spec: GameSpec, sides: Sequence[Side | StandIn], *, rated: bool = False
    ) -> asyncio.Task[GameRecord | None]:
        """Engages the connections at once. The task gives None for a voided game."""
        seats = [
            RemotePlayer(side, number, spec.tournament is None)
            if isinstance(side, ClientSession)
            else side
            for number, side in enumerate(sides)
        ]
        table = LiveGame(spec, rated, seats, self._needs(spec.game, sides))
        self._arranged.add(table)
        self.starts_left -= 1
        self._in_use.update(table.needs.keys())
        self.playing.update(player.name for player in spec.players)
        return self._tasks.start(self._host(table))

    def players_named(self, name: str) -> list[RemotePlayer]:
        tables = self.tables.values() if self.playing[name] else ()
        return [player for each in tables for player in each.remote_players if player.name == name]

    def call_off(self, tournament: int | None = None) -> None:
        """Void a tournament's games, or all. One that is over already still counts."""
        for table in self._arranged:
            if tournament in (None, table.spec.tournament):
                table.is_called_off = True
                if table.referee:
                    table.referee.abort()

    async def close(self) -> None:
        self.call_off()
        await self._tasks.close(_SAVE_SECONDS)

    def _needs(self, game: str, sides: Sequence[Side | StandIn]) -> dict[str, int]:
        """The pools of processes that a game takes a place in, and their sizes."""
        # People are slow, so they have pools of their own.
        has_person = any(isinstance(side, ClientSession) and side.is_person for side in sides)
        needs = {}
        # Two house bots wait for nobody, so their game keeps a core as busy as an upload may.
        is_all_house = len(sides) == 2 and all(isinstance(side, BotSource) for side in sides)
        if is_all_house or any(isinstance(side, Upload) for side in sides):
            needs["cores"] = self._concurrency
        for side in sides:
            if isinstance(side, BotSource):
                pool = f"{side.target} for {'people' if has_person else 'bots'}"
                is_heavy = (bot := house_bot_in(side.target)) and bot.is_heavy
                needs[pool] = self._concurrency if is_heavy else limits.GAMES_PER_HOUSE_BOT
        return needs

    async def _host(self, table: LiveGame) -> GameRecord | None:
        try:
            record = await self._play(table)
            failures = house_forfeits(record)
            for name, cause in failures.items():
                log.error("The house bot %s forfeited game %d: %s", name, record.id, cause)
            # That is the server's fault, and must not lift the winner above a fixed rating.
            ladder = self._competition.ladder if table.rated and not failures else None
            await self._writer.write(HostedGame(record, self._competition.id, ladder))
            table.counts, self.store_fault = True, None
            return record
        except Exception as error:
            table.counts = False
            if isinstance(error, StoreError):
                self.store_fault = error
            if not (isinstance(error, GameVoided) and table.referee):
                details = None if isinstance(error, ArenaError) else error
                log.error("A game counts against nobody: %s", error, exc_info=details)
                await asyncio.sleep(_RETRY_SECONDS)  # the next try may well fail alike
            return None
        finally:
            self._clear(table)

    async def _play(self, table: LiveGame) -> GameRecord:
        if not table.spec.id:
            ids, place = await self._ids.write(None)
            table.spec = replace(table.spec, id=ids[place])
        return await self._processes.play(table.spec, table.seats, lambda r: self._begin(table, r))

    def _begin(self, table: LiveGame, referee: Referee) -> None:
        table.referee = referee
        if table.is_called_off or not all(player.session for player in table.remote_players):
            raise GameVoided("A player left before it was told of the game.")
        for player in table.remote_players:
            player.referee = referee
        self.tables[table.spec.id] = table

    def _clear(self, table: LiveGame) -> None:
        self._arranged.remove(table)
        self.tables.pop(table.spec.id, None)
        self._in_use.subtract(table.needs.keys())
        self.playing.subtract(player.name for player in table.spec.players)
        for player in table.remote_players:
            player.finish(table.counts)
        if table.referee:
            table.referee.seats.clear()  # without the cycle, no garbage collection is needed
        self._on_change()


def player_record(side: Side) -> PlayerRecord:
    if isinstance(side, ClientSession) and side.is_person:
        return PlayerRecord(name=side.name or "", move_ms=None)
    return PlayerRecord(name=side.name or "", version=side.version)
