"""The server's socket, and the addresses that others reach it by."""

import errno
import socket

import psutil

from arena import open_files
from arena.addresses import is_loopback
from arena.client.remote import Remote
from arena.errors import ArenaError
from arena.server import limits
from arena.text import quote

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_SPARE_FILES = 2000


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise ArenaError("--port must be between 0 and 65535. With 0, a free one is chosen.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            raise ArenaError(f"Port {port} is in use or reserved. Choose another --port.") from None
        raise ArenaError(
            f"{quote(host)} is not an address of this machine. For all of them, use --host 0.0.0.0."
        ) from None
    # asyncio turns Nagle's delay off only on sockets that were made with the protocol named.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())


def own_address(host: str, port: int) -> Remote:
    """As reached from this machine."""
    return Remote(_EVERYWHERE.get(host, host), port, is_secure=False)


def addresses(host: str, port: int) -> list[Remote]:
    """As reached from elsewhere, the likeliest first."""
    found = [
        each.address
        for interface in (psutil.net_if_addrs().values() if host in _EVERYWHERE else ())
        for each in interface
        if each.family == socket.AF_INET and not is_loopback(each.address)
    ]
    # Containers' bridges and unconfigured cards have such addresses.
    found.sort(key=lambda address: (address.startswith("169.254."), address.startswith("172.")))
    return [Remote(each, port, is_secure=False) for each in found] or [own_address(host, port)]


def allow_many_sockets() -> None:
    """The usual limit of open files, 256 or 1,024, is far below the limit of connections."""
    connections = limits.MAX_CONNECTIONS + limits.MAX_SPECTATORS + limits.MAX_HTTP_CONNECTIONS
    open_files.allow(connections + _SPARE_FILES)
