"""A websocket client light enough that one process can be a thousand bots."""

import asyncio
from typing import Any, Self, cast

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Response
from websockets.protocol import State
from websockets.uri import parse_uri

JUNK = b"\x81\x82\0\0\0\0{}" * 20_000
"""Frames that each hold an empty object."""


class Client(asyncio.Protocol):
    async def connect(self, port: int, path: str = "/ws/bot") -> Self:
        loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = loop.create_future()
        self.protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}"), max_size=None)
        await loop.create_connection(lambda: self, "127.0.0.1", port)
        return self

    def on_open(self) -> None:
        pass

    def on_message(self, message: dict[str, Any]) -> None:
        pass

    def send(self, kind: str, **fields: Any) -> None:
        if self.protocol.state is State.OPEN and not self.transport.is_closing():
            self.protocol.send_text(orjson.dumps({"type": kind, **fields}))
            self._flush()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.protocol.send_request(self.protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self.protocol.receive_data(data)
        for event in self.protocol.events_received():
            if isinstance(event, Response):
                self.on_open()
            elif isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self.on_message(orjson.loads(event.data))
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.closed.done():
            self.closed.set_result(None)

    def _flush(self) -> None:
        for data in self.protocol.data_to_send():
            if not data:
                self.transport.close()
            elif not self.transport.is_closing():
                self.transport.write(data)


def free_lines(gamestate: dict[str, Any]) -> list[Any]:
    return [line[:2] for line in gamestate["Grid"] if line[2] < 0]
