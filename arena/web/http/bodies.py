"""Reading a request's body, within limits of size and time."""

import asyncio
from collections.abc import AsyncIterator
from http import HTTPStatus

from starlette.requests import ClientDisconnect, Request

from arena.common.units import format_bytes
from arena.server.errors import Denied

SILENCE_SECONDS = 20
_SLOWEST_BYTES_PER_SECOND = 20_000


async def chunks_of(request: Request, most: int, what: str) -> AsyncIterator[bytes]:
    """`what` is the subject of the sentence that refuses more than `most` bytes."""
    limit = f"{what} may have {format_bytes(most)} at most ({most:,} bytes)."
    too_large = Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", limit)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    now, stream, size = asyncio.get_running_loop().time, request.stream(), 0
    began = now()
    try:
        while True:
            earned = began + size / _SLOWEST_BYTES_PER_SECOND
            async with asyncio.timeout_at(min(now(), earned) + SILENCE_SECONDS):
                if not (chunk := await anext(stream, b"")):
                    return
            if (size := size + len(chunk)) > most:
                raise too_large
            yield chunk
    except (TimeoutError, ClientDisconnect):  # half an upload must not pass for one
        slow = f"The request did not arrive. It may pause for {SILENCE_SECONDS} seconds at most."
        raise Denied(HTTPStatus.REQUEST_TIMEOUT, "too_slow", slow) from None


async def whole_body(request: Request, most: int, what: str) -> bytes:
    return b"".join([chunk async for chunk in chunks_of(request, most, what)])
