"""What every HTTP request passes first: Host and Origin, pacing, size, and the answer's headers."""

import asyncio
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.server import limits
from arena.server.errors import Denied
from arena.web.origins import Origins

MAX_BODY_BYTES = 2 * limits.MAX_UPLOAD_BYTES + 1024
"""Room for an upload in UTF-16, or escaped in JSON."""
BODY_SECONDS = 20
_PACE_SECONDS = 0.002

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


def refusal(error: Denied) -> JSONResponse:
    return JSONResponse({"code": error.code, "message": error.message}, error.status)


class Guard:
    """ASGI middleware that refuses foreign, too frequent and oversized requests."""

    def __init__(self, app: ASGIApp, origins: Origins) -> None:
        self._app = app
        self._origins = origins
        self._turnstile = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        # One at a time, so that no number of requests can crowd the games off the loop.
        async with self._turnstile:
            await asyncio.sleep(_PACE_SECONDS)
        headers = Headers(scope=scope)
        try:
            self._origins.check(headers.get("host"), headers.get("origin"))
            unread = [await _whole_body(headers, receive)]
        except Denied as error:
            await refusal(error)(scope, receive, send_with_headers)
            return

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        peer = scope["client"][0] if scope.get("client") else ""
        scope["address"] = self._origins.client_address(peer, headers.get("x-forwarded-for"))
        if scope["method"] == "HEAD":  # as uptime monitors ask; uvicorn leaves the body out
            scope = {**scope, "method": "GET"}
        await self._app(scope, receive_again, send_with_headers)


async def _whole_body(headers: Headers, receive: Receive) -> Message:
    body, has_more = bytearray(), True
    declared = int(headers.get("content-length", 0))
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while has_more and max(declared, len(body)) <= MAX_BODY_BYTES:
                message = await receive()
                if message["type"] == "http.disconnect":  # half an upload must not pass for one
                    raise TimeoutError
                body += message.get("body", b"")
                has_more = message.get("more_body", False)
    except TimeoutError:
        limit = f"A request must arrive within {BODY_SECONDS} seconds."
        raise Denied(HTTPStatus.REQUEST_TIMEOUT, "too_slow", limit) from None
    if max(declared, len(body)) > MAX_BODY_BYTES:
        limit = (
            f"A bot may have {limits.MAX_UPLOAD_BYTES:,} bytes at most, and a request twice that."
        )
        raise Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", limit)
    return {"type": "http.request", "body": bytes(body)}
