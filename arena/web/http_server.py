"""The HTTP server. No other module knows uvicorn.

Three things here go beyond uvicorn's documentation, so its version has an upper bound: the class
of its HTTP protocol, how it hands a websocket over, and `capture_signals`.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from arena.protocol.limits import HELLO_SECONDS
from arena.server import limits

_BACKLOG = 4096


class HttpServer(uvicorn.Server):
    """Serves an app, and gives every websocket to a protocol made by `new_socket`."""

    def __init__(self, app: ASGIApp, new_socket: Callable[[], asyncio.Protocol]) -> None:
        idle = _IdleTimeout(app)
        configuration = uvicorn.Config(
            idle,
            http=idle.protocol_class(),
            ws=cast(Any, lambda **_: new_socket()),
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
        super().__init__(configuration)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The games must be voided before the sockets close, so the signals are not uvicorn's."""
        yield


class _IdleTimeout:
    """Closes a connection that makes no request. uvicorn would let idlers use up the limit."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._under_way: Counter[object] = Counter()
        self._was_active: dict[object, bool] = {}
        """Of each open connection, by its peer: whether it was answered since it was looked at."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        peer = scope["client"]
        self._under_way[peer] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._under_way[peer] -= 1
            if not self._under_way[peer]:
                del self._under_way[peer]
            if peer in self._was_active:
                self._was_active[peer] = True

    def protocol_class(self) -> type[asyncio.Protocol]:
        watch = self._watch

        class Watched(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                watch(transport, self)

        return Watched

    def _watch(self, transport: asyncio.Transport, http: asyncio.Protocol) -> None:
        peer = tuple(transport.get_extra_info("peername") or ())[:2]

        def wait() -> None:
            self._was_active[peer] = False
            asyncio.get_running_loop().call_later(HELLO_SECONDS, look)

        def look() -> None:
            is_in_use = self._was_active.pop(peer, False) or peer in self._under_way
            if transport.is_closing() or transport.get_protocol() is not http:
                return  # it is over, or has become a websocket
            if is_in_use:
                wait()
            else:
                transport.close()

        wait()
