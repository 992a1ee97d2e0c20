"""Which certificates a client trusts: the system's, or that of this user's own running server.

A server's own machine reaches it by a name that its certificate does not have, such as 127.0.0.1.
"""

import ssl
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.common import user_config


def context_for(server: str) -> ssl.SSLContext:
    """The TLS context for a server, given the key of its address."""
    with suppress(OSError, ValueError):
        return trusting_only(_file_of(server).read_text(encoding="ascii"))
    return ssl.create_default_context()


def trusting_only(pem: str) -> ssl.SSLContext:
    """A TLS context that trusts this very certificate, under any name and whoever signed it."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    context.load_verify_locations(cadata=pem)
    return context


@contextmanager
def trusted(servers: Iterable[str], pem: str) -> Iterator[None]:
    """Have this user's commands expect the certificate at these addresses, during the block."""
    files = {_file_of(server) for server in servers}
    try:
        for file in files:
            user_config.write_private(file, pem)
        yield
    finally:
        for file in files:
            with suppress(OSError):
                file.unlink()


def _file_of(server: str) -> Path:
    return user_config.folder() / "certificates" / f"{server}.pem"
