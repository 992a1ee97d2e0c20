"""A server's address as people type it, and blocking calls to its JSON API."""

import http.client
import json
import re
import urllib.request
from dataclasses import dataclass
from typing import Any, Self
from urllib.error import HTTPError
from urllib.parse import urlsplit

import orjson

from arena import assets
from arena.addresses import is_loopback
from arena.errors import ArenaError
from arena.protocol.limits import BOT_PATH
from arena.text import quote, shorten

_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_TIMEOUT_SECONDS = 30
_MAX_ANSWER_BYTES = 64 * 2**20


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would carry the secret to wherever it points."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


@dataclass(frozen=True)
class Remote:
    host: str
    port: int
    is_secure: bool

    @classmethod
    def parse(cls, url: str) -> Self:
        """The address of any of its pages or sockets will do, with or without the scheme."""
        text = url.strip()
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            is_secure, host = _SECURE[parts.scheme], (parts.hostname or "").encode("idna").decode()
            if re.fullmatch(r"[\w.:-]+", host):
                return cls(host, parts.port or (443 if is_secure else 80), is_secure)
        except (KeyError, ValueError):
            pass
        raise ArenaError(f"{quote(url)} is no server's address. Write it like http://host:8000.")

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == (443 if self.is_secure else 80) else f":{self.port}"
        return f"{'https' if self.is_secure else 'http'}://{host}{port}"

    @property
    def bot_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}{BOT_PATH}"

    @property
    def key(self) -> str:
        """The same for every spelling of loopback, and fit for a file's name."""
        return (
            f"{'localhost' if is_loopback(self.host) else self.host.replace(':', '_')}-{self.port}"
        )

    def call(self, path: str, body: Any = None, secret: str | None = None) -> Any:
        """A GET, or with a body a POST."""
        try:
            return orjson.loads(self._fetch(path, body, secret))
        except orjson.JSONDecodeError:
            raise ArenaError(f"{self.url} is not a Dots Arena server. Check the address.") from None

    def fetch_asset(self, digest: str) -> None:
        if not assets.has(digest) and assets.put(self._fetch(f"/api/assets/{digest}")) != digest:
            raise ArenaError(f"{self.url} sent a damaged file for {digest}. Try again.")

    def _fetch(self, path: str, body: Any = None, secret: str | None = None) -> bytes:
        headers = {"Content-Type": "application/json"}
        if secret:
            headers["Authorization"] = f"Bearer {secret}"
        data = None if body is None else json.dumps(body).encode()
        proxies = urllib.request.ProxyHandler({} if is_loopback(self.host) else None)
        try:
            request = urllib.request.Request(self.url + path, data, headers)
            opener = urllib.request.build_opener(proxies, _NoRedirects)
            with opener.open(request, timeout=_TIMEOUT_SECONDS) as response:
                return bytes(response.read(_MAX_ANSWER_BYTES))
        except HTTPError as error:
            with error:
                raise ArenaError(self._explain(error)) from None
        except (OSError, ValueError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise ArenaError(
                f"Cannot reach {self.url}: {getattr(cause, 'strerror', None) or cause}. "
                "Check the address, and that `arena serve` is running."
            ) from None

    def _explain(self, error: HTTPError) -> str:
        try:
            return shorten(str(orjson.loads(error.read(2**16))["message"]), 500)
        except (OSError, ValueError, LookupError, TypeError):
            if moved := error.headers.get("Location"):
                return f"{self.url} points on to {shorten(moved, 200)}. Use that address."
            return (
                f"{self.url} answers {error.code}, unlike a Dots Arena server. Check the address."
            )
