"""The server of a local run: on loopback, on a free port, for invited bots only."""

import asyncio
import secrets
from collections.abc import Callable
from http import HTTPStatus
from typing import Self

from websockets.frames import Frame
from websockets.http11 import Request

from arena.protocol.limits import BOT_PATH
from arena.protocol.messages import Challenge, Hello, Queue, Refusal
from arena.transport.connection import Connection
from arena.transport.websocket import SLICE_BYTES, Rejected, WebSocket

_SPARE_FRAMES = 20  # for the hello, and for control frames


class Invitation:
    """Admits one connection."""

    def __init__(self, on_gone: Callable[[], None]) -> None:
        self.token = secrets.token_urlsafe(16)
        self.on_gone = on_gone
        self.arrival: asyncio.Future[Connection] = asyncio.get_running_loop().create_future()


class _AnswersOnly(WebSocket):
    """A bot's code can reach its runner's socket, and a flood there would stall every game."""

    _frames_allowed = _SPARE_FRAMES

    def send(self, text: bytes) -> None:
        self._frames_allowed += 1
        super().send(text)

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), SLICE_BYTES):
            if self._frames_allowed >= 0:
                super().data_received(data[start : start + SLICE_BYTES])

    def frame_received(self, frame: Frame) -> None:
        self._frames_allowed -= 1
        if self._frames_allowed >= 0:
            super().frame_received(frame)
        else:
            self.transport.abort()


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

    def new_socket(self) -> WebSocket:
        return _AnswersOnly(self._accept)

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

    def _accept(self, socket: WebSocket, request: Request) -> Connection:
        if request.path != BOT_PATH:
            raise Rejected(HTTPStatus.NOT_FOUND, f"Bots connect to {BOT_PATH}.")
        connection = Connection(socket, self)
        self._connections[connection] = None
        return connection
