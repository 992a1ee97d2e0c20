"""The check of the certificate: in its files, and as an entrant's command is shown it."""

import socket
import ssl
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from arena.client.remote import Remote
from arena.common.addresses import is_loopback, system_trust
from arena.doctor.findings import Finding, Setup, failure, ok, skipped, warning
from arena.web.http.tls import read_certificate

_TIMEOUT_SECONDS = 10
_NOTICE = timedelta(days=14)
_NOTICE_SHARE = 0.25
"""Of its life. Automatic renewal comes with a third left, so less means that it has failed."""


def check_certificate(setup: Setup) -> Iterator[Finding]:
    now, public = setup.clock.utc(), setup.public
    if own := read_certificate(setup.tls_cert, setup.tls_key):
        yield _validity(str(setup.tls_cert), own.fields, now)
    if public and public.is_secure:
        yield _as_served(public, now)
    elif public and not is_loopback(public.host):
        yield warning(
            f"{public.url} is not encrypted, so tokens cross the network in clear.",
            "Give the server --tls-cert and --tls-key, or put it behind a proxy that has them.",
        )
    elif not own:
        yield skipped("Give --tls-cert and --tls-key, or --public-url https://NAME.")


def _as_served(public: Remote, now: datetime) -> Finding:
    try:
        with (
            socket.create_connection((public.host, public.port), _TIMEOUT_SECONDS) as plain,
            system_trust().wrap_socket(plain, server_hostname=public.host) as secure,
        ):
            fields = secure.getpeercert()
    except ssl.SSLCertVerificationError as error:
        return failure(
            f"The certificate of {public.url} is not trusted: {error.verify_message}.",
            f"Serve a current one for {public.host}, followed by its chain. If you signed it "
            "yourself, entrants must name its authority's file in SSL_CERT_FILE.",
        )
    except OSError as error:
        return failure(
            f"{public.url} gives no certificate: {error.strerror or error}.",
            "Start the server and its proxy, and check the name's address and the firewall.",
        )
    if not fields:  # where the system and not OpenSSL has verified it
        return ok(f"The certificate of {public.url} is trusted.")
    return _validity(f"The certificate of {public.url}", fields, now)


def _validity(what: str, fields: Mapping[str, Any], now: datetime) -> Finding:
    start, end = (
        datetime.fromtimestamp(ssl.cert_time_to_seconds(fields[key]), UTC)
        for key in ("notBefore", "notAfter")
    )
    if end - now > min(_NOTICE, _NOTICE_SHARE * (end - start)):
        return ok(f"{what} is valid until {end:%Y-%m-%d %H:%M} UTC.")
    return warning(
        f"{what} expires at {end:%Y-%m-%d %H:%M} UTC.",
        "Renew it, and restart the server. If a proxy should have renewed it, read that one's log.",
    )
