"""What is particular to a store in an SQLite file."""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

import arena
from arena.common.errors import StoreError
from arena.storage import sqlite, sqlite_database
from arena.storage.store import Store
from tests.support.command import run_arena
from tests.support.stores import execute

GAME = arena.play("random", "greedy", boxes="2x2", seed=1)


@pytest.fixture
def path(tmp_path):
    with Store(tmp_path / "arena.db", create=True) as store:
        store.games.add([GAME])
    return tmp_path / "arena.db"


@pytest.mark.parametrize(
    "change", ["PRAGMA user_version = 99", "UPDATE alembic_version SET version_num = '99'"]
)
def test_a_newer_store_is_refused_with_the_name_of_its_release(path, change):
    execute(path, change)
    execute(path, "UPDATE written_by SET release = '7.1.0'")
    with pytest.raises(StoreError, match=r"arena\.db was written by a newer Dots Arena 7\.1\.0\."):
        Store(path)


def test_a_restored_backup_returns_to_wal_so_that_a_reader_holds_nobody_up(path, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    execute(path, "PRAGMA journal_mode = DELETE")  # as VACUUM INTO leaves it
    with Store(path) as store, closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")
        assert store.games.reserve_ids(2) == range(1, 3)


def test_nobody_can_commit_during_a_checkpoint_which_keeps_the_log_small(path, monkeypatch):
    monkeypatch.setattr(sqlite_database, "MAX_LOG_BYTES", limit := 2**16)
    others_could_write = []

    def watch(statement):
        if "wal_checkpoint" in statement:
            try:
                other.executescript("BEGIN IMMEDIATE; ROLLBACK")
                others_could_write.append(True)
            except sqlite3.OperationalError:
                others_could_write.append(False)

    with closing(sqlite3.connect(path, timeout=0)) as other, Store(path) as store:
        file = store._database._file
        assert file.execute("PRAGMA wal_autocheckpoint").fetchall() == [(0,)]
        file.set_trace_callback(watch)
        for _ in range(100):
            store.games.reserve_ids(1)
            assert path.with_name("arena.db-wal").stat().st_size < 2 * limit
        assert store.games.reserve_ids(1) == range(101, 102)
    assert set(others_could_write) == {False}
    assert len(others_could_write) < 10


def test_an_sqlite_that_is_too_old_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.26.0")
    with pytest.raises(StoreError, match=r"needs SQLite 3\.27 or later, and this Python has 3\.26"):
        Store(tmp_path / "arena.db", create=True)
    assert list(tmp_path.iterdir()) == []


def test_the_server_of_a_unc_path_is_not_taken_for_a_host():
    unc = sqlite.uri(PureWindowsPath(r"\\server\share\my class\arena.db"))
    assert unc == "file:////server/share/my%20class/arena.db"
    assert sqlite.uri(PureWindowsPath(r"C:\a#b\arena.db")) == "file:///C:/a%23b/arena.db"


def test_a_path_that_starts_with_two_slashes_and_holds_a_uris_signs_opens(tmp_path):
    path = type(tmp_path)(f"/{tmp_path}" if os.name == "posix" else tmp_path) / "100% #\u00e9.db"
    with Store(path, create=True) as store:
        store.games.add([GAME])
    assert [each.name for each in tmp_path.iterdir()] == [path.name]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [("match --help", "sqlalchemy"), ("replay 1 --at 0", "alembic|postgres|filelock")],
)
def test_a_command_imports_no_library_that_it_does_not_need(path, arguments, unwanted):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    imported = run_arena(*arguments.split(), cwd=path.parent, env=environment).stderr
    assert "arena.storage.store" in imported
    assert not re.search(unwanted, imported)


@pytest.mark.parametrize("is_sqlite", [True, False])
def test_a_file_that_is_no_store_is_left_alone(tmp_path, is_sqlite):
    other = tmp_path / "other.db"
    if is_sqlite:
        execute(other, "CREATE TABLE marks (name)")
    else:
        other.write_text("name,points\n" * 100)
    before = other.read_bytes()
    with pytest.raises(StoreError, match="is not a Dots Arena store"):
        Store(other, create=True)
    assert other.read_bytes() == before


def test_a_locked_store_can_be_read_but_not_written(path, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(path, isolation_level=None)) as other, Store(path) as store:
        other.execute("BEGIN EXCLUSIVE")
        assert store.games.record() == GAME
        with pytest.raises(StoreError, match="locked by another program"):
            store.games.reserve_ids(1)


def test_a_store_in_a_read_only_folder_can_be_read_but_not_written(path, monkeypatch):
    # Root may write anywhere, so the folder's permissions are what `access` says they are.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with Store(path) as store:
        assert store.games.record() == GAME
        with pytest.raises(StoreError, match="is read-only"):
            store.games.reserve_ids(1)
    assert list(path.parent.iterdir()) == [path]
