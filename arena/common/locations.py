"""Where a store is: a file, or a PostgreSQL database. Importing this imports no driver."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol
from urllib.parse import parse_qsl, unquote

from arena.common.errors import ArenaError

DEFAULT_STORE = Path("arena.db")
_EXAMPLE = "postgresql://USER@HOST/DATABASE"
_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_OTHER_ADDRESS = re.compile(r"[a-z][\w+]+://|postgres(ql)?:|jdbc:|.*\b(password|dbname)\s*=", re.I)
_SECRET_PARAMETER = re.compile(r"(?<=[?&])((?:ssl)?password)=([^&]*)&?", re.IGNORECASE)
# Up to the last @, since people do not escape their passwords; but host:5432?user=a@b has none.
_USER_AND_PASSWORD = re.compile(r"([^:/?]*):(?![^@]*\?\w+=)(.*)@", re.DOTALL)
_PASSWORD_IN_TEXT = re.compile(
    r"(postgres[\w+]*:/+[^:/\s]*:)(?:\S*(?=@)|(?![0-9]+\b)\S+)|(password=)[^&\s]+", re.IGNORECASE
)


class StoreLocation(Protocol):
    """A `Path` or a `PostgresUrl`. As text it is fit to print, and to give to `--db`."""

    @property
    def name(self) -> str:
        """The name of the file or the database."""

    def resolve(self) -> object:
        """A value that is the same, also as text, for the usual spellings of one place."""


@dataclass(frozen=True)
class PostgresUrl:
    """A database's URL, with its passwords taken out and kept where no message shows them."""

    url: str
    passwords: dict[str, str] = field(default_factory=dict, repr=False, compare=False)
    """By libpq's names for them."""

    def __str__(self) -> str:
        return self.url

    @property
    def name(self) -> str:
        return self._parts().get("dbname") or "arena"

    def resolve(self) -> str:
        parts = self._parts()
        host = parts["host"].lower() or "localhost"
        host = "localhost" if host in ("127.0.0.1", "[::1]") else host
        schema = [parts[key] for key in ("service", "options") if key in parts]
        return " ".join([f"{host}:{parts['port'] or 5432}/{parts['dbname']}", *schema])

    def _parts(self) -> dict[str, str]:
        address, _, query = self.url.partition("://")[2].partition("?")
        server, _, database = address.partition("/")
        user, _, server = server.rpartition("@")
        host, port = re.findall(r"^(.*?)(?::([0-9]*))?$", server, re.DOTALL)[0]
        named = {"host": unquote(host), "port": port, "dbname": unquote(database or user)}
        return named | dict(parse_qsl(query))


def parse_location(text: str | StoreLocation) -> StoreLocation:
    """Read what `--db` was given. No refusal quotes it, since it may hold a password."""
    if not isinstance(text, str):
        return text
    if scheme := _POSTGRES.match(text.strip()):
        return _postgres_url(text.strip()[scheme.end() :])
    if _OTHER_ADDRESS.match(text):
        raise ArenaError(f"A store is the path of an SQLite file, or a URL like {_EXAMPLE}.")
    return Path(text)


def without_passwords(message: str) -> str:
    """Hide the passwords in a message that quotes what was typed, such as a misplaced URL."""
    return _PASSWORD_IN_TEXT.sub(lambda found: f"{found[1] or found[2]}***", message)


def _postgres_url(rest: str) -> PostgresUrl:
    if not rest.isprintable():
        raise ArenaError(f"The store's URL has an unprintable character. Write it like {_EXAMPLE}.")
    passwords = {key.lower(): unquote(value) for key, value in _SECRET_PARAMETER.findall(rest)}
    rest = _SECRET_PARAMETER.sub("", rest).rstrip("?&")
    if found := _USER_AND_PASSWORD.match(rest):
        passwords.setdefault("password", unquote(found[2]))
        rest = f"{found[1].replace('@', '%40')}@{rest[found.end() :]}"
    if "@" not in rest and re.match(r"[^\[:/?]*:[0-9]*[^0-9/?,]", rest):
        raise ArenaError(f"The store's URL has no host, or a bad port. Write it like {_EXAMPLE}.")
    return PostgresUrl(f"postgresql://{rest}", passwords)
