"""The processes of the bots that play on this machine. A few idle ones are kept for later games."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from arena.common.errors import ArenaFault
from arena.execution.local_bot import LocalBot
from arena.games import house_bot_in
from arena.packages.source import BotSource
from arena.runner.launcher import Launcher
from arena.runner.sandbox.cores import claim_cores

HEAVY_IDLE_SECONDS = 30.0
"""How long a heavy house bot's process, with its hundreds of megabytes, waits for another game."""
_IDLE_PER_HEAVY = 4
"""On a server, at most one in so many of the idle processes is such a bot's."""


class ProcessPool:
    """Lends out processes. Those that it still has in the end are the launcher's to end."""

    def __init__(self, launcher: Launcher, max_idle: int, keeps_sandboxes: bool) -> None:
        self._keeps_sandboxes = keeps_sandboxes
        self._max_idle = max_idle
        self._launcher = launcher
        self._idle: list[LocalBot] = []  # the longest idle first
        self._retiring: set[asyncio.Task[None]] = set()
        self._expiries: dict[LocalBot, asyncio.TimerHandle] = {}
        """Of the idle ones that are heavy."""

    async def close(self) -> None:
        for bot in [*self._idle]:
            self._take(bot)
        await asyncio.gather(*self._retiring, return_exceptions=True)

    @asynccontextmanager
    async def borrow(self, source: BotSource) -> AsyncIterator[LocalBot]:
        """Lend a process of this bot, for one game. Raises BotFailure if it cannot be built."""
        bot = next((b for b in reversed(self._idle) if b.source == source and b.is_fit), None)
        if bot:
            self._take(bot)
        else:
            bot = LocalBot(await self._launcher.prepare(source), self._launcher)
            bot.on_idle_death = self._retire_surplus
            await _launch_or_end(bot)
        try:
            yield bot
        finally:
            await bot.leave_game()
            self._idle.append(bot)
            if (house_bot := house_bot_in(source.target)) and house_bot.is_heavy:
                later = asyncio.get_running_loop().call_later
                self._expiries[bot] = later(HEAVY_IDLE_SECONDS, self._retire, bot)
            await asyncio.shield(asyncio.gather(*self._retire_surplus()))

    def _retire_surplus(self) -> list[asyncio.Task[None]]:
        """Begin to end the idle processes that are unfit, or too many."""
        fit = [
            b for b in self._idle if b.is_fit and (self._keeps_sandboxes or not b.source.sandbox)
        ]
        if not self._keeps_sandboxes:
            heavy = [bot for bot in fit if bot in self._expiries]
            too_many = heavy[: -max(1, self._max_idle // _IDLE_PER_HEAVY)]
            fit = [bot for bot in fit if bot not in too_many]
        kept = fit[max(0, len(fit) - self._max_idle) :]
        return [self._retire(bot) for bot in [*self._idle] if bot not in kept]

    def _retire(self, bot: LocalBot) -> asyncio.Task[None]:
        self._take(bot)
        self._retiring.add(ending := asyncio.create_task(bot.end()))
        ending.add_done_callback(self._retiring.discard)
        return ending

    def _take(self, bot: LocalBot) -> None:
        self._idle.remove(bot)
        if expiry := self._expiries.pop(bot, None):
            expiry.cancel()


async def _launch_or_end(bot: LocalBot) -> None:
    """Launch a bot. If cancelled, finish and then end it, so that no process is lost track of."""
    launching = asyncio.ensure_future(bot.launch())
    try:
        await asyncio.shield(launching)
    except asyncio.CancelledError:
        with suppress(ArenaFault):
            await launching
            await bot.end()
        raise


async def give_cores(bots: Sequence[LocalBot], stack: AsyncExitStack) -> bool:
    """Pin the sandboxed bots of one game. Returns whether they share cores, and so take turns."""
    sandboxed = [(bot, bot.source.sandbox) for bot in bots if bot.source.sandbox]
    is_shared = len(sandboxed) == 2 and not any(limits.ponder for _, limits in sandboxed)
    cores = None
    for bot, limits in sandboxed:
        if not (is_shared and cores):
            cores = stack.enter_context(claim_cores(limits.cores, bot.cores))
        await bot.pin(cores)
    if is_shared:
        bots[0].shares_cores_with, bots[1].shares_cores_with = bots[1], bots[0]
    return is_shared
