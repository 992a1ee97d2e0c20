"""The server's certificate and key."""

import re
import ssl
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from arena.client.remote import trusting_only
from arena.common.addresses import is_ip_address
from arena.common.errors import ArenaError
from arena.common.files import read_bytes

_MAX_BYTES = 2**20
_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----[\w\s+/=]+-----END CERTIFICATE-----")
_HANDSHAKE_STEPS = 4


@dataclass(frozen=True)
class Certificate:
    """What a server proves itself with."""

    context: ssl.SSLContext
    pem: str
    """The server's own certificate, without those of its chain."""
    names: list[str]
    """The hosts that it is for, but for wildcards."""
    fields: dict[str, Any]
    """As `getpeercert` gives them."""


def read_certificate(file: Path | None, key: Path | None) -> Certificate | None:
    if not (file and key):
        if file or key:
            raise ArenaError("--tls-cert and --tls-key go together. Both may name one file.")
        return None
    own, has_key = _CERTIFICATE.search(read_bytes(file, _MAX_BYTES)), _has_key(key)
    if not own:
        hint = "Are --tls-cert and --tls-key swapped?" if _has_key(file) else _pem("CERTIFICATE")
        raise ArenaError(f"{file} holds no certificate. {hint}")
    if not has_key:
        raise ArenaError(f"{key} holds no private key. {_pem('PRIVATE KEY')}")

    def refuse_passphrase() -> NoReturn:
        raise ArenaError(f"{key} has a passphrase. Take it off with: openssl pkey -in {key}")

    context, pem = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), own[0].decode()
    try:
        context.load_cert_chain(file, key, refuse_passphrase)
        seen = _as_a_client_sees_it(context, pem)
    except ssl.SSLCertVerificationError as error:
        raise ArenaError(f"{file} cannot be used: {error.verify_message}. Get a new one.") from None
    except ssl.SSLError as error:
        reason = (error.reason or "damaged").lower().replace("_", " ")
        if reason in ("key values mismatch", "no certificate assigned"):
            raise ArenaError(f"{key} is not the key of the first certificate in {file}.") from None
        raise ArenaError(f"{file} and {key} cannot be used: {reason}.") from None
    hosts = (name.lower() for kind, name in seen.get("subjectAltName", ()) if kind != "email")
    names = [host for host in hosts if is_ip_address(host) or re.fullmatch(r"[\w.-]+", host)]
    return Certificate(context, pem, names, seen)


def _has_key(file: Path) -> bool:
    return b"PRIVATE KEY-----" in read_bytes(file, _MAX_BYTES)


def _pem(kind: str) -> str:
    return f"It must be in the PEM format, with a line like -----BEGIN {kind}-----."


def _as_a_client_sees_it(context: ssl.SSLContext, pem: str) -> dict[str, Any]:
    """Read and check a certificate. The standard library does that only in a handshake."""
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = trusting_only(pem).wrap_bio(down, up)
    server = context.wrap_bio(up, down, server_side=True)
    for side in (client, server) * _HANDSHAKE_STEPS:
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    return client.getpeercert() or {}
