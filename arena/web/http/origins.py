"""Which names this server answers to, and whose pages may talk to it.

Checking Host stops a site that points its own name at this machine. Checking Origin stops one
that simply sends its requests here.
"""

import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from arena.client.remote import Remote
from arena.common.addresses import is_ip_address, is_loopback
from arena.common.text import quote
from arena.protocol.refusal import Refusal


class Origins:
    """The host names and page origins that this server accepts."""

    def __init__(
        self,
        host: str,
        public: Remote | None,
        *,
        is_secure: bool = False,
        certified: Iterable[str] = (),
    ) -> None:
        """Allow the server's own names. If it `is_secure`, `certified` has its certificate's."""
        self._public = public
        self._scheme = "https" if is_secure else "http"
        self._takes_any_ip = public is None and not is_loopback(host)
        self._names = {public.host} if public else set()
        if self._takes_any_ip:
            machine = socket.gethostname().lower()
            self._names = {host.lower(), machine, f"{machine.partition('.')[0]}.local"}
        if public is None:
            self._names.update(certified)

    def check(self, host: str | None, origin: str | None) -> None:
        if not self._is_ours(_name_in(host or "")):
            message = (
                f"This server does not answer to the Host {quote(host)}. Use the address that it "
                "printed, or start it with --public-url."
            )
            raise Refusal("bad_host", message)
        if origin is not None and origin.lower() not in self._origins_of((host or "").lower()):
            message = f"Pages from the Origin {quote(origin)} may not use this server."
            raise Refusal("bad_origin", message)

    def own(self, host: str) -> str:
        """Return the server's origin for a browser that has asked for it by this checked Host."""
        return self._public.url if self._public else f"{self._scheme}://{host.lower()}"

    def client_address(self, peer: str, forwarded_for: str | None) -> str:
        """Return who is asking. Only a proxy on this machine is believed, in what it added."""
        if self._public and forwarded_for and is_loopback(peer):
            return forwarded_for.rpartition(",")[2].strip()[:64]
        return peer

    def _origins_of(self, host: str) -> list[str]:
        if self._public is None:
            return [f"{self._scheme}://{host}"]
        return [self._public.url] + [f"{self._scheme}://{host}"] * is_loopback(_name_in(host))

    def _is_ours(self, name: str) -> bool:
        is_known = name in self._names or is_loopback(name)
        return is_known or (self._takes_any_ip and is_ip_address(name))


def _name_in(host: str) -> str:
    try:
        parts = urlsplit(f"//{host}")
        return (parts.hostname or "") if parts.netloc == host and "@" not in host else ""
    except ValueError:
        return ""
