"""A server's address as people type it, its certificate, and blocking calls to its JSON API."""

import json
import re
import ssl
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import orjson

from arena.common import assets, user_config
from arena.common.addresses import is_loopback, system_trust
from arena.common.dates import with_local_times
from arena.common.errors import ArenaError
from arena.common.text import quote, shorten
from arena.protocol.limits import BOT_PATH
from arena.protocol.refusal import Refusal

if TYPE_CHECKING:
    import httpx

_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_TIMEOUT_SECONDS = 30
_MAX_ANSWER_BYTES = 64 * 2**20
_PATIENT_SECONDS = 1800
_NAME = r"[\w.-]+"


class Unreachable(ArenaError):
    """No answer came from a server."""


@dataclass(frozen=True)
class Remote:
    """A server, as its clients address it."""

    host: str
    port: int
    is_secure: bool
    competition: str | None = None
    """The NAME of `/c/NAME`. Without one, a server means its first."""

    @classmethod
    def parse(cls, url: str) -> Self:
        """Read the address of any of a server's pages or sockets, with or without the scheme."""
        text = url.strip()
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            is_secure, host = _SECURE[parts.scheme], (parts.hostname or "").encode("idna").decode()
            if re.fullmatch(r"[\w.:-]+", host):
                named = re.match(rf"/c/({_NAME})", parts.path)
                port = parts.port or (443 if is_secure else 80)
                return cls(host, port, is_secure, named[1] if named else None)
        except (KeyError, ValueError):
            pass
        raise ArenaError(f"{quote(url)} is no server's address. Write it like http://host:8000.")

    @classmethod
    def parse_site(cls, url: str) -> Self:
        """Read a `--public-url`, which has a scheme and no path."""
        scheme, _, rest = url.strip().partition("://")
        if scheme.lower() not in ("http", "https") or "/" in rest.rstrip("/"):
            raise ArenaError("--public-url must be a whole site, like https://arena.example.org.")
        return cls.parse(url)

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == (443 if self.is_secure else 80) else f":{self.port}"
        base = f"/c/{self.competition}" if self.competition else ""
        return f"{'https' if self.is_secure else 'http'}://{host}{port}{base}"

    @property
    def bot_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}{BOT_PATH}"

    @property
    def key(self) -> str:
        """The address in a form that is fit for a file's name, and the same for all of loopback."""
        return (
            f"{'localhost' if is_loopback(self.host) else self.host.replace(':', '_')}-{self.port}"
        )

    def tls(self) -> ssl.SSLContext | None:
        return _context_for(self.key) if self.is_secure else None

    def untrusted(self, reason: str) -> ArenaError:
        return ArenaError(
            f"The certificate of {self.url} is not trusted: {reason.rstrip('.')}. Use the address "
            "that the server printed. If the organiser gave you a certificate, name its file in "
            "SSL_CERT_FILE."
        )

    def call(self, path: str, body: Any = None, secret: str | None = None) -> Any:
        """Ask the API, and return its JSON: a GET, or with a body a POST, or for bytes a PUT."""
        try:
            return orjson.loads(self.fetch(path, body, secret))
        except orjson.JSONDecodeError:
            raise ArenaError(f"{self.url} is not a Dots Arena server. Check the address.") from None

    def fetch_asset(self, digest: str) -> None:
        if not assets.has(digest) and assets.put(self.fetch(f"/api/assets/{digest}")) != digest:
            raise ArenaError(f"{self.url} sent a damaged file for {digest}. Try again.")

    def fetch(
        self, path: str, body: Any = None, secret: str | None = None, into: IO[bytes] | None = None
    ) -> bytes:
        """Make a request. A large answer, which may take long to come, goes `into` a file."""
        import httpx  # slow to import, and a server needs only the address

        is_file = isinstance(body, bytes)
        headers = {"Content-Type": f"application/{'octet-stream' if is_file else 'json'}"}
        if secret:
            headers["Authorization"] = f"Bearer {secret}"
        proxy = self._proxy()
        try:
            # No redirect is followed: it would carry the secret to wherever it points.
            with httpx.stream(
                "GET" if body is None else "PUT" if is_file else "POST",
                self.url + path,
                content=body if body is None or is_file else json.dumps(body),
                headers=headers,
                proxy=proxy,
                trust_env=False,
                # The system's authorities, as the websocket uses, rather than httpx's own list.
                verify=self.tls() or False,
                timeout=httpx.Timeout(
                    _PATIENT_SECONDS if into or is_file else _TIMEOUT_SECONDS,
                    connect=_TIMEOUT_SECONDS,
                ),
            ) as response:
                if into and response.is_success:
                    into.writelines(response.iter_bytes())
                    return b""
                content = next(response.iter_bytes(_MAX_ANSWER_BYTES), b"")
        except (httpx.HTTPError, httpx.InvalidURL, ValueError, ImportError) as error:
            if proxy and not isinstance(error, httpx.HTTPError):
                raise self.proxy_error(is_socks=proxy.startswith("socks")) from None
            if refused := _certificate_error_behind(error):
                raise self.untrusted(refused.verify_message) from None
            remedy = "proxy setting" if proxy else "address"
            if (
                isinstance(error, httpx.RemoteProtocolError | httpx.ReadError)
                and not self.is_secure
            ):
                remedy += ", which may need https://"
            raise Unreachable(
                f"Cannot reach {self.url}: {str(error).rstrip('.')}. "
                f"Check the {remedy}, and that `arena serve` is running."
            ) from None
        if not response.is_success:
            with suppress(ValueError, LookupError, TypeError):
                answer = orjson.loads(content)
                message = with_local_times(shorten(str(answer["message"]), 500))
                raise Refusal(answer.get("code", ""), message, answer=answer)
            raise ArenaError(self._explain(response))
        return content

    def proxy_error(self, *, is_socks: bool) -> ArenaError:
        """The error for a bad proxy setting, which is not quoted since it may hold a password."""
        fault = "names a SOCKS proxy, which is not supported" if is_socks else "is not valid"
        return ArenaError(
            f"Your proxy setting {fault}. Set https_proxy and http_proxy to an address like "
            f"http://proxy:3128, or go without a proxy by setting no_proxy to {self.host}."
        )

    def _proxy(self) -> str | None:
        if is_loopback(self.host) or proxy_bypass(f"{self.host}:{self.port}"):
            return None
        proxy = getproxies().get("https" if self.is_secure else "http")
        return f"http://{proxy}" if proxy and "://" not in proxy else proxy

    def _explain(self, response: "httpx.Response") -> str:
        if moved := response.headers.get("Location"):
            return f"{self.url} points on to {shorten(moved, 200)}. Use that address."
        remedy = "the address and your proxy setting" if self._proxy() else "the address"
        status = response.status_code
        return f"{self.url} answers {status}, unlike a Dots Arena server. Check {remedy}."


def checked_competition(name: str) -> str:
    if not re.fullmatch(_NAME, name):
        raise ArenaError(f"{quote(name)} is no competition's name. Give the one in its file.")
    return name


def _certificate_error_behind(error: BaseException | None) -> ssl.SSLCertVerificationError | None:
    if error is None or isinstance(error, ssl.SSLCertVerificationError):
        return error
    return _certificate_error_behind(error.__cause__ or error.__context__)


def _context_for(server: str) -> ssl.SSLContext:
    """Trust the system's certificates, or that of this user's own server at this address."""
    # A server's own machine reaches it by a name that its certificate lacks, such as 127.0.0.1.
    with suppress(OSError, ValueError):
        return trusting_only(_certificate_of(server).read_text(encoding="ascii"))
    return system_trust()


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
    files = {_certificate_of(server) for server in servers}
    try:
        for file in files:
            user_config.write_private(file, pem)
        yield
    finally:
        for file in files:
            with suppress(OSError):
                file.unlink()


def _certificate_of(server: str) -> Path:
    return user_config.folder() / "certificates" / f"{server}.pem"
