"""Reading a request's body, within limits of size and time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.requests import Request
from starlette.types import Message

from arena.common.units import format_bytes
from arena.protocol.refusal import Refusal

SILENCE_SECONDS = 20
_SLOWEST_BYTES_PER_SECOND = 20_000
_STEP_SECONDS = 1


async def chunks_of(request: Request, most: int, what: str) -> AsyncIterator[bytes]:
    """Yield a request's body. `what` names it in the refusal of more than `most` bytes."""
    limit = f"{what} may have {format_bytes(most)} at most ({most:,} bytes)."
    too_large = Refusal("too_large", limit)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    size, has_more, earned = 0, True, float(SILENCE_SECONDS)
    while has_more:
        message, waited = await _receive(request, min(earned, SILENCE_SECONDS))
        if message["type"] != "http.request":  # half an upload must not pass for one
            slow = (
                f"The request did not arrive. It may pause for {SILENCE_SECONDS} seconds at most."
            )
            raise Refusal("too_slow", slow)
        chunk, has_more = message.get("body", b""), message.get("more_body", False)
        if (size := size + len(chunk)) > most:
            raise too_large
        earned += len(chunk) / _SLOWEST_BYTES_PER_SECOND - waited
        yield chunk


async def _receive(request: Request, seconds: float) -> tuple[Message, float]:
    """Return the next message, and the client's time over it. The server's stalls do not count."""
    now, waited = asyncio.get_running_loop().time, 0.0
    while waited < seconds:
        began, step = now(), min(_STEP_SECONDS, seconds - waited)
        with suppress(TimeoutError):
            async with asyncio.timeout(step):
                return await request.receive(), waited + min(step, now() - began)
        waited += step
    return {"type": "timeout"}, waited


async def whole_body(request: Request, most: int, what: str) -> bytes:
    return b"".join([chunk async for chunk in chunks_of(request, most, what)])
