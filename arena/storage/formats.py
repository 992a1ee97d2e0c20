"""Which format a store is in, and how a new or migrated one is marked with today's."""

import sqlite3
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import Connection

from arena.common.errors import StoreError
from arena.common.locations import StoreLocation
from arena.storage import sqlite
from arena.storage.tables.base import FORMAT, alembic_version, metadata, written_by
from arena.storage.tables.games import next_game


def format_of(file: sqlite3.Connection, path: Path) -> int:
    """Return a file's format, or 0 if it is empty. Refuses foreign and newer files."""
    [(application, number, size)] = file.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if application != sqlite.APPLICATION_ID and (size or number):
        raise StoreError(f"{path} {sqlite.CAUSES[sqlite3.SQLITE_NOTADB]}")
    if number > 1:
        release, revision = "", None
        with suppress(sqlite3.OperationalError, ValueError):  # who knows what tables it has
            [(release, revision)] = file.execute("SELECT * FROM written_by, alembic_version")
        if number > FORMAT or revision != str(number):
            raise too_new(path, release)
    return int(number)


def too_new(location: StoreLocation, release: str) -> StoreError:
    newer = f"a newer Dots Arena {release}".rstrip()
    return StoreError(f"{location} was written by {newer}. Upgrade to open it.")


def create_tables(connection: Connection) -> None:
    """Fill an empty store. This takes no migration, since Alembic is slow to import."""
    metadata.create_all(connection, checkfirst=False)
    connection.execute(next_game.insert(), {"id": 1})
    connection.execute(alembic_version.insert(), {"version_num": str(FORMAT)})
    mark_as_current(connection)


def mark_as_current(connection: Connection) -> None:
    connection.execute(written_by.delete())
    connection.execute(written_by.insert(), {"release": version("dots-arena")})
    if connection.dialect.name == "sqlite":
        # Release 1 knows only these two, and refuses a store whose number is above its own.
        connection.exec_driver_sql(f"PRAGMA application_id = {sqlite.APPLICATION_ID}")
        connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")
