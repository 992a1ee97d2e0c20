"""Where a model is and the key to it, as the environment has them. Neither is ever shown whole."""

import base64
import os
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from arena.common.errors import ArenaError

HIDDEN = "[hidden]"
_SHORTEST_SECRET = 8
"""A shorter key is a local server's stand-in, such as `none`, and may be a word of an answer."""
_SHORTEST_SECRET_IN_PATH = 16


@dataclass(frozen=True)
class Access:
    """An endpoint's address and key."""

    url: str = field(repr=False)
    key: str = field(repr=False)
    suffix: str = ""
    """Ends the names of its two variables."""

    @property
    def host(self) -> str:
        """The only part of the address that is fit to show."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    def without_secrets(self, text: str) -> str:
        """Hide the key, and whatever in the address may be one, in a text from the endpoint."""
        parts = urlsplit(self.url)
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        secrets = {self.key, user, password, *(value for _, value in parse_qsl(parts.query))}
        secrets.add(base64.b64encode(f"{user}:{password}".encode(errors="replace")).decode())
        secrets.update(s for s in parts.path.split("/") if len(s) >= _SHORTEST_SECRET_IN_PATH)
        secrets |= {quote(each, safe="", errors="replace") for each in secrets}
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, HIDDEN)
        return text


def access_to(endpoint: str = "") -> Access:
    """Read an endpoint's variables. There is no default address, to which a key could stray."""
    suffix = "_" + re.sub(r"\W", "_", endpoint).upper() if endpoint else ""
    url_name, key_name = f"OPENAI_BASE_URL{suffix}", f"OPENAI_API_KEY{suffix}"
    url, key = (os.environ.get(name, "").strip().strip("\"'") for name in (url_name, key_name))
    examples = "such as https://api.openai.com/v1 or http://localhost:8000/v1"
    if not url:
        raise ArenaError(
            f"Set {url_name} to the model's endpoint, {examples}, and {key_name} to its key."
        )
    if not _is_address(url):
        raise ArenaError(f"{url_name} is no address. Give one {examples}.")
    if not (key.isascii() and key.isprintable()):
        raise ArenaError(f"{key_name} has a character that no key has. Copy it again.")
    return Access(url, key, suffix)


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(is_whole) and url.isprintable()
