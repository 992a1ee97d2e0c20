"""Playing games on this machine, with few processes alive however many bots there are."""

import asyncio
import gc
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self

from arena.execution.local_bot import LocalBot
from arena.games import find_game
from arena.records.record import GameRecord
from arena.referee.clock import FairClock
from arena.referee.player import GameSpec, Player, StandIn
from arena.referee.referee import GameVoided, Referee
from arena.runner.launcher import Launcher
from arena.runner.source import BotSource
from arena.transport.loopback import LoopbackServer

MAX_IDLE_PROCESSES = 8
_ATTEMPTS = 3
_ALLOCATIONS_A_COLLECTION = 20_000
_HANGS_BEFORE_GIVING_UP = 2


class LocalArena:
    def __init__(self, max_idle: int = MAX_IDLE_PROCESSES) -> None:
        self._max_idle = max_idle
        self._idle: list[LocalBot] = []  # the longest idle first
        self._hangs: Counter[BotSource] = Counter()
        self._faults: dict[BotSource, str] = {}

    async def __aenter__(self) -> Self:
        # Collections that visit every loaded module were a fifth of a move's cost, and long stalls.
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
        async with AsyncExitStack() as stack:
            self.clock = stack.enter_context(FairClock())
            self._server = await stack.enter_async_context(LoopbackServer())
            self._launcher = await stack.enter_async_context(Launcher())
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
            referee = Referee(spec, players, self.clock)
            if on_start:
                on_start(referee)
            record = await referee.play()
            for seat, player in enumerate(players):
                if isinstance(player, LocalBot):
                    await player.complete(record, seat)
                    self._note_hang(player, record, seat)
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
        """A process of this bot, for one game. It is kept for the next if it is fit."""
        bot = next(
            (bot for bot in reversed(self._idle) if bot.source == source and bot.is_fit), None
        )
        if bot:
            self._idle.remove(bot)
        else:
            bot = LocalBot(source)
            await bot.launch(self._launcher, self._server)
        try:
            yield bot
        finally:
            self._idle.append(bot)
            await self._retire_surplus()

    async def _players(
        self, seats: Sequence[BotSource | Player], stack: AsyncExitStack
    ) -> list[Player]:
        faults = [self._fault_of(seat) for seat in seats]

        async def player_for(seat: BotSource | Player, fault: str | None) -> Player:
            if not isinstance(seat, BotSource):
                return seat
            if fault:
                return StandIn("crash", fault)
            if any(faults) and seat.is_proven:
                return StandIn()
            return await stack.enter_async_context(self.borrow(seat))

        players = await asyncio.gather(*map(player_for, seats, faults), return_exceptions=True)
        for player in players:
            if isinstance(player, BaseException):
                raise player
        return [player for player in players if not isinstance(player, BaseException)]

    def _fault_of(self, seat: BotSource | Player) -> str | None:
        return seat.fault or self._faults.get(seat) if isinstance(seat, BotSource) else None

    def _note_hang(self, bot: LocalBot, record: GameRecord, seat: int) -> None:
        """A bot that keeps hanging as it loads would cost the start time again in every game."""
        forfeit = record.result.forfeit_of(seat)
        if forfeit and forfeit.reason == "crash" and bot.is_hanging:
            self._hangs[bot.source] += 1
            if self._hangs[bot.source] >= _HANGS_BEFORE_GIVING_UP and forfeit.detail:
                self._faults[bot.source] = forfeit.detail
        else:
            self._hangs.pop(bot.source, None)

    async def _prepare(self, spec: GameSpec) -> None:
        game = find_game(spec.game)
        if game.assets(spec.settings):
            await asyncio.to_thread(game.prepare, spec.settings)

    async def _retire_surplus(self) -> None:
        fit = [bot for bot in self._idle if bot.is_fit]
        kept = fit[max(0, len(fit) - self._max_idle) :]
        surplus, self._idle = [bot for bot in self._idle if bot not in kept], kept
        for bot in surplus:
            await self._launcher.end(bot.process)
            bot.disconnect()
