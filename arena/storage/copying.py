"""Copying a store: to a backup with the files that travel in it, or to another database."""

import itertools
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Select, Table, func, select

from arena.common.errors import StoreError
from arena.common.locations import StoreLocation
from arena.storage import sqlite
from arena.storage.database import Database, Queries, connect
from arena.storage.sqlite_database import SqliteDatabase
from arena.storage.tables.base import alembic_version, metadata, saved_files, written_by
from arena.storage.tables.games import games, next_game, records

_ROWS_AT_ONCE = 1000
_OF_THE_FORMAT = (alembic_version, written_by)
_TABLES = [table for table in metadata.sorted_tables if table not in _OF_THE_FORMAT]
_GAMES = select(games, records.c.line).outerjoin(records).order_by(games.c.id)

Progress = Callable[[int, int], None]
"""Told how many rows have been written, of how many."""


@dataclass
class Copied:
    """What a copy holds."""

    games: int = 0
    damaged: list[int] = field(default_factory=list)
    """The games whose records could not be read in the source. They are copied as they are."""


def copy_store(
    source: Database, location: StoreLocation, on_progress: Progress = lambda *_: None
) -> Copied:
    """Copy one snapshot in one transaction, which is committed only if the copy is equal."""
    with ExitStack() as on_failure:
        if isinstance(location, Path) and not os.path.exists(location):  # noqa: PTH110
            on_failure.callback(_remove_if_unused, location)
        with closing(connect(location)) as target:
            copied = _copy(source, target, on_progress)
        on_failure.pop_all()
    return copied


def _copy(source: Database, target: Database, on_progress: Progress) -> Copied:
    target.hold("server", f"A server is using {target.location}. Stop it first.")
    # Each explains only the errors of its own kind of database, so they are told apart.
    with target.transaction() as new, source.snapshot() as old:
        target.create_tables(new)
        if any(_count(new, table) for table in _TABLES if table is not next_game):
            raise StoreError(f"{target.location} is not empty. Name a new file or database.")
        new.execute(next_game.delete())
        if is_postgres := new.dialect.name == "postgresql":
            new.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        total, done = sum(_count(old, table) for table in _TABLES), 0
        for table in _TABLES:
            digest = 0
            for rows in _pages(old, table.select()):
                new.execute(table.insert(), [row._asdict() for row in rows])
                digest += _digest(rows)
                on_progress(done := done + len(rows), total)
            if table not in (games, records):
                _compare_table(new, table, digest, target.location)
        if is_postgres:
            _prepare_postgres(new)
        return _compare_games(old, new, target.location)


def _compare_table(new: Connection, table: Table, digest: int, location: StoreLocation) -> None:
    if sum(map(_digest, _pages(new, table.select()))) != digest:
        raise _differs(location, f"the table {table.name}")


def _compare_games(old: Connection, new: Connection, location: StoreLocation) -> Copied:
    copied = Copied()
    sides = (itertools.chain.from_iterable(_pages(side, _GAMES)) for side in (old, new))
    for original, copy in itertools.zip_longest(*sides):
        if original != copy:
            raise _differs(location, f"game {(original or copy).id}")
        copied.games += 1
        try:
            zlib.decompress(copy.line or b"")  # which checks its checksum
        except zlib.error:
            copied.damaged.append(copy.id)
    return copied


def _prepare_postgres(new: Connection) -> None:
    """Make its next ids follow the copied ones, and tell its planner the tables' sizes."""
    for table in _TABLES:
        if (key := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, key.name)
            new.execute(select(func.setval(sequence, func.coalesce(func.max(key), 0) + 1, False)))
        new.exec_driver_sql(f"ANALYZE {table.name}")


def _pages(connection: Connection, query: Select[Any]) -> Iterator[Sequence[Any]]:
    size = 1 if "content" in query.selected_columns else _ROWS_AT_ONCE  # an upload may be large
    return connection.execute(query, execution_options={"yield_per": size}).partitions()


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _digest(rows: Sequence[Any]) -> int:
    """Return a hash that is the same for the same rows in any order."""
    return sum(hash(tuple(row)) for row in rows)


def _differs(location: StoreLocation, what: str) -> StoreError:
    return StoreError(f"In {location}, {what} came out differently, so nothing was copied.")


def _remove_if_unused(path: Path) -> None:
    """Remove a new file, unless another command has made a store of it meanwhile."""
    with suppress(StoreError, OSError):
        with closing(connect(path)) as database:
            is_unused = database.is_empty
        if is_unused:
            path.unlink()


class BackupQueries(Queries):
    """Writes backups, and reads what only a backup holds."""

    def copy_to(self, path: Path) -> None:
        """Copy the store as it was at one moment, to an SQLite file that is empty or absent."""
        if isinstance(self._database, SqliteDatabase):
            self._database.copy_to(path)
        else:
            copy_store(self._database, path)

    def copy_checked(self, target: StoreLocation, on_progress: Progress) -> Copied:
        """Copy the store into an empty one of either kind, and compare the two."""
        return copy_store(self._database, target, on_progress)

    @staticmethod
    def is_backup(path: Path) -> bool:
        """Whether a file is a backup. It is not opened as a store, which would upgrade it."""
        with suppress(sqlite3.Error), closing(sqlite.connect(path)) as file:
            return bool(file.execute("SELECT 1 FROM saved_files").fetchone())
        return False

    def files(self) -> dict[str, bytes]:
        return dict(self._database.rows(saved_files.select()))

    def replace_files(self, files: Mapping[str, bytes]) -> None:
        inserts = (saved_files.insert().values(row) for row in files.items())
        self._database.write(saved_files.delete(), *inserts)
