"""A running server: its competitions, and the queue that they share."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.common.clock import Clock
from arena.common.errors import ArenaError
from arena.competition.people.teams import Teams
from arena.competition.settings import Competition
from arena.execution.local import LocalExecutor
from arena.execution.queue import JobQueue
from arena.execution.ticket import Ticket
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
        # An upload's process ends with its game, so that it holds no memory between games.
        local, clock = LocalExecutor(settings.concurrency, keeps_sandboxes=False), Clock()
        cluster = _cluster_at(settings.cluster) if settings.cluster else None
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
            local=local,
            cluster=cluster,
            scratch=scratch,
            queue=JobQueue(cluster or local, clock, _log_trouble, _GATHER_SECONDS),
        )
        self.services = [Service(each, self.shared) for each in competitions]
        self.metrics = Metrics(self.shared, self.services)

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
            await stack.enter_async_context(self.shared.queue)
            stack.push_async_callback((tasks := Tasks()).close)
            tasks.start(collect_garbage(self.games_in_play))
            tasks.start(self.metrics.measure_lag())
            yield

    def games_in_play(self) -> int:
        return sum(len(service.live_games.by_id) for service in self.services)

    async def set_banned(self, team: Team, banned: bool) -> None:
        await self.shared.teams.set_banned(team, banned)
        for service in self.services:
            service.checks.reconsider(team.name)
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

    def _turn_out(self, team: Team, refusal: Refusal) -> None:
        for service in self.services:
            service.admission.turn_out(team.name, refusal)


def _cluster_at(address: str) -> "ClusterExecutor":
    from arena.execution.cluster.executor import ClusterExecutor

    return ClusterExecutor(
        address, None, needs_sandbox=True, on_notice=log.warning, for_server=True
    )


def _log_trouble(ticket: Ticket[Any], error: BaseException) -> None:
    details = None if isinstance(error, ArenaError) else error
    log.error("%s has to wait: %s", ticket.title, error, exc_info=details)
