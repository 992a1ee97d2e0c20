"""The processes of the bots that play on this machine. A few idle ones are kept for later games."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from arena.common.errors import ArenaFault
from arena.execution.local_bot import LocalBot
from arena.packages.source import BotSource
from arena.runner.launcher import Launcher
from arena.runner.sandbox.cores import claim_cores


class ProcessPool:
    """Lends out processes. Those that it still has in the end are the launcher's to end."""

    def __init__(self, launcher: Launcher, max_idle: int, keeps_sandboxes: bool) -> None:
        self._keeps_sandboxes = keeps_sandboxes
        self._max_idle = max_idle
        self._launcher = launcher
        self._idle: list[LocalBot] = []  # the longest idle first
        self._retiring: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        self._idle.clear()
        await asyncio.gather(*self._retiring, return_exceptions=True)

    @asynccontextmanager
    async def borrow(self, source: BotSource) -> AsyncIterator[LocalBot]:
        """Lend a process of this bot, for one game. Raises BotFailure if it cannot be built."""
        bot = next((b for b in reversed(self._idle) if b.source == source and b.is_fit), None)
        if bot:
            self._idle.remove(bot)
        else:
            bot = LocalBot(await self._launcher.prepare(source), self._launcher)
            bot.on_idle_death = self._retire_surplus
            await _launch_or_end(bot)
        try:
            yield bot
        finally:
            await bot.leave_game()
            self._idle.append(bot)
            await asyncio.shield(asyncio.gather(*self._retire_surplus()))

    def _retire_surplus(self) -> list[asyncio.Task[None]]:
        """Begin to end the idle processes that are unfit, or too many."""
        fit = [
            b for b in self._idle if b.is_fit and (self._keeps_sandboxes or not b.source.sandbox)
        ]
        kept = fit[max(0, len(fit) - self._max_idle) :]
        surplus, self._idle = [bot for bot in self._idle if bot not in kept], kept
        endings = [asyncio.create_task(bot.end()) for bot in surplus]
        for ending in endings:
            self._retiring.add(ending)
            ending.add_done_callback(self._retiring.discard)
        return endings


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
