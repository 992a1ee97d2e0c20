"""Serving the competitions and their sites on one socket, until told to stop."""

import asyncio
from collections.abc import Callable

from arena.server.background import Tasks
from arena.server.limits import Capacity
from arena.server.server import Server
from arena.web.action_log import ActionLog
from arena.web.app import create_app
from arena.web.front_end import static_files
from arena.web.gateway import Gateway
from arena.web.http.connections import Connections
from arena.web.http.guard import GracefulShutdown, Guard
from arena.web.http.listening import Endpoint
from arena.web.http.server import HttpServer
from arena.web.pages import views
from arena.web.site import Sites


async def serve(
    server: Server,
    endpoint: Endpoint,
    capacity: Capacity,
    on_ready: Callable[[], None],
    stop: asyncio.Event,
) -> None:
    sites, origins = Sites(server.competitions, endpoint.urls[0]), endpoint.origins
    tls = endpoint.certificate.context if endpoint.certificate else None
    connections = Connections(capacity, tls)
    gateway = Gateway(origins, sites, connections)
    app = GracefulShutdown(Guard(ActionLog(create_app()), origins, sites))
    http = HttpServer(app, gateway.new_socket, connections)
    static_files()
    tasks, serving = Tasks(), None
    try:
        async with server.running(views.warm_up, stop):
            serving = asyncio.create_task(http.serve([endpoint.listener]))
            serving.add_done_callback(lambda _: stop.set())
            for site in sites.all:
                tasks.start(site.spectators.broadcast())
            on_ready()
            await stop.wait()
            await app.close()
    finally:
        gateway.close()
        http.stop()
        if serving:
            await serving
        await tasks.close()
