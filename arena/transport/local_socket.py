"""The arena's end of the socket pair that a local bot's process inherits.

It carries the protocol's messages one to a line. A websocket's framing would be a large part of a
quick move's cost, and its imports half of a process's start.
"""

import asyncio
from collections.abc import Callable
from typing import cast

from arena.protocol.limits import MAX_MESSAGE_BYTES, MAX_UNSENT_BYTES
from arena.protocol.messages import Challenge, Hello, Queue
from arena.protocol.refusal import Refusal
from arena.transport.connection import Connection

_HELLO_SECONDS = 60
"""They include the start of the process, perhaps on a busy machine."""
_SPARE_LINES = 20
_READ_BYTES = 16 * 1024


class LocalSocket(asyncio.BufferedProtocol):
    """The Socket and the Host of one connection. It takes about one line for each that it sends.

    A bot's code can reach its runner's socket, and a flood there would stall every game.
    """

    def __init__(self) -> None:
        self.on_closed: Callable[[], None] = lambda: None
        self._greeted_or_gone = asyncio.Event()
        self._buffer = memoryview(bytearray(_READ_BYTES))
        self._unfinished = b""
        self._lines_allowed = _SPARE_LINES

    async def arrives(self) -> bool:
        """Wait for the bot's hello, and return whether it came."""
        await self._greeted_or_gone.wait()
        return not self.transport.is_closing()

    # As a Socket

    def send(self, text: bytes) -> None:
        self._lines_allowed += 1
        if not self.transport.is_closing():
            self.transport.write(text + b"\n")
            if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self.transport.abort()

    def close(self) -> None:
        self.transport.close()

    # As a Host

    def on_hello(self, connection: Connection, hello: Hello) -> None:
        connection.welcome(hello.name)
        self._greeted_or_gone.set()

    def on_request(self, connection: Connection, request: Challenge | Queue) -> None:
        raise Refusal("not_offered", "This server plays only the games on its own schedule.")

    def on_gone(self, connection: Connection) -> None:
        self._greeted_or_gone.set()
        self.on_closed()

    # As asyncio's protocol

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.connection = Connection(self, self, _HELLO_SECONDS)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        *lines, self._unfinished = (self._unfinished + self._buffer[:nbytes]).split(b"\n")
        self._lines_allowed -= len(lines)
        if self._lines_allowed < 0 or len(self._unfinished) > MAX_MESSAGE_BYTES:
            self.transport.abort()
        for line in lines:
            if not self.transport.is_closing():
                self.connection.on_message(line)

    def connection_lost(self, exc: Exception | None) -> None:
        self.connection.on_closed()
