"""The connection under the store, whichever database that is, and how it is opened."""

import functools
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from sqlalchemy import Connection, Executable, Table

from arena.common.errors import StoreError
from arena.common.extras import require_extra
from arena.common.locations import PostgresUrl, StoreLocation

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_MOST_TRIES = 5


class RolledBack(StoreError):
    """The connection was lost in a transaction, and nothing of that was kept."""


def retried(write: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Call a method with one transaction again, if a restart of the database has undone that."""

    @functools.wraps(write)
    def trying(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        for _ in range(_MOST_TRIES - 1):
            with suppress(RolledBack):
                return write(*arguments, **options)
        return write(*arguments, **options)

    return trying


class Database(ABC):
    """One connection to a store, which threads may share.

    Transactions run one at a time, across all processes, so what one reads stays true until it
    commits.
    """

    location: StoreLocation
    is_empty: bool
    """Whether it had no tables when it was opened."""
    outage: str | None = None
    """Why the database cannot be reached, while it is being waited for."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def rows(self, query: Executable, **parameters: Any) -> Sequence[Any]: ...

    def row(self, query: Executable, **parameters: Any) -> Any:
        """The first row; None if there is none."""
        return next(iter(self.rows(query, **parameters)), None)

    def value(self, query: Executable, **parameters: Any) -> Any:
        """The first column of the first row; None if there is no row."""
        return next((row[0] for row in self.rows(query, **parameters)), None)

    @abstractmethod
    def transaction(self) -> AbstractContextManager[Connection]:
        """Open a transaction. It may raise RolledBack, so its caller is marked `@retried`."""

    @retried
    def write(self, *statements: Executable) -> None:
        """Commit these statements together."""
        with self.transaction() as connection:
            for statement in statements:
                connection.execute(statement)

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[Connection]:
        """Open a view of the store as it was at one moment, whoever is writing to it."""

    @abstractmethod
    def create_tables(self, connection: Connection) -> None:
        """Make the tables within a transaction, unless another command has been quicker."""

    def compact(self) -> bool:
        """Rewrite its files without what was deleted, unless the database sees to that itself.

        Returns False if another program's reading has kept some of it there.
        """
        return True

    # A file needs none of the following, since it never goes away and only one machine uses it.

    def hold(self, name: str, refusal: str) -> None:  # noqa: B027
        """Keep other machines from this name until `release` or `close`, or raise the refusal."""

    def release(self, name: str) -> None:  # noqa: B027
        """Give up a name that is held."""

    def wait_without_limit(self) -> None:  # noqa: B027
        """Sit out an outage of any length, until `stop_waiting`."""

    def stop_waiting(self) -> None:  # noqa: B027
        """Have the calls that wait for the database fail, now and from now on."""


class Queries:
    """The queries on one of the store's subjects."""

    def __init__(self, database: Database) -> None:
        self._database = database


def insert(connection: Connection, table: Table, row: dict[str, Any]) -> int:
    """Add a row, and return the id that it gets."""
    [key] = connection.execute(table.insert(), row).inserted_primary_key_rows
    assert key is not None
    return int(key[0])


def put(connection: Connection, table: Table, key: dict[str, Any], /, **values: Any) -> Any:
    """Change the row with this key, or add it. Returns the row."""
    if not connection.execute(table.update().filter_by(**key), key | values).rowcount:
        connection.execute(table.insert(), key | values)
    return connection.execute(table.select().filter_by(**key)).one()


def connect(location: StoreLocation, patience: float | None = None) -> Database:
    """Connect to a database, which may have no tables yet."""
    if isinstance(location, Path):
        from arena.storage.sqlite_database import SqliteDatabase  # which imports this module

        return SqliteDatabase(location)
    assert isinstance(location, PostgresUrl)
    require_extra("postgres", "A store in PostgreSQL")
    try:
        from arena.storage.postgres.database import PostgresDatabase
    except ImportError:  # psycopg is there, but not its binary wheel
        raise StoreError("psycopg finds no libpq. Install PostgreSQL's client library.") from None
    return PostgresDatabase(location, patience)


def open_database(
    location: StoreLocation, *, create: bool = False, patience: float | None = None
) -> Database:
    """Connect to a store, and with `create` make its tables if it has none."""
    if not create and isinstance(location, Path) and not os.path.exists(location):  # noqa: PTH110 - never raises
        raise StoreError(f"There is no store at {location}. Play first, or name one with --db.")
    database = connect(location, patience)
    try:
        if database.is_empty and not create:
            raise StoreError(f"{location} holds no games. Play first, or name a store with --db.")
        if database.is_empty:
            _create_tables(database)
    except BaseException:
        database.close()
        raise
    return database


@retried
def _create_tables(database: Database) -> None:
    with database.transaction() as connection:
        database.create_tables(connection)
