"""The server of a local run: on loopback, on a free port, for invited bots only.

Its bots speak the protocol's messages one to a line. A websocket's framing would be a large part
of a quick move's cost, and its imports half of a process's start.
"""

import asyncio
import secrets
from collections.abc import Callable
from typing import Self, cast

from arena.protocol.limits import MAX_MESSAGE_BYTES, MAX_UNSENT_BYTES
from arena.protocol.messages import Challenge, Hello, Queue
from arena.protocol.refusal import Refusal
from arena.transport.connection import Connection

_SPARE_LINES = 20
_READ_BYTES = 16 * 1024


class Invitation:
    """Admits one connection."""

    def __init__(self, on_gone: Callable[[], None]) -> None:
        self.token = secrets.token_urlsafe(16)
        self.on_gone = on_gone
        self.arrival: asyncio.Future[Connection] = asyncio.get_running_loop().create_future()


class _LineSocket(asyncio.BufferedProtocol):
    """The arena's end of a local bot's socket. It takes about one line for each that it sends.

    A bot's code can reach its runner's socket, and a flood there would stall every game.
    """

    def __init__(self, accept: Callable[["_LineSocket"], Connection]) -> None:
        self._accept = accept
        self._buffer = memoryview(bytearray(_READ_BYTES))
        self._unfinished = b""
        self._lines_allowed = _SPARE_LINES

    def send(self, text: bytes) -> None:
        self._lines_allowed += 1
        if not self.transport.is_closing():
            self.transport.write(text + b"\n")
            if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self.transport.abort()

    def close(self) -> None:
        self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._connection = self._accept(self)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        *lines, self._unfinished = (self._unfinished + self._buffer[:nbytes]).split(b"\n")
        self._lines_allowed -= len(lines)
        if self._lines_allowed < 0 or len(self._unfinished) > MAX_MESSAGE_BYTES:
            self.transport.abort()
        for line in lines:
            if not self.transport.is_closing():
                self._connection.on_message(line)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.on_closed()


class LoopbackServer:
    """The server that local bots connect to. It admits only those that were invited."""

    def __init__(self) -> None:
        self._invited: dict[str, Invitation] = {}
        self._connections: dict[Connection, Invitation | None] = {}

    async def __aenter__(self) -> Self:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(self.new_socket, "127.0.0.1", 0)
        self.port: int = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for connection in list(self._connections):
            connection.socket.transport.abort()

    def new_socket(self) -> asyncio.BaseProtocol:
        return _LineSocket(self._accept)

    def invite(self, on_gone: Callable[[], None]) -> Invitation:
        invitation = Invitation(on_gone)
        self._invited[invitation.token] = invitation
        invitation.arrival.add_done_callback(lambda _: self._invited.pop(invitation.token, None))
        return invitation

    def on_hello(self, connection: Connection, hello: Hello) -> None:
        invitation = self._invited.get(hello.token or "")
        if invitation is None or invitation.arrival.done():
            raise Refusal("bad_token", "This server admits only the bots that it launched.")
        self._connections[connection] = invitation
        connection.welcome(hello.name)
        invitation.arrival.set_result(connection)

    def on_request(self, connection: Connection, request: Challenge | Queue) -> None:
        raise Refusal("not_offered", "This server plays only the games on its own schedule.")

    def on_gone(self, connection: Connection) -> None:
        if invitation := self._connections.pop(connection):
            invitation.on_gone()

    def _accept(self, socket: _LineSocket) -> Connection:
        connection = Connection(socket, self)
        self._connections[connection] = None
        return connection
