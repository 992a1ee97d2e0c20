"""A store in PostgreSQL, which outlasts a restart of the database."""

import logging
import math
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Executable,
    MetaData,
    Table,
    Text,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError

from arena.common.errors import StoreError, StoreTaken
from arena.common.locations import PostgresUrl
from arena.storage import formats
from arena.storage.database import Database, RolledBack, retried
from arena.storage.postgres.sessions import Sessions, Unreachable, explained
from arena.storage.tables.base import FORMAT, alembic_version, written_by
from arena.storage.tables.ladders import IS_STALE

log = logging.getLogger("arena.storage")

Result = TypeVar("Result")

PATIENCE_SECONDS = 60.0
_RETRY_SECONDS = 0.2
_HOLD_SECONDS = 2
"""How long to wait for a lock, whose holder may only just have been killed."""

_COMMITS = Table(
    "commits",
    MetaData(),
    Column("client", Text, primary_key=True),
    Column("number", BigInteger, nullable=False),
)
"""Each client's latest transaction, from which it learns whether an unanswered commit was kept.

`pg_xact_status` would not do, since a crash can give a transaction's id to another.
"""

_TABLES = text("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")


class PostgresDatabase(Database):
    """A connection that is made again when it is lost. Calls wait for that, within a limit."""

    def __init__(self, url: PostgresUrl, patience: float | None = None) -> None:
        """Connect and upgrade. With `patience`, trust the store, and connect at the first call."""
        self.location = self._url = url
        self.is_empty = False
        self._client = secrets.token_hex(8)
        self._sessions = Sessions(url, self._client)
        self._connection: Connection | None = None
        self._lock = threading.Lock()
        self._transactions = 0
        self._held: dict[str, str] = {}
        """The names to take again on each connection, and the refusal for each."""
        self._patience = PATIENCE_SECONDS if patience is None else patience
        self._lost_at = 0.0
        self._has_stopped_waiting = threading.Event()
        if patience is None:
            try:
                found = self._once(lambda connection: _format_of(connection, url))
                self.is_empty = not found
                if 0 < found < FORMAT:
                    self._upgrade()
            except BaseException:
                self._disconnect()
                raise

    def close(self) -> None:
        self.stop_waiting()
        with self._lock:
            if self._connection and self._transactions:
                with suppress(StoreError):
                    own = _COMMITS.delete().filter_by(client=self._client)
                    self._once(lambda connection: connection.execute(own))
            self._disconnect()

    def rows(self, query: Executable, **parameters: Any) -> Sequence[Any]:
        with self._lock:
            return self._patiently(lambda connection: connection.execute(query, parameters).all())

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._lock:
            self._transactions += 1
            connection = self._patiently(self._begin, ends=False)
            is_committing = False
            try:
                with self._guarded():
                    yield connection
                    is_committing = True
                    connection.commit()
            except Unreachable as error:
                if not (is_committing and self._was_committed()):
                    raise RolledBack(str(error)) from None

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        def begin(connection: Connection) -> Connection:
            connection.exec_driver_sql(
                "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;"
                "SET LOCAL idle_in_transaction_session_timeout = 0"
            )
            return connection

        with self._lock:
            connection = self._patiently(begin, ends=False)
            with self._guarded():
                yield connection
                connection.rollback()

    def create_tables(self, connection: Connection) -> None:
        if not _format_of(connection, self._url):
            _create(connection)
        if self.is_empty:
            connection.exec_driver_sql(self._note_transaction())
        self.is_empty = False

    def hold(self, name: str, refusal: str) -> None:
        with self._lock:
            if name not in self._held:
                self._patiently(lambda connection: self._take(connection, name, refusal))
                self._held[name] = refusal

    def release(self, name: str) -> None:
        unlock = f"SELECT pg_advisory_unlock({self._sessions.lock_key(name)})"
        with self._lock, suppress(Unreachable):  # a lock ends with its connection
            if self._held.pop(name, None) and self._connection:
                self._once(lambda connection: connection.exec_driver_sql(unlock))

    def wait_without_limit(self) -> None:
        self._patience = math.inf

    def stop_waiting(self) -> None:
        self._has_stopped_waiting.set()

    @retried
    def _upgrade(self) -> None:
        """Migrate the store in one transaction, unless an older release's server is using it."""
        from arena.storage.migrations.upgrading import migrate  # Alembic is slow to import

        attempt = f"SELECT pg_try_advisory_xact_lock({self._sessions.lock_key('server')})"
        with self.transaction() as connection:
            if _format_of(connection, self._url) == FORMAT:  # another command was quicker
                return
            if not connection.exec_driver_sql(attempt).scalar():
                raise StoreError(
                    f"{self._url} must be upgraded, but an older Dots Arena serves it. "
                    "Stop that and try again."
                )
            log.warning("Upgrading %s for this release.", self._url)
            migrate(connection)

    def _begin(self, connection: Connection) -> Connection:
        note = "" if self.is_empty else self._note_transaction()
        connection.exec_driver_sql(f"BEGIN; {self._wait_for_writers()}; {note}")
        return connection

    def _wait_for_writers(self) -> str:
        return f"SELECT pg_advisory_xact_lock({self._sessions.lock_key('writer')})"

    def _note_transaction(self) -> str:
        return (
            f"INSERT INTO commits VALUES ('{self._client}', {self._transactions})"
            " ON CONFLICT (client) DO UPDATE SET number = excluded.number"
        )

    def _was_committed(self) -> bool:
        """Whether the transaction was kept whose commit got no answer."""

        def look(connection: Connection) -> bool:
            # Once we have the lock that it had, it has ended one way or the other.
            connection.exec_driver_sql(
                f"BEGIN; SET LOCAL lock_timeout = 0; {self._wait_for_writers()}"
            )
            self.is_empty = not _format_of(connection, self._url)
            latest = select(_COMMITS.c.number).filter_by(client=self._client)
            return not self.is_empty and connection.scalar(latest) == self._transactions

        try:
            return self._patiently(look)
        except Unreachable as error:
            raise StoreError(f"{error} The last write may or may not have been kept.") from None

    def _take(self, connection: Connection, name: str, refusal: str) -> None:
        attempt = f"SELECT pg_try_advisory_lock({self._sessions.lock_key(name)})"
        give_up = time.monotonic() + _HOLD_SECONDS
        while not connection.exec_driver_sql(attempt).scalar():
            if time.monotonic() > give_up:
                raise StoreTaken(refusal)
            time.sleep(_RETRY_SECONDS)

    def _patiently(self, step: Callable[[Connection], Result], *, ends: bool = True) -> Result:
        """Run a step, waiting out an outage. Queued calls share one limit, from its start."""
        had_failed = False
        while True:
            try:
                result = self._once(step, ends=ends)
            except Unreachable as error:
                if had_failed or self.outage:
                    self._wait_after(error)
                had_failed = True  # a connection from before a restart gets no wait and no line
            else:
                if self.outage:
                    log.warning("%s can be reached again.", self._url)
                self.outage = None
                return result

    def _wait_after(self, error: Unreachable) -> None:
        if not self.outage:
            self.outage, self._lost_at = str(error), time.monotonic()
            log.warning("%s Waiting for it.", error)
        is_too_long = time.monotonic() - self._lost_at > self._patience
        if is_too_long or self._has_stopped_waiting.wait(_RETRY_SECONDS):
            raise error

    def _once(self, step: Callable[[Connection], Result], *, ends: bool = True) -> Result:
        """Run a step, connecting if need be. Unless it `ends`, it leaves a transaction open."""
        with self._guarded():
            connection = self._connection or self._connect()
            result = step(connection)
            if ends:
                connection.commit()
            return result

    def _connect(self) -> Connection:
        connection = self._sessions.new()
        try:
            # Before anything is written, so that a server which was replaced writes no more.
            for name, refusal in self._held.items():
                self._take(connection, name, refusal)
        except BaseException:
            connection.invalidate()
            raise
        self._connection = connection
        return connection

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Explain an error, and leave neither a transaction nor a broken connection behind."""
        try:
            with explained(self._url):
                yield
        except BaseException as error:
            if connection := self._connection:
                with suppress(DBAPIError):
                    connection.rollback()
                if connection.invalidated or isinstance(error, Unreachable):
                    self._disconnect()
            raise

    def _disconnect(self) -> None:
        if connection := self._connection:
            self._connection = None
            connection.invalidate()  # closes it without another word to the database
            connection.close()


def _format_of(connection: Connection, url: PostgresUrl) -> int:
    """Return the store's format, or 0 if it has no tables. Refuses foreign and newer ones."""
    found = set(connection.scalars(_TABLES))
    if not found:
        return 0
    if not found >= {written_by.name, alembic_version.name}:
        raise StoreError(f"{url} holds another program's tables. Name an empty database.")
    revision = connection.scalar(alembic_version.select()) or ""
    if revision not in [str(number) for number in range(2, FORMAT + 1)]:
        raise formats.too_new(url, connection.scalar(written_by.select()) or "")
    return int(revision)


def _create(connection: Connection) -> None:
    formats.create_tables(connection)
    _COMMITS.create(connection)
    stale = f"CREATE INDEX stale_standings ON standings (ladder) WHERE {IS_STALE}"
    connection.exec_driver_sql(stale)
