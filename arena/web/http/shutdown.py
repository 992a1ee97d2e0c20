"""Ending the requests under way before the parts that they rely on are stopped."""

import asyncio
from http import HTTPStatus
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.server.errors import Denied
from arena.web.http.guard import refusal

_STOPPING = Denied(
    HTTPStatus.SERVICE_UNAVAILABLE, "server_error", "The server is stopping. Try again later."
)


class GracefulShutdown:
    """ASGI middleware that can end the requests under way, and refuse new ones."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._is_closed = False
        self._under_way: set[asyncio.Future[Any]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_answered = False

        async def send_and_note(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        if not self._is_closed:
            request = asyncio.ensure_future(self._app(scope, receive, send_and_note))
            self._under_way.add(request)
            request.add_done_callback(self._under_way.discard)
            await asyncio.wait([request])
            if not request.cancelled():
                return request.result()
        if not has_answered:
            answer = refusal(_STOPPING)
            answer.headers["Retry-After"] = "1"
            await answer(scope, receive, send)
        return None

    async def close(self) -> None:
        self._is_closed = True
        for request in self._under_way:
            request.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)
