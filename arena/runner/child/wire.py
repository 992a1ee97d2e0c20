"""A blocking websocket client without threads, which would compete with the bot for the GIL."""

import socket
from collections import deque
from typing import Any

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import Event
from websockets.uri import WebSocketURI

from arena.protocol.limits import BOT_PATH

_READ_SIZE = 256 * 1024


class Wire:
    """Every method raises ConnectionError once the server has gone."""

    def __init__(self, connection: socket.socket, port: int) -> None:
        self._socket = connection
        self._buffer = memoryview(bytearray(_READ_SIZE))
        self._events: deque[Event] = deque()
        self._protocol = ClientProtocol(
            WebSocketURI(False, "127.0.0.1", port, BOT_PATH, ""), max_size=None
        )
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        self._next_event()
        if self._protocol.handshake_exc:
            raise ConnectionError(self._protocol.handshake_exc)

    def send(self, message: dict[str, Any]) -> None:
        self._protocol.send_text(orjson.dumps(message))
        self._flush()

    def receive(self) -> dict[str, Any]:
        message: dict[str, Any] = orjson.loads(self._next_frame(Opcode.TEXT).data)
        return message

    def _next_frame(self, opcode: Opcode) -> Frame:
        while True:
            event = self._next_event()
            if isinstance(event, Frame) and event.opcode is opcode:
                return event
            if isinstance(event, Frame) and event.opcode is Opcode.CLOSE:
                raise ConnectionError("the server said goodbye")

    def _next_event(self) -> Event:
        while not self._events:
            size = self._socket.recv_into(self._buffer)
            if not size:
                raise ConnectionError("the server has gone")
            self._protocol.receive_data(bytes(self._buffer[:size]))
            self._events += self._protocol.events_received()
            self._flush()
        return self._events.popleft()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._socket.sendall(data)
