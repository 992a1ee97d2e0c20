"""Looking into a store that another process may be writing."""

import json
import shutil
import sqlite3
from contextlib import closing

from arena.common.errors import StoreError
from arena.common.locations import PostgresUrl
from arena.storage.store import Store
from tests.support import postgres


def execute(location, statement):
    if isinstance(location, PostgresUrl):
        return postgres.execute(location.url, statement)
    with closing(sqlite3.connect(location, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def restore_sample(folder, location):
    """Put a sample's store at an empty location, in the format that its release wrote."""
    if isinstance(location, PostgresUrl):
        execute(location, (folder / "postgres.sql").read_text(encoding="utf-8"))
    else:
        shutil.copy(folder / "arena.db", location)


def stored_games(path):
    with Store(path) as store:
        return [json.loads(line) for line in store.games.log_lines()]


def count_games(path):
    try:
        with Store(path) as store:
            return sum(1 for _ in store.games.log_lines())
    except StoreError:  # not made yet
        return 0
