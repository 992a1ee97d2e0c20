"""What every HTTP request passes first: Host and Origin, pacing, size, and the answer's headers."""

import asyncio

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.server import limits
from arena.server.errors import Denied
from arena.web.http.bodies import whole_body
from arena.web.http.origins import Origins
from arena.web.site import Sites
from arena.web.static_files import IMPORT_MAP, policy_hash

MAX_BODY_BYTES = 2 * limits.MAX_DRAFT_BYTES + 1024
"""Room for the editor's code, escaped in JSON."""
_PACE_SECONDS = 0.002

POLICY = (
    f"default-src 'none'; script-src 'self' {policy_hash(IMPORT_MAP)}; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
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
    """ASGI middleware that finds a request's competition, and refuses foreign or oversized ones."""

    def __init__(self, app: ASGIApp, origins: Origins, sites: Sites) -> None:
        self._app = app
        self._sites = sites
        self._origins = origins
        self._one_at_a_time = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        # One at a time, so that no number of requests can crowd the games off the loop.
        async with self._one_at_a_time:
            await asyncio.sleep(_PACE_SECONDS)
        headers, unread, body = Headers(scope=scope), list[Message](), b""
        try:
            self._origins.check(headers.get("host"), headers.get("origin"))
            site, path = self._sites.find(scope["path"])
            # A PUT sends a file. Its route reads that, once it knows who is sending.
            if scope["method"] != "PUT":
                body = await whole_body(Request(scope, receive), MAX_BODY_BYTES, "A request")
                unread.append({"type": "http.request", "body": body})
        except Denied as error:
            await refusal(error)(scope, receive, send_with_headers)
            return

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        peer = scope["client"][0] if scope.get("client") else ""
        address = self._origins.client_address(peer, ",".join(headers.getlist("x-forwarded-for")))
        scope = {**scope, "site": site, "path": path, "address": address, "body": body}
        if scope["method"] == "HEAD":  # as uptime monitors ask; uvicorn leaves the body out
            scope = {**scope, "method": "GET"}
        await self._app(scope, receive_again, send_with_headers)
