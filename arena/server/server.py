"""A running server: its competitions, and the scheduler that gives out their games."""

import asyncio
import shutil
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from arena.common.clock import Clock
from arena.competition.people.teams import Teams
from arena.competition.settings import Competition
from arena.execution.local import LocalExecutor
from arena.games import GAMES
from arena.packages.discovery import find_each
from arena.protocol.messages import Refusal
from arena.server.background import Tasks, log
from arena.server.garbage import collect_garbage
from arena.server.metrics import Metrics
from arena.server.service import Service
from arena.server.settings import ServerSettings
from arena.server.shared import Shared
from arena.server.workers import Workers
from arena.storage.rows import Team
from arena.storage.store import Store

if TYPE_CHECKING:  # Dask is slow to import, and optional
    from arena.execution.cluster.executor import ClusterExecutor

_GATHER_SECONDS = 0.01
_TICK_SECONDS = 0.125
_REST_PER_WORK = 5


class Server:
    """All of a server but its sockets and pages."""

    def __init__(
        self,
        store: Store,
        competitions: Sequence[Competition],
        settings: ServerSettings,
        scratch: Path,
    ) -> None:
        """Blocks on the disk, before any game is on."""
        shutil.rmtree(scratch, ignore_errors=True)
        self._changed, clock = asyncio.Event(), Clock()
        self.shared = Shared(
            store=store,
            settings=settings,
            clock=clock,
            teams=Teams(store, clock),
            house={
                (game.name, bot.name): bot
                for game in GAMES.values()
                for bot in find_each(list(game.house_bots), game)
            },
            workers=Workers(store),
            # An upload's process ends with its game, so that it holds no memory between games.
            local=LocalExecutor(settings.concurrency, keeps_sandboxes=False),
            cluster=self._cluster_at(settings.cluster) if settings.cluster else None,
            scratch=scratch,
            wake=self._changed.set,
        )
        self.shared.local.limiter.house_games = settings.house_games
        self.services = [Service(each, self.shared) for each in competitions]
        self.metrics = Metrics(self.shared, self.services)
        self._in_turn = deque(self.services)

    @asynccontextmanager
    async def running(self, warm_up: Callable[[Store], None]) -> AsyncIterator[None]:
        """On the way out, the games in play are voided and the finished ones committed."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.shared.workers.close)
            await stack.enter_async_context(self.shared.local)
            if self.shared.cluster:
                await stack.enter_async_context(self.shared.cluster)
            warming = asyncio.ensure_future(self.shared.workers.pages.call(warm_up))
            stack.callback(warming.cancel)
            for service in self.services:
                await stack.enter_async_context(service.running())
            await warming
            stack.push_async_callback((tasks := Tasks()).close)
            tasks.start(collect_garbage(self.games_in_play))
            tasks.start(self._give_out_games())
            tasks.start(self.metrics.measure_lag())
            yield

    def games_in_play(self) -> int:
        return sum(len(service.live_games.by_id) for service in self.services)

    async def set_banned(self, team: Team, banned: bool) -> None:
        await self.shared.teams.set_banned(team, banned)
        if banned:
            for service in self.services:
                await service.tournaments.ban(team.name)
            self._turn_out(team, Refusal("banned", f"The organiser has banned {team.name}."))
            for service in self.services:
                service.live_games.forfeit_all(team.name, "The organiser banned it.")

    async def reset(self, team: Team) -> str:
        """A new token. Whoever is connected with the old one is turned out."""
        token = await self.shared.teams.reset(team)
        reason = f"The organiser has given {team.name} a new token."
        self._turn_out(team, Refusal("bad_token", reason))
        return token

    def _cluster_at(self, address: str) -> "ClusterExecutor":
        from arena.execution.cluster.executor import ClusterExecutor

        return ClusterExecutor(
            address, None, needs_sandbox=True, on_notice=log.warning, on_room=self._changed.set
        )

    def _turn_out(self, team: Team, refusal: Refusal) -> None:
        for service in self.services:
            service.admission.turn_out(team.name, refusal)

    async def _give_out_games(self) -> None:
        work = 0.0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_TICK_SECONDS):
                    await self._changed.wait()
            await asyncio.sleep(max(_GATHER_SECONDS, _REST_PER_WORK * work))
            self._changed.clear()
            began = perf_counter()
            try:
                self._dispatch()
            except Exception:
                log.exception("Giving out games failed.")
            work = min(perf_counter() - began, _TICK_SECONDS)

    def _dispatch(self) -> None:
        """A competition that starts a game goes to the back, so that each gets its share."""
        for service in list(self._in_turn):
            if service.dispatch():
                self._in_turn.remove(service)
                self._in_turn.append(service)
