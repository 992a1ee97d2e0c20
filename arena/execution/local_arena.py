"""Playing games on this machine, with few processes alive however many bots there are."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self

from arena.execution.local_bot import LocalBot
from arena.execution.process_pool import MAX_IDLE_PROCESSES, ProcessPool, give_cores
from arena.games import find_game
from arena.records.record import GameRecord
from arena.referee.clock import FairClock
from arena.referee.player import GameSpec, Player, StandIn
from arena.referee.referee import GameVoided, Referee
from arena.runner.source import BotSource
from arena.runner.tracebacks import BotFailure

_ATTEMPTS = 3
_ALLOCATIONS_A_COLLECTION = 20_000


class LocalArena:
    def __init__(self, max_idle: int = MAX_IDLE_PROCESSES) -> None:
        self._pool = ProcessPool(max_idle)

    async def __aenter__(self) -> Self:
        # Collections that visit every loaded module were a fifth of a move's cost, and long stalls.
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
        async with AsyncExitStack() as stack:
            self.clock = stack.enter_context(FairClock())
            await stack.enter_async_context(self._pool)
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    async def play(
        self,
        spec: GameSpec,
        seats: Sequence[BotSource | Player],
        on_start: Callable[[Referee], None] | None = None,
    ) -> GameRecord:
        """Play one game, launching the seats that are sources. Raises GameVoided on our faults."""
        await self._prepare(spec)
        async with AsyncExitStack() as stack:
            players = await self._players(seats, stack)
            local = [player for player in players if isinstance(player, LocalBot)]
            referee = Referee(
                spec, players, self.clock, loads_in_turn=await give_cores(local, stack)
            )
            if on_start:
                on_start(referee)
            record = await referee.play()
            for bot in local:
                await bot.complete(record, players.index(bot))
            return record

    async def play_until_it_counts(
        self,
        spec: GameSpec,
        seats: Sequence[BotSource],
        on_start: Callable[[Referee], None] | None = None,
    ) -> GameRecord:
        for _ in range(_ATTEMPTS - 1):
            try:
                return await self.play(spec, seats, on_start)
            except GameVoided:
                continue
        return await self.play(spec, seats, on_start)

    @asynccontextmanager
    async def borrow(self, source: BotSource) -> AsyncIterator[LocalBot]:
        """A process of this bot, for one game that is refereed elsewhere."""
        async with AsyncExitStack() as stack:
            bot = await stack.enter_async_context(self._pool.borrow(source))
            await give_cores([bot], stack)
            yield bot

    async def _players(
        self, seats: Sequence[BotSource | Player], stack: AsyncExitStack
    ) -> list[Player]:
        is_forfeited = any(isinstance(seat, BotSource) and seat.fault for seat in seats)

        async def player_for(seat: BotSource | Player) -> Player:
            if not isinstance(seat, BotSource):
                return seat
            if seat.fault:
                return StandIn("crash", seat.fault)
            if is_forfeited and seat.is_proven:
                return StandIn()
            try:
                return await stack.enter_async_context(self._pool.borrow(seat))
            except BotFailure as failure:
                return StandIn("crash", str(failure))

        players = await asyncio.gather(*map(player_for, seats), return_exceptions=True)
        for player in players:
            if isinstance(player, BaseException):
                raise player
        return [player for player in players if not isinstance(player, BaseException)]

    async def _prepare(self, spec: GameSpec) -> None:
        game = find_game(spec.game)
        if game.assets(spec.settings):
            await asyncio.to_thread(game.prepare, spec.settings)
