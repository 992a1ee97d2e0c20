"""Where a websocket goes: to a bot's session, a person's, or the spectators."""

import asyncio
from collections import Counter
from collections.abc import Callable
from urllib.parse import parse_qsl

from websockets.http11 import Request

from arena.protocol.limits import BOT_PATH
from arena.protocol.refusal import Refusal, not_found
from arena.server import limits
from arena.server.sessions.metered import MeteredSocket
from arena.transport.websocket import Listener
from arena.web.http.connections import Connections, Peer
from arena.web.http.origins import Origins
from arena.web.site import Sites

PLAY_PATH = "/ws/play"
LIVE_PATH = "/ws/live"


class _Socket(MeteredSocket):
    on_lost: Callable[["_Socket"], None]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.on_lost(self)


class Gateway:
    """Accepts or rejects each websocket's handshake, by its origin, its path and the limits."""

    def __init__(self, origins: Origins, sites: Sites, connections: Connections) -> None:
        self._connections = connections
        self._origins = origins
        self._sites = sites
        self._kinds: dict[MeteredSocket, str] = {}
        self._open: Counter[str] = Counter()

    def new_socket(self) -> asyncio.Protocol:
        socket = _Socket(self._accept)
        socket.on_lost = self._forget
        return socket

    def close(self) -> None:
        for socket in list(self._kinds):
            if not socket.transport.is_closing():
                socket.transport.close()

    def _accept(self, socket: MeteredSocket, request: Request) -> Listener:
        def header(name: str) -> str | None:
            return ",".join(request.headers.get_all(name)) or None

        path, _, query = request.path.partition("?")
        self._origins.check(header("Host"), header("Origin"))
        site, path = self._sites.find(path)
        numbers = _numbers_in(query)
        if path == LIVE_PATH:
            self._count(socket, "spectators", limits.MAX_SPECTATORS)
            return site.spectators.admit(socket, numbers.get("game"), numbers.get("tournament"))
        if path not in (BOT_PATH, PLAY_PATH):
            raise not_found(f"Bots connect to {BOT_PATH}.")
        self._count(socket, "connections", limits.MAX_CONNECTIONS)
        address = self._origins.client_address(_peer_of(socket)[0], header("X-Forwarded-For"))
        seat = numbers.get("seat", 0) % 2 if path == PLAY_PATH else None
        return site.hosted.open_session(socket, address, seat)

    def _count(self, socket: MeteredSocket, kind: str, most: int) -> None:
        if self._open[kind] >= most:
            raise Refusal("busy", f"This server takes {most} {kind} at most.")
        if not self._connections.keep_as_websocket(_peer_of(socket)):
            most = self._connections.capacity.websockets
            raise Refusal("busy", f"This server takes {most} websockets at most.")
        self._open[kind] += 1
        self._kinds[socket] = kind

    def _forget(self, socket: MeteredSocket) -> None:
        if kind := self._kinds.pop(socket, None):
            self._open[kind] -= 1


def _peer_of(socket: MeteredSocket) -> Peer:
    return tuple(socket.transport.get_extra_info("peername") or [""])[:2]


def _numbers_in(query: str) -> dict[str, int]:
    return {key: int(value) for key, value in parse_qsl(query[:200]) if value.isdecimal()}
