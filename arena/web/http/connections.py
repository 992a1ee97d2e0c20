"""The clients' connections: accepted while there is room, and closed when they idle.

asyncio's own server accepts all that knock, which would use up the files that the games need.
Here the excess waits in the system's queue, and is answered a few at a time.
"""

import asyncio
import socket
import ssl
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

from arena.protocol.limits import HELLO_SECONDS
from arena.server.background import Tasks, log
from arena.server.limits import Capacity

_BACKLOG = 4096
_LOOK_SECONDS = 0.01
_CUT_AT_ONCE = 20
_GRACE_SECONDS = 0.1
_TLS_GRACE_SECONDS = 1
"""How long a connection may go without a request while others wait for its place."""
_QUIET_SECONDS = 3600
_LAST_DATA_RECEIVED = struct.Struct("52xI")
"""Linux's `tcp_info`, as far as the milliseconds since data last came."""

Peer = tuple[Any, ...]


class _Connection(socket.socket):
    """An accepted socket, which says when it is closed."""

    on_closed: Callable[[], None]
    transport: asyncio.Transport | None = None
    idle_since: float | None = None
    _timer: asyncio.TimerHandle | None = None

    def set_idle(self, is_idle: bool) -> None:
        if self._timer:
            self._timer.cancel()
        self.idle_since = monotonic() if is_idle else None
        if is_idle:
            self._timer = asyncio.get_running_loop().call_later(HELLO_SECONDS, self._time_out)

    def is_spare(self, grace: float) -> bool:
        """Whether it has idled so long, and is not just slow to read its answer."""
        idle = 0 if self.idle_since is None else monotonic() - self.idle_since
        is_open = self.transport and not self.transport.is_closing()
        is_sending = is_open and self.transport and self.transport.get_write_buffer_size()
        return idle > (HELLO_SECONDS if is_sending else grace)

    def cut(self) -> None:
        """Shut it down, so that its reader sees the end, also in the middle of TLS's handshake."""
        self.set_idle(False)
        with suppress(OSError):
            self.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        super().close()
        self.set_idle(False)
        self.on_closed()

    def _time_out(self) -> None:
        # After a stall, a request that has been waiting is read in this same turn of the loop.
        self._timer = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._close_idle)

    def _close_idle(self) -> None:
        if self.transport and not self.transport.is_closing():
            self.transport.close()


class Connections:
    """Counts the connections, which are HTTP's until one is kept as a websocket."""

    def __init__(self, capacity: Capacity, tls: ssl.SSLContext | None = None) -> None:
        self.capacity = capacity
        self._tls = tls
        self._http: dict[Peer, _Connection] = {}
        self._websockets: dict[Peer, _Connection] = {}
        self._warned_at = -float("inf")

    @property
    def is_full(self) -> bool:
        return len(self._http) >= self.capacity.http_connections

    async def accept(
        self, listener: socket.socket, new_http: Callable[[], asyncio.Protocol]
    ) -> None:
        """Accept connections until this is cancelled."""
        listener.setblocking(False)
        listener.listen(_BACKLOG)
        opening = Tasks()
        try:
            while True:
                try:
                    accepted, address = await asyncio.get_running_loop().sock_accept(listener)
                except OSError as error:
                    if not isinstance(error, ConnectionError):
                        self.warn(f"cannot accept a connection: {error.strerror}")
                    await asyncio.sleep(_LOOK_SECONDS)
                    continue
                opening.start(self._open(self._count(accepted, address[:2]), new_http))
                await self._make_room()
        finally:
            await opening.close()

    @contextmanager
    def in_use(self, peer: Peer) -> Iterator[None]:
        """Keep a connection from being closed as idle while its request is answered."""
        if connection := self._http.get(peer):
            connection.set_idle(False)
        try:
            yield
        finally:
            if connection and connection is self._http.get(peer):
                connection.set_idle(True)

    def seconds_since_data(self, peer: Peer) -> float:
        """How long ago the system last received data from a client. Only Linux tells; else 0."""
        if sys.platform == "linux" and (connection := self._http.get(peer)):
            info = connection.getsockopt(socket.SOL_TCP, socket.TCP_INFO, _LAST_DATA_RECEIVED.size)
            return int(_LAST_DATA_RECEIVED.unpack(info)[0]) / 1000
        return 0

    def keep_as_websocket(self, peer: Peer) -> bool:
        """Count a connection as a websocket from now on. Return False if there is no room."""
        if len(self._websockets) >= self.capacity.websockets:
            self.warn(f"has {self.capacity.websockets} websockets open, and refuses more")
            return False
        if connection := self._http.pop(peer, None):
            connection.set_idle(False)
            self._websockets[peer] = connection
        return True

    def warn(self, state: str) -> None:
        """Tell the organiser why clients are turned away, but once an hour at most."""
        if monotonic() - self._warned_at > _QUIET_SECONDS:
            self._warned_at, why = monotonic(), ""
            if files := self.capacity.scarce_files:
                why = (
                    f" The system allows it only {files} open files. For more, raise the hard "
                    "limit that `ulimit -Hn` shows, or LimitNOFILE under systemd."
                )
            log.warning("The server %s.%s", state, why)

    def _count(self, accepted: socket.socket, peer: Peer) -> _Connection:
        def forget() -> None:
            for kind in (self._http, self._websockets):
                if kind.get(peer) is connection:
                    del kind[peer]

        connection = _Connection(accepted.family, accepted.type, accepted.proto, accepted.detach())
        connection.on_closed, self._http[peer] = forget, connection
        connection.set_idle(True)
        return connection

    async def _open(
        self, connection: _Connection, new_http: Callable[[], asyncio.Protocol]
    ) -> None:
        try:
            connection.transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
                new_http,
                connection,
                ssl=self._tls,
                ssl_handshake_timeout=HELLO_SECONDS if self._tls else None,
            )
        except OSError:  # no TLS, or a client that does not trust the certificate
            connection.cut()

    async def _make_room(self) -> None:
        await asyncio.sleep(0)  # one a turn of the loop, so that a crowd holds up no game
        grace = _TLS_GRACE_SECONDS if self._tls else _GRACE_SECONDS
        while len(self._http) > (most := self.capacity.http_connections):
            spares = [each for each in self._http.values() if each.is_spare(grace)]
            await asyncio.sleep(_LOOK_SECONDS)  # so a request that came during a stall is read
            for each in spares[:_CUT_AT_ONCE]:
                if each.is_spare(grace):
                    self.warn(f"takes {most} HTTP connections at once, and closes idle ones")
                    each.cut()
