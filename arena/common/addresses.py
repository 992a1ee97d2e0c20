"""Other machines' addresses: which are loopback, which may get secrets, and whom to trust."""

import ipaddress
import os
import ssl
from urllib.parse import urlsplit

import truststore

from arena.common.errors import ArenaError
from arena.common.text import quote


def is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(host).is_loopback if is_ip_address(host) else host == "localhost"


def checked_url(url: str, what: str = "An address") -> str:
    """Return an address that secrets may be sent to: HTTPS, or HTTP within this machine."""
    try:
        parts = urlsplit(url)
        is_local = parts.scheme == "http" and is_loopback(parts.hostname or "")
        is_whole = parts.hostname and parts.port != 0 and "@" not in parts.netloc
        if (parts.scheme == "https" or is_local) and is_whole and url.split() == [url]:
            return url
    except ValueError:
        pass
    raise ArenaError(f"{what} must be like https://NAME/PATH, not {quote(url)}.")


def system_trust() -> ssl.SSLContext:
    """A TLS context that trusts what the system does, or else what OpenSSL's variables name."""
    # On macOS and Windows, truststore would ignore those.
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return ssl.create_default_context()
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
