"""A running server: its competitions, and the queue that they share."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.campus.tokens import OwnKey
from arena.campus.visits import Visits
from arena.common.clock import Clock
from arena.common.errors import ArenaError
from arena.competition.settings import Competition
from arena.execution.local import LocalExecutor
from arena.execution.queue import JobQueue
from arena.execution.ticket import Ticket
from arena.games import GAMES
from arena.games.levels import house_opponents
from arena.packages.discovery import find_each
from arena.server.background import Tasks, collect_garbage, keep_backing_up, log, watching_store
from arena.server.hosted.competition import HostedCompetition
from arena.server.hosted.organiser import Organiser
from arena.server.metrics import Metrics
from arena.server.parts import CompetitionParts
from arena.server.platforms import Platforms
from arena.server.resources import ServerResources, ServerSettings, Workers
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
        """Read the competitions' state. That blocks on the disk, so do it before any game is on."""
        shutil.rmtree(scratch, ignore_errors=True)
        # An upload's process ends with its game, so that it holds no memory between games.
        local, clock = LocalExecutor(settings.concurrency, keeps_sandboxes=False), Clock()
        cluster = _cluster_at(settings.cluster) if settings.cluster else None
        self._resources = ServerResources(
            store=store,
            settings=settings,
            clock=clock,
            house={
                (game.name, bot.name): bot
                for game in GAMES.values()
                for bot in find_each(list(house_opponents(game)), game)
            },
            workers=Workers(store),
            local=local,
            cluster=cluster,
            platforms=Platforms(store, OwnKey(settings.lti_key), settings.invitation_key, clock),
            visits=Visits(clock),
            scratch=scratch,
            queue=JobQueue(cluster or local, clock, _log_trouble, _GATHER_SECONDS),
        )
        self._parts = [CompetitionParts(each, self._resources) for each in competitions]
        self._metrics = Metrics(self._resources, self._parts)
        self.competitions = [
            HostedCompetition(each, Organiser(each, self._metrics)) for each in self._parts
        ]

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[None]:
        """Be ready to answer queries, with the ladders rated, but play nothing."""
        try:
            for parts in self._parts:
                await parts.ladder.rate()
            yield
        finally:
            await self._resources.workers.close()

    @asynccontextmanager
    async def running(
        self, warm_up: Callable[[Store], None], stop: asyncio.Event
    ) -> AsyncIterator[None]:
        """Play the competitions. `stop` is set if another server takes the store over.

        On the way out, the games in play are voided and the finished ones committed.
        """
        async with watching_store(self._resources.store, stop), AsyncExitStack() as stack:
            stack.push_async_callback(self._resources.workers.close)
            await stack.enter_async_context(self._resources.local)
            if self._resources.cluster:
                await stack.enter_async_context(self._resources.cluster)
            warming = asyncio.ensure_future(self._resources.workers.pages.call(warm_up))
            stack.callback(warming.cancel)
            for parts in self._parts:
                await stack.enter_async_context(parts.running())
            await warming
            await stack.enter_async_context(self._resources.queue)
            stack.push_async_callback((tasks := Tasks()).close)
            tasks.start(collect_garbage(self._games_in_play))
            tasks.start(self._metrics.measure_lag())
            if rotation := self._resources.settings.rotation:
                worker, clock = self._resources.workers.backups, self._resources.clock
                tasks.start(keep_backing_up(rotation, worker, clock))
            yield

    def _games_in_play(self) -> int:
        return sum(len(each.games_in_play()) for each in self.competitions)


def _cluster_at(address: str) -> "ClusterExecutor":
    from arena.execution.cluster.executor import ClusterExecutor

    return ClusterExecutor(
        address, None, needs_sandbox=True, on_notice=log.warning, for_server=True
    )


def _log_trouble(ticket: Ticket[Any], error: BaseException) -> None:
    details = None if isinstance(error, ArenaError) else error
    log.error("%s has to wait: %s", ticket.title, error, exc_info=details)
