"""A server-side websocket on asyncio's callbacks.

A message reaches the referee in the same turn of the loop that read it. That is what lets the
referee be sure that no reply is waiting when it declares a timeout, and it is fast.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from arena.protocol.limits import HELLO_SECONDS, MAX_MESSAGE_BYTES, MAX_UNSENT_BYTES
from arena.protocol.messages import Error
from arena.protocol.refusal import Refusal

SLICE_BYTES = 1024
"""To parse at a time. One read can hold tens of thousands of frames, which would stall the loop."""
_CLOSE_SECONDS = 2
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class Listener(Protocol):
    """Whoever receives a websocket's messages, and hears when it closes."""

    def on_message(self, data: bytes) -> None: ...

    def on_closed(self) -> None: ...


class _ExplainingProtocol(ServerProtocol):
    """Names the size limit in an `error`, since few clients show the reason of a close frame."""

    def fail(self, code: int, reason: str = "") -> None:
        if code == CloseCode.MESSAGE_TOO_BIG and self.state is State.OPEN:
            limit = f"A message may have {MAX_MESSAGE_BYTES:,} bytes at most."
            self.send_text(Error(code="too_large", message=limit, fatal=True).encode())
        super().fail(code, reason)


class WebSocket(asyncio.Protocol):
    """The server's end of one websocket."""

    def __init__(self, accept: Callable[["WebSocket", Request], Listener]) -> None:
        """`accept` is asked about the handshake, and may raise Refusal."""
        self._accept = accept
        self._protocol = _ExplainingProtocol(max_size=MAX_MESSAGE_BYTES)
        self._listener: Listener | None = None
        self._fragments = bytearray()
        self._is_dismissed = False

    @property
    def is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self.transport.is_closing()

    def send(self, text: bytes) -> None:
        if self.is_open:
            self._protocol.send_text(text)
            self._flush()

    def close(self) -> None:
        self._is_dismissed = True
        if self.is_open:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
            self._drop_after(_CLOSE_SECONDS)

    def expel(self, refusal: Refusal) -> None:
        """Say why, and close without parsing anything more."""
        refusal.fatal = True
        self.send(Error.of(refusal).encode())
        self._is_dismissed = True
        if self.is_open:
            self._protocol.fail(CloseCode.POLICY_VIOLATION, refusal.code)
            self._flush()

    def ping(self) -> None:
        if self.is_open:
            self._protocol.send_ping(b"")
            self._flush()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._timer = asyncio.get_running_loop().call_later(HELLO_SECONDS, self.transport.abort)

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._shake_hands(event)
            elif isinstance(event, Frame):
                self.frame_received(event)
        self._flush()

    def frame_received(self, frame: Frame) -> None:
        if frame.opcode not in _DATA:
            return
        self._fragments += frame.data
        if frame.fin:
            message = bytes(self._fragments)
            self._fragments.clear()
            if self._listener and not self._is_dismissed:
                self._listener.on_message(message)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        listener, self._listener = self._listener, None
        if listener:
            listener.on_closed()

    def _shake_hands(self, request: Request) -> None:
        response = self._protocol.accept(request)
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            try:
                self._listener = self._accept(self, request)
                self._timer.cancel()
            except Refusal as refusal:
                response = self._protocol.reject(refusal.status, f"{refusal}\n")
        self._protocol.send_response(response)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self.transport.is_closing():
                return
            if data:
                self.transport.write(data)
            else:
                # Half closed: a full close with data unread would reset it, and lose the reason.
                with suppress(OSError):
                    if self.transport.can_write_eof():
                        self.transport.write_eof()
                    else:  # TLS, whose close waits for the other side's
                        self.transport.close()
                self._drop_after(_CLOSE_SECONDS)
        if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.transport.abort()  # it has stopped reading

    def _drop_after(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.transport.abort)
