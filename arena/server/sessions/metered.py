"""A websocket for strangers: it cuts off a flood, and notices a peer that has vanished."""

import asyncio
import random
import time
from collections.abc import Callable

from websockets.frames import Frame
from websockets.http11 import Request

from arena.common.token_bucket import TokenBucket
from arena.protocol.refusal import Refusal
from arena.server import limits
from arena.transport.websocket import SLICE_BYTES, Listener, WebSocket


class MeteredSocket(WebSocket):
    """A websocket that is closed if it sends too much, or stops answering pings."""

    def __init__(self, accept: Callable[["MeteredSocket", Request], Listener]) -> None:
        super().__init__(lambda _, request: accept(self, request))
        self.messages = TokenBucket(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
        self._bytes = TokenBucket(limits.BYTE_BURST, limits.BYTES_PER_SECOND)
        self.is_cut_off = False
        self._frames: list[Frame] = []
        self._heard_at = time.monotonic()

    @property
    def unsent_bytes(self) -> int:
        return self.transport.get_write_buffer_size()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # At random, so that bots which came back together are not pinged together.
        self._beat_after(limits.PING_SECONDS * random.uniform(0.5, 1))

    def data_received(self, data: bytes) -> None:
        self._heard_at = time.monotonic()
        if not self._bytes.take(len(data)):
            self._cut_off(f"{limits.BYTES_PER_SECOND:,} bytes")
        for start in range(0, len(data), SLICE_BYTES):
            if self.is_cut_off:
                break
            super().data_received(data[start : start + SLICE_BYTES])
        frames, self._frames = self._frames, []
        for frame in frames:
            if self.is_cut_off or not self.messages.take():
                self._cut_off_messages()
                break
            super().frame_received(frame)

    def frame_received(self, frame: Frame) -> None:
        # Counted before any is answered: answering a flood's first 200 would stall every game.
        self._frames.append(frame)
        if len(self._frames) > limits.MESSAGE_BURST:
            self._cut_off_messages()

    def connection_lost(self, exc: Exception | None) -> None:
        self._heartbeat.cancel()
        super().connection_lost(exc)

    def _cut_off_messages(self) -> None:
        self._cut_off(f"{limits.MESSAGES_PER_SECOND} unrequested messages")

    def _cut_off(self, amount: str) -> None:
        if not self.is_cut_off:
            self.is_cut_off = True
            self.expel(Refusal("rate_limit", f"A connection may send {amount} a second at most."))

    def _beat_after(self, seconds: float) -> None:
        self._heartbeat = asyncio.get_running_loop().call_later(seconds, self._beat)

    def _beat(self) -> None:
        silence = time.monotonic() - self._heard_at
        if silence > limits.SILENCE_SECONDS:
            self.transport.abort()
            return
        if silence > limits.PING_SECONDS / 2:
            self.ping()
        self._beat_after(limits.PING_SECONDS)
