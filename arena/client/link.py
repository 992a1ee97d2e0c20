"""A connection to a server that comes back by itself, and knows its round trip."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from arena.addresses import is_loopback
from arena.client.remote import Remote
from arena.errors import ArenaError
from arena.protocol.messages import Message

GIVE_UP_SECONDS = 3600
_FIRST_RETRY_SECONDS = 0.02
_LAST_RETRY_SECONDS = 1.0
_STEADY_SECONDS = 2
_PING_SECONDS = 1.0
_PONG_SECONDS = 10
_PINGS_REMEMBERED = 5
_RELAY_MS = 5
_MAX_MESSAGE_BYTES = 16 * 2**20


class Dropped(Exception):
    """The server closed the connection for a reason that may pass."""


class Link:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._socket: ClientConnection | None = None
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._round_trips: deque[float] = deque([0.0], _PINGS_REMEMBERED)

    @property
    def round_trip_ms(self) -> float:
        """The worst of late, since a reply that is early costs far less than one that is late."""
        return max(self._round_trips) * 1000 + _RELAY_MS

    def send(self, message: Message) -> None:
        """Lost if the connection is down."""
        if self._socket:
            self._outbox.put_nowait(message.encode())

    async def flush(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._outbox.join(), 1)

    async def receive(self) -> dict[str, Any]:
        assert self._socket is not None
        with suppress(orjson.JSONDecodeError):
            if isinstance(message := orjson.loads(await self._socket.recv(decode=False)), dict):
                return message
        raise ArenaError(f"{self._remote.url} does not speak the protocol. Check the address.")

    async def keep_up(
        self, session: Callable[[], Awaitable[None]], on_drop: Callable[[str], None]
    ) -> None:
        """Run `session` on connection after connection, until it returns."""
        pause, last_steady = _FIRST_RETRY_SECONDS, monotonic()
        while True:
            began = monotonic()
            try:
                return await self._connect_once(session)
            except (OSError, WebSocketException, Dropped) as error:
                on_drop(str(error))
                was_up = not isinstance(error, OSError) and monotonic() - began > _STEADY_SECONDS
            if was_up:
                pause, last_steady = _FIRST_RETRY_SECONDS, monotonic()
            elif monotonic() - last_steady > GIVE_UP_SECONDS:
                raise ArenaError(f"{self._remote.url} has been away for an hour. Try again later.")
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, _LAST_RETRY_SECONDS)

    async def _connect_once(self, session: Callable[[], Awaitable[None]]) -> None:
        is_local = is_loopback(self._remote.host)
        async with connect(
            self._remote.bot_url,
            compression=None,
            proxy=None if is_local else True,
            ping_interval=None,
            close_timeout=1,
            max_size=_MAX_MESSAGE_BYTES,
        ) as socket:
            await self._ping(socket)
            self._socket, self._outbox = socket, asyncio.Queue()
            chores = [asyncio.create_task(chore(socket)) for chore in (self._write, self._beat)]
            try:
                await session()
            finally:
                self._socket = None
                for chore in chores:
                    chore.cancel()
                await asyncio.gather(*chores, return_exceptions=True)

    async def _write(self, socket: ClientConnection) -> None:
        while True:
            await socket.send(await self._outbox.get(), text=True)
            self._outbox.task_done()

    async def _beat(self, socket: ClientConnection) -> None:
        try:
            while True:
                await asyncio.sleep(_PING_SECONDS)
                await self._ping(socket)
        except TimeoutError:
            socket.transport.abort()

    async def _ping(self, socket: ClientConnection) -> None:
        async with asyncio.timeout(_PONG_SECONDS):
            self._round_trips.append(await (await socket.ping()))
