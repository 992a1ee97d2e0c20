"""A connection to a server that comes back by itself, and knows its round trip."""

import asyncio
import ssl
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import (
    InvalidProxy,
    InvalidProxyStatus,
    InvalidStatus,
    WebSocketException,
)

from arena.client.remote import Remote
from arena.common.addresses import is_loopback
from arena.common.errors import ArenaError
from arena.common.text import quote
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
_BUSY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class ConnectionDropped(Exception):
    """The server closed the connection for a reason that may pass."""


class ServerConnection:
    """A websocket to a server, which is opened again whenever it drops."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._socket: ClientConnection | None = None
        self._has_connected = False
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._round_trips: deque[float] = deque([0.0], _PINGS_REMEMBERED)

    @property
    def round_trip_ms(self) -> float:
        """The longest recent round trip: an early reply costs far less than a late one."""
        return max(self._round_trips) * 1000 + _RELAY_MS

    def send(self, message: Message) -> None:
        """Queue a message. It is lost if the connection is down."""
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

    async def run(
        self, session: Callable[[], Awaitable[None]], on_drop: Callable[[str], None]
    ) -> None:
        """Run `session` on connection after connection, until it returns."""
        pause, last_steady = _FIRST_RETRY_SECONDS, monotonic()
        while True:
            began = monotonic()
            try:
                return await self._connect_once(session)
            except (OSError, WebSocketException, ConnectionDropped) as error:
                on_drop(str(error))
                was_up = not isinstance(error, OSError) and monotonic() - began > _STEADY_SECONDS
            if was_up:
                pause, last_steady = _FIRST_RETRY_SECONDS, monotonic()
            elif monotonic() - last_steady > GIVE_UP_SECONDS:
                raise ArenaError(f"{self._remote.url} has been away for an hour. Try again later.")
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, _LAST_RETRY_SECONDS)

    async def _connect_once(self, session: Callable[[], Awaitable[None]]) -> None:
        async with await self._open() as socket:
            self._has_connected = True
            await self._ping(socket)
            self._socket, self._outbox = socket, asyncio.Queue()
            tasks = [
                asyncio.create_task(task(socket)) for task in (self._write, self._keep_pinging)
            ]
            try:
                await session()
            finally:
                self._socket = None
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    async def _open(self) -> ClientConnection:
        """Connect to the server. Raises ArenaError for whatever trying again would not mend."""
        remote = self._remote
        try:
            return await connect(
                remote.bot_url,
                ssl=remote.tls(),
                compression=None,
                proxy=None if is_loopback(remote.host) else True,
                ping_interval=None,
                close_timeout=1,
                max_size=_MAX_MESSAGE_BYTES,
            )
        except ssl.SSLCertVerificationError as error:
            raise remote.untrusted(error.verify_message) from None
        except (InvalidProxy, ValueError, ImportError) as error:
            raise remote.proxy_error(is_socks=isinstance(error, ImportError)) from None
        except (InvalidStatus, InvalidProxyStatus) as error:
            raise self._refusal(error) from None

    def _refusal(self, error: InvalidStatus | InvalidProxyStatus) -> Exception:
        status, url = error.response.status_code, self._remote.bot_url
        said = bytes(error.response.body or b"").decode(errors="replace").strip()
        answer = f"HTTP {status}" + (f", {quote(said)}" if said and said[0] != "<" else "")
        # Some reverse proxies answer 404 while the server behind them restarts.
        is_away = status == HTTPStatus.NOT_FOUND and self._has_connected
        if is_away or status in _BUSY or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return ConnectionDropped(answer)
        if isinstance(error, InvalidProxyStatus):
            return ArenaError(
                f"Your proxy refuses to connect to {url} ({answer}). Check its name and password "
                f"in https_proxy, or go without it by setting no_proxy to {self._remote.host}."
            )
        return ArenaError(
            f"{url} refuses the connection ({answer}). Use the address that the server printed. "
            "A reverse proxy in front of it must pass websockets on."
        )

    async def _write(self, socket: ClientConnection) -> None:
        while True:
            await socket.send(await self._outbox.get(), text=True)
            self._outbox.task_done()

    async def _keep_pinging(self, socket: ClientConnection) -> None:
        try:
            while True:
                await asyncio.sleep(_PING_SECONDS)
                await self._ping(socket)
        except TimeoutError:
            socket.transport.abort()

    async def _ping(self, socket: ClientConnection) -> None:
        async with asyncio.timeout(_PONG_SECONDS):
            self._round_trips.append(await (await socket.ping()))
