"""What every HTTP request passes first: shutdown, Host and Origin, pacing, size and headers."""

import asyncio
from typing import Any

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.protocol.refusal import Refusal
from arena.server import limits
from arena.web.front_end import IMPORT_MAP, policy_hash
from arena.web.http.bodies import whole_body
from arena.web.http.origins import Origins
from arena.web.site import Sites

MAX_BODY_BYTES = 2 * limits.MAX_DRAFT_BYTES + 1024
"""Room for the editor's code, escaped in JSON."""
_PACE_SECONDS = 0.002

POLICY = (
    f"default-src 'none'; script-src 'self' {policy_hash(IMPORT_MAP)}; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_FROM_COURSES = ("/lti/login", "/lti/launch", "/lti/register")
"""Other sites' pages post to these and frame them. None acts on a key that a browser holds."""
_POLICY_IN_FRAMES = POLICY.replace("frame-ancestors 'none'", "frame-ancestors *")
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]
_STOPPING = Refusal("server_error", "The server is stopping. Try again later.")


def refusal(error: Refusal) -> JSONResponse:
    return JSONResponse({"code": error.code, "message": str(error)}, error.status)


class Guard:
    """ASGI middleware that finds a request's competition, and refuses foreign or oversized ones."""

    def __init__(self, app: ASGIApp, origins: Origins, sites: Sites) -> None:
        self._app = app
        self._sites = sites
        self._origins = origins
        self._one_at_a_time = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        policy = POLICY

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                csp = b"content-security-policy", policy.encode()
                message["headers"] = [*message["headers"], csp, *_HEADERS]
            await send(message)

        # One at a time, so that no number of requests can crowd the games off the loop.
        async with self._one_at_a_time:
            await asyncio.sleep(_PACE_SECONDS)
        headers, unread, body = Headers(scope=scope), list[Message](), b""
        try:
            self._origins.check(host := headers.get("host", ""), None)
            site, path = self._sites.find(scope["path"])
            if path in _FROM_COURSES:
                policy = _POLICY_IN_FRAMES
            else:
                self._origins.check(host, headers.get("origin"))
            # A PUT sends a file. Its route reads that, once it knows who is sending.
            if scope["method"] != "PUT":
                body = await whole_body(Request(scope, receive), MAX_BODY_BYTES, "A request")
                unread.append({"type": "http.request", "body": body})
        except Refusal as error:
            await refusal(error)(scope, receive, send_with_headers)
            return

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        peer = scope["client"][0] if scope.get("client") else ""
        address = self._origins.client_address(peer, ",".join(headers.getlist("x-forwarded-for")))
        scope = {**scope, "site": site, "path": path, "address": address, "body": body}
        scope["origin"] = self._origins.own(host)
        if scope["method"] == "HEAD":  # as uptime monitors ask; uvicorn leaves the body out
            scope = {**scope, "method": "GET"}
        await self._app(scope, receive_again, send_with_headers)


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
