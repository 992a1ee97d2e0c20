"""The HTTP server. No other module knows uvicorn.

Four things here go beyond uvicorn's documentation, so its version has an upper bound: making its
HTTP protocol for a connection that we accepted, how it hands a websocket over, `main_loop` and
`capture_signals`.
"""

import asyncio
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, cast

import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from arena.protocol.refusal import Refusal
from arena.server.background import Tasks
from arena.web.http.connections import Connections
from arena.web.http.guard import refusal

_ALWAYS_ANSWERED = ("/api/health", "/metrics")


class HttpServer(uvicorn.Server):
    """Serves an app, and gives every websocket to a protocol made by `new_socket`."""

    def __init__(
        self, app: ASGIApp, new_socket: Callable[[], asyncio.Protocol], connections: Connections
    ) -> None:
        configuration = uvicorn.Config(
            _RequestLimit(app, connections),
            http=H11Protocol,
            ws=cast(Any, lambda **_: new_socket()),
            interface="asgi3",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(configuration)
        self._connections = connections
        self._accepting = Tasks()
        self._stopping = asyncio.Event()

    def stop(self) -> None:
        self._stopping.set()

    async def main_loop(self) -> None:
        """Keep the Date header current until `stop`. uvicorn's own wakes ten times as often."""
        while not self._stopping.is_set():
            await self.on_tick(0)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), 1)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        for listener in sockets or ():
            self._accepting.start(self._connections.accept(listener, self._new_http))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._accepting.close()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave the signals alone, since the games must be voided before the sockets close."""
        yield

    def _new_http(self) -> asyncio.Protocol:
        return H11Protocol(self.config, self.server_state, app_state={})


class _RequestLimit:
    """ASGI middleware that refuses requests beyond the capacity, but never a monitor's."""

    def __init__(self, app: ASGIApp, connections: Connections) -> None:
        self._app = app
        self._connections = connections
        self._under_way = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_and_make_room(message: Message) -> None:
            if message["type"] == "http.response.start" and self._connections.is_full:
                message["headers"] = [*message.get("headers", ()), (b"connection", b"close")]
            await send(message)

        app, most = self._app, self._connections.capacity.requests
        if self._under_way >= most and not scope["path"].endswith(_ALWAYS_ANSWERED):
            self._connections.warn(f"has {most} requests under way, and refuses more")
            message = f"The server takes {most} requests at once. Try again soon."
            app = refusal(Refusal("busy", message))
        self._under_way += 1
        peer = tuple(scope["client"] or ())
        scope["seconds_since_data"] = partial(self._connections.seconds_since_data, peer)
        try:
            with self._connections.in_use(peer):
                await app(scope, receive, send_and_make_room)
        finally:
            self._under_way -= 1
