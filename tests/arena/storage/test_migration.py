"""A store that an earlier release wrote is migrated whole or not at all."""

import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from arena.common.errors import StoreError
from arena.common.locations import parse_location
from arena.competition.entries.download import handed_in
from arena.competition.registry import find_served
from arena.storage.postgres.sessions import Sessions
from arena.storage.store import Store
from arena.storage.tables.base import FORMAT
from tests.support.command import ROOT, start_arena
from tests.support.needs import needs_postgres
from tests.support.stores import execute, restore_sample, stored_games

SAMPLE = ROOT / "tests" / "data" / "hosted-release-1"
EXPECTED = json.loads((SAMPLE / "expected.json").read_text(encoding="utf-8"))
MARKED = SAMPLE.with_name("marked-release-2")

KILLED_AT = """
import os, sys
from pathlib import Path
from sqlalchemy import Engine, event
from arena.common.locations import parse_location
from arena.storage.postgres.sessions import Sessions
from arena.storage.store import Store

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    cursor.connection.execute("PRAGMA cache_size = 1")  # so that the changes reach the disk
    if sys.argv[2] in statement:
        os._exit(9)

Store(Path(sys.argv[1]))
"""


@pytest.fixture
def path(tmp_path):
    shutil.copy(SAMPLE / "arena.db", tmp_path)
    return tmp_path / "arena.db"


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def files_beside(path):
    return sorted(each.name for each in path.parent.iterdir())


def migrate(path):
    with Store(path):
        return path


def schema(path):
    """Each table's columns, keys and indexes, however they were spelt."""
    queries = (
        """SELECT name, "notnull" OR pk, pk, type = 'INTEGER' AND pk"""
        " FROM pragma_table_info('{}')",
        """SELECT "from", "table" FROM pragma_foreign_key_list('{}')""",
        'SELECT "unique", partial, (SELECT group_concat(name) FROM pragma_index_info(i.name))'
        " FROM pragma_index_list('{}') AS i",
    )
    tables = execute(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: [set(execute(path, q.format(name))) for q in queries] for (name,) in tables}


def test_the_old_store_is_backed_up_once_and_as_private_as_it_was(path, caplog):
    path.chmod(0o600)
    before = dump(path)
    migrate(migrate(path))
    assert files_beside(path) == ["arena.db", "arena.db.backup-1"]
    backup = path.with_name("arena.db.backup-1")
    assert (dump(backup), backup.stat().st_mode) == (before, path.stat().st_mode)
    assert [str(backup) in each.message for each in caplog.records] == [True]


def test_an_earlier_backup_is_never_overwritten(path):
    path.with_name("arena.db.backup-1").write_text("another term's")
    migrate(path)
    assert path.with_name("arena.db.backup-1").read_text() == "another term's"
    assert execute(path.with_name("arena.db.backup-2"), "PRAGMA user_version") == [(1,)]


def test_a_migrated_store_has_the_tables_of_a_new_one_and_a_number_that_release_1_refuses(path):
    with Store(new := path.with_name("new.db"), create=True):
        assert schema(migrate(path)) == schema(new)
    assert execute(path, "PRAGMA foreign_key_check") == []
    assert (
        execute(path, "PRAGMA user_version") == execute(new, "PRAGMA user_version") == [(FORMAT,)]
    )


def test_every_row_has_its_place(path):
    moved = {
        "SELECT name, id, seat, rated FROM hosted_seats": (
            "SELECT name, game, seat, ladder NOT NULL FROM seats"
        ),
        "SELECT name, game, version, uploaded_at, CAST(source AS BLOB) FROM uploads": (
            "SELECT team, name, version, entered_at, content FROM versions"
            " JOIN competitions AS c ON c.id = competition JOIN packages ON hash = package"
        ),
        "SELECT * FROM rating_history": (
            "SELECT p.name, c.name, version, games, at, rating, low, high FROM rating_points AS p"
            " JOIN ladders AS l ON l.id = ladder JOIN competitions AS c ON c.id = competition"
        ),
    }
    moved["SELECT name, token_hash, registered_at, banned FROM entrants"] = (
        "SELECT DISTINCT name, hash, registered_at, banned FROM teams JOIN keys ON team = teams.id"
    )
    moved |= {(same := f"SELECT * FROM {table}"): same for table in ("records", "stages")}
    moved["SELECT *, 0 AS starved FROM games"] = "SELECT * FROM games"
    before = {query: sorted(execute(path, query)) for query in moved}
    migrate(path)
    for old, new in moved.items():
        assert sorted(execute(path, new)) == before[old] != [], old
    assert execute(path, "SELECT count(*) FROM packages") == [(len(EXPECTED["sources"]),)]


def test_a_migrated_package_has_the_hash_that_it_would_get_today(path):
    with Store(path) as store:
        *_, upload = store.entries.uploads(1, team="Ada")
        file, content = store.entries.package(upload.package)
        settings = find_served(store, "dots").settings
        entries = {e.team: e.upload for e in handed_in(store, settings, settings.milestone(None))}
    assert (file, hashlib.sha256(content).hexdigest()) == ("bot.py", upload.package)
    assert (upload.version, entries["Ada"]) == (EXPECTED["versions"]["dots"], upload)


def test_a_version_that_has_yet_to_play_is_entered_where_the_store_last_hosted(path):
    execute(path, "UPDATE entrants SET version = 'unplayed' WHERE name = 'visitor'")
    query = "SELECT name, version FROM entries JOIN competitions ON id = competition"
    found = execute(migrate(path), f"{query} WHERE team = 'visitor' ORDER BY name")
    assert found == [("dots", "v1"), ("wordsearch", "unplayed")]


def test_one_damaged_record_does_not_keep_the_store_shut(path):
    execute(path, "UPDATE records SET line = x'00' WHERE id = 2")
    with Store(path) as store:
        assert store.games.summary(2).ladder == store.games.summary(1).ladder is not None


@pytest.mark.parametrize("at", ["INTO game_ladders", "DROP TABLE entrants", "user_version"])
def test_a_migration_that_is_killed_loses_nothing_and_is_done_again(path, at):
    before = dump(path)
    assert subprocess.run([sys.executable, "-c", KILLED_AT, path, at], check=False).returncode == 9
    assert path.with_name("arena.db-wal").stat().st_size > 0
    assert dump(path) == dump(path.with_name("arena.db.backup-1")) == before
    assert len(stored_games(path)) == EXPECTED["games"]
    assert execute(path, "SELECT count(DISTINCT name) FROM teams") == [(len(EXPECTED["tokens"]),)]
    assert files_beside(path) == ["arena.db", "arena.db.backup-1"]


def test_commands_that_start_together_migrate_it_once(path):
    commands = [start_arena("export", "--all", cwd=path.parent) for _ in range(3)]
    outputs = [command.communicate() for command in commands]
    assert [len(out.splitlines()) for out, _ in outputs] == [EXPECTED["games"]] * 3
    assert sum("Upgrading" in err for _, err in outputs) == 1
    assert [name for name in files_beside(path) if "backup" in name] == ["arena.db.backup-1"]


def test_a_read_only_store_is_read_through_a_copy(path, monkeypatch):
    # Root may write anywhere, so the permissions are what `access` says they are.
    monkeypatch.setattr(os, "access", lambda file, mode: mode != os.W_OK and Path(file).exists())
    with Store(path) as store:
        assert len(list(store.games.log_lines())) == EXPECTED["games"]
        with pytest.raises(StoreError, match="is read-only"):
            store.games.reserve_ids(1)
    assert path.read_bytes() == (SAMPLE / "arena.db").read_bytes()
    assert files_beside(path) == ["arena.db"]


def test_a_store_that_an_older_server_has_open_is_read_but_not_changed_under_it(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as server:
        server.execute("SELECT * FROM entrants").fetchall()
        with Store(path) as store:
            assert len(list(store.games.log_lines())) == EXPECTED["games"]
            with pytest.raises(StoreError, match="an older Dots Arena or another program has it"):
                store.games.reserve_ids(1)
        server.execute("UPDATE entrants SET banned = 1")
    assert execute(migrate(path), "SELECT DISTINCT banned FROM teams") == [(1,)]


def test_release_1s_analyses_are_dropped_and_release_2s_are_kept(location):
    restore_sample(MARKED, location)
    before = dict(execute(location, "SELECT * FROM analyses"))
    games = execute(location, "SELECT * FROM records ORDER BY id")
    assert set(before) == {1, 21}
    assert execute(migrate(location), "SELECT * FROM analyses") == [(1, before[1])]
    assert execute(location, "SELECT * FROM records ORDER BY id") == games


@needs_postgres
def test_commands_that_start_together_give_postgres_the_tables_of_a_new_store(postgres, caplog):
    old, new = (parse_location(postgres.new_database()) for _ in range(2))
    restore_sample(MARKED, old)
    with ThreadPoolExecutor(3) as pool, Store(new, create=True):
        list(pool.map(migrate, [old] * 3))
    assert caplog.text.count("Upgrading") == 1
    for query in (
        "SELECT table_name, column_name, data_type, collation_name, is_nullable, column_default"
        " FROM information_schema.columns WHERE table_schema = 'public'",
        "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'",
        "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint",
        "SELECT * FROM alembic_version",
    ):
        assert set(execute(old, query)) == set(execute(new, query))


@needs_postgres
def test_postgres_is_not_changed_under_an_older_server(postgres_url):
    restore_sample(MARKED, url := parse_location(postgres_url))
    sessions = Sessions(url, "older")
    with sessions.new() as server:
        server.exec_driver_sql(f"SELECT pg_advisory_lock({sessions.lock_key('server')})")
        with pytest.raises(StoreError, match="an older Dots Arena serves it"):
            Store(url)
    assert execute(url, "SELECT * FROM alembic_version") == [("2",)]
