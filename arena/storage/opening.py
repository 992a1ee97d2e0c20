"""Opening the database at a store's location."""

import os
from pathlib import Path

from arena.common.errors import StoreError
from arena.common.extras import require_extra
from arena.common.locations import PostgresUrl, StoreLocation
from arena.storage.database import Database, retried
from arena.storage.sqlite_database import SqliteDatabase


def connect(location: StoreLocation, patience: float | None = None) -> Database:
    """Connect to a database, which may have no tables yet."""
    if isinstance(location, Path):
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
