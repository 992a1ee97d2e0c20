"""Connecting to PostgreSQL, and explaining its errors."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from arena.common.errors import StoreError
from arena.common.locations import PostgresUrl

# It warns of each step that fails after the first, whose error is raised anyway.
logging.getLogger("psycopg").setLevel(logging.ERROR)

# So that either end notices within half a minute when the other's machine has vanished.
_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
# A frozen client is thrown out of its transaction before the others give up waiting for it.
_SETTINGS = """
SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
SET idle_in_transaction_session_timeout = '30s'; SET lock_timeout = '60s';
SET default_transaction_isolation = 'read committed'; SET extra_float_digits = 3; SET jit = off;
SELECT set_config('synchronous_commit', 'on', false)
WHERE current_setting('synchronous_commit') = 'off'
"""
# After a cut in the network, the earlier session may still hold its locks.
_END_EARLIER_SESSIONS = """
SELECT pg_terminate_backend(pid) FROM pg_stat_activity
WHERE application_name = current_setting('application_name') AND usename = current_user
AND pid <> pg_backend_pid()
"""
_SESSION_ENDED = ("08", "57P", "25P03")
_CAUSES = {
    "55P03": "is locked by another program. Close that program and try again.",
    "25006": "is read-only. Name the primary server with --db.",
    "53100": "cannot grow, because its disk is full. Free some space.",
    "3F000": "has no schema that its user may use. Make that user the database's owner.",
}


class Unreachable(StoreError):
    """The database does not take a connection, or has dropped one."""


@contextmanager
def explained(url: PostgresUrl) -> Iterator[None]:
    """Turn the database's errors into StoreErrors, without the statement and its values."""
    try:
        yield
    except (DBAPIError, psycopg.Error) as error:
        own: Any = getattr(error, "orig", error)
        if not isinstance(own, psycopg.Error):
            raise  # the other side's, in a copy
        state = own.sqlstate or ""
        said = (own.diag.message_primary or str(own)).partition("\n")[0]
        said = said.rpartition(" failed: ")[2].removeprefix("FATAL:").strip().rstrip(".")
        is_lost = isinstance(own, psycopg.OperationalError) and not state
        if is_lost or state.startswith(_SESSION_ENDED):
            raise Unreachable(f"{url} cannot be reached: {said}. {_remedy(said)}") from None
        remedy = " Make its user the database's owner." if state == "42501" else ""
        raise StoreError(
            f"{url} {_CAUSES.get(state, f'cannot be used: {said}.{remedy}')}"
        ) from None


class Sessions:
    """Makes one client's connections, one after another. Each ends those before it."""

    def __init__(self, url: PostgresUrl, client: str) -> None:
        self._url = url
        self._client = client
        self._engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",  # a transaction says BEGIN itself, so a query is one trip
            use_native_hstore=False,
        )
        self._schema = ""

    def new(self) -> Connection:
        return self._engine.connect()

    def lock_key(self, name: str) -> int:
        """Return an advisory lock's key. It covers the schema, since each may hold a store."""
        digest = hashlib.blake2b(f"Dots Arena {self._schema} {name}".encode(), digest_size=7)
        return int.from_bytes(digest.digest())

    def _connect(self) -> psycopg.Connection[Any]:
        own = {"application_name": f"dots-arena {self._client}", "client_encoding": "UTF8"}
        wanted: dict[str, Any] = _DEFAULTS | conninfo_to_dict(self._url.url)
        wanted |= self._url.passwords | own
        session = psycopg.connect(**wanted, autocommit=True)
        try:
            if session.info.parameter_status("server_encoding") != "UTF8":
                raise StoreError(f"{self._url} is not in UTF-8. Make it with: createdb -E UTF8")
            session.execute(f"{_SETTINGS}; {_END_EARLIER_SESSIONS}")
            [(self._schema,)] = session.execute("SELECT current_schema()")
        except BaseException:
            session.close()
            raise
        return session


def _remedy(said: str) -> str:
    if "password" in said:
        return "Give the password in ~/.pgpass, in PGPASSWORD or in the URL."
    if said.startswith("database") and "does not exist" in said:
        return "Make it with createdb."
    return "Check the URL, and that PostgreSQL is running."
