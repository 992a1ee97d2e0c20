"""The server's socket, and the addresses that others reach it by."""

import errno
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import psutil

from arena.client.remote import Remote, trusted
from arena.common.addresses import is_loopback
from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.web.http.origins import Origins
from arena.web.http.tls import Certificate

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Endpoint:
    """Where a server listens, and how it is addressed."""

    listener: socket.socket
    certificate: Certificate | None
    origins: Origins
    urls: list[str]
    """As reached from elsewhere. The first is the one to hand out."""
    own_url: str
    """As reached from this machine."""


def is_in_clear(host: str, public: Remote | None, certificate: Certificate | None) -> bool:
    """Whether the users of a server with these options would cross a network unencrypted."""
    if certificate or (public and public.is_secure):
        return False
    return not is_loopback(host) or bool(public and not is_loopback(public.host))


@contextmanager
def open_endpoint(
    host: str, port: int, public: Remote | None, certificate: Certificate | None
) -> Iterator[Endpoint]:
    if certificate and public and not public.is_secure:
        raise ArenaError("With --tls-cert, --public-url must begin with https://.")
    with listen(host, port) as listener, ExitStack() as stack:
        port, is_secure = listener.getsockname()[1], certificate is not None
        names = certificate.names if certificate else []
        own = Remote(_EVERYWHERE.get(host, host), port, is_secure)
        direct = [Remote(each, port, is_secure) for each in _hosts(host, names)] or [own]
        shown = [public] if public else direct
        if certificate:  # on another port, the public address is a proxy's
            ours = (each.key for each in (own, *shown) if each.port == port)
            stack.enter_context(trusted(ours, certificate.pem))
        origins = Origins(host, public, is_secure=is_secure, certified=names)
        yield Endpoint(listener, certificate, origins, [each.url for each in shown], own.url)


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


def _hosts(host: str, certified: list[str]) -> list[str]:
    """Return the names or addresses by which others reach the server, the likeliest first."""
    # With a certificate, a browser accepts no name but those in it.
    if named := [each for each in certified if is_loopback(each) == is_loopback(host)]:
        return named
    found = [
        each.address
        for interface in (psutil.net_if_addrs().values() if host in _EVERYWHERE else ())
        for each in interface
        if each.family == socket.AF_INET and not is_loopback(each.address)
    ]
    # Containers' bridges and unconfigured cards have such addresses.
    return sorted(found, key=lambda each: (each.startswith("169.254."), each.startswith("172.")))
