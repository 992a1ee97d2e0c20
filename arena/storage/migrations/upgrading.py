"""Running migrations. An SQLite store gets them alone, after a backup, and in one transaction."""

import filecmp
import itertools
import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from filelock import FileLock
from sqlalchemy import Connection

from arena.common.atomic import replacing
from arena.common.errors import StoreError
from arena.common.files import cannot
from arena.storage import formats, sqlite
from arena.storage.tables.base import FORMAT

log = logging.getLogger("arena.storage")

_IN_USE_MS = 1000
"""How long to wait for the commands that are only finding out which format the store is in."""
_IN_USE = (
    "must be upgraded before it is written, but an older Dots Arena or another program has it "
    "open. Stop that and try again."
)


def migrate(connection: Connection) -> None:
    """Run the migrations that a store lacks, within the connection's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "arena.storage:migrations")
    command.upgrade(config, str(FORMAT))
    formats.mark_as_current(connection)


def upgrade(path: Path, lock: Path) -> tuple[sqlite3.Connection, str | None]:
    """Open the store in today's format. Commands take turns at this through `lock`.

    A store that cannot be changed is read through a migrated copy, which comes with the reason.
    """
    if not sqlite.is_writable(path):
        return _migrated_copy(path), sqlite.CAUSES[sqlite3.SQLITE_READONLY]
    try:
        with FileLock(lock), closing(sqlite.connect(path)) as file:
            is_old = 0 < formats.format_of(file, path) < FORMAT
            is_in_use = is_old and not _shut_others_out(file)
            if is_old and not is_in_use:
                _migrate_after_backup(file, path)
    except OSError as error:
        raise StoreError(cannot("back up", path, error)) from error
    finally:
        with suppress(OSError):  # another command has it by now
            lock.unlink()
    return (_migrated_copy(path), _IN_USE) if is_in_use else (sqlite.connect(path), None)


def _shut_others_out(file: sqlite3.Connection) -> bool:
    """Lock a file until it is closed. Returns False if anybody else has it open."""
    file.execute(f"PRAGMA busy_timeout = {_IN_USE_MS}")
    file.execute("PRAGMA locking_mode = EXCLUSIVE")
    try:
        file.executescript("BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            return False
        raise
    return True


def _migrate_after_backup(file: sqlite3.Connection, path: Path) -> None:
    names = (Path(f"{path}.backup-{number}") for number in itertools.count(1))
    earlier = list(itertools.takewhile(Path.exists, names))
    backup = Path(f"{path}.backup-{len(earlier) + 1}")
    with replacing(backup) as unfinished, closing(sqlite.connect(unfinished)) as copy:
        shutil.copymode(path, unfinished)
        copy.execute("PRAGMA journal_mode = OFF")
        file.backup(copy)
    # An upgrade that keeps failing must not fill the disk with equal copies.
    if same := next((each for each in earlier if filecmp.cmp(each, backup, shallow=False)), None):
        backup.unlink()
        backup = same
    log.warning("Upgrading %s for this release. The old store is kept as %s.", path, backup)
    _migrate(file)


def _migrated_copy(path: Path) -> sqlite3.Connection:
    copy = sqlite.connect(None)
    with closing(sqlite.connect(path)) as file:
        file.backup(copy)
    if 0 < formats.format_of(copy, path) < FORMAT:
        _migrate(copy)
    copy.execute("PRAGMA query_only = ON")
    return copy


def _migrate(file: sqlite3.Connection) -> None:
    with sqlite.wrap(file) as connection, sqlite.transaction(connection):
        migrate(connection)
