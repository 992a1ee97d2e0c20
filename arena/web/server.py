"""Serving a competition and its site on one socket, until told to stop."""

import asyncio
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import uvicorn

from arena.server import limits
from arena.server.background import Tasks
from arena.server.service import Service
from arena.web.about import describe
from arena.web.app import create_app
from arena.web.gateway import Gateway, ImpatientHttp
from arena.web.guard import Guard
from arena.web.origins import Origins
from arena.web.reading import views
from arena.web.shutdown import GracefulShutdown
from arena.web.site import Site
from arena.web.spectators import Spectators
from arena.web.static_files import static_files

_BACKLOG = 4096


class _Http(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The games must be voided before the sockets close, so the signals are not uvicorn's."""
        yield


async def serve(
    service: Service,
    listener: socket.socket,
    origins: Origins,
    url: str,
    on_ready: Callable[[], None],
    stop: asyncio.Event,
) -> None:
    spectators = Spectators(service.live_games)
    gateway = Gateway(origins, service.admission, spectators)
    site = Site(service, describe(service, url))
    app = GracefulShutdown(Guard(create_app(site), origins))
    http = _Http(_configuration(app, gateway))
    static_files()
    tasks = Tasks()
    try:
        async with service.running(views.warm_up):
            serving = asyncio.create_task(http.serve([listener]))
            serving.add_done_callback(lambda _: stop.set())
            tasks.start(spectators.broadcast())
            on_ready()
            await stop.wait()
            await app.close()
        gateway.close()
        http.should_exit = True
        await serving
    finally:
        await tasks.close()


def _configuration(app: GracefulShutdown, gateway: Gateway) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=ImpatientHttp,
        ws=cast(Any, gateway.new_socket),
        interface="asgi3",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=_BACKLOG,
        limit_concurrency=limits.MAX_HTTP_CONNECTIONS,
        timeout_graceful_shutdown=1,
    )
