import os
import sqlite3
from contextlib import closing

import pytest

import arena
from arena.errors import StoreError
from arena.records import database
from arena.records.schema import MIGRATIONS
from arena.records.store import Store

GAME = arena.play("random", "greedy", boxes="2x2", seed=1)


@pytest.fixture
def path(tmp_path):
    with Store(tmp_path / "arena.db", create=True) as store:
        store.add_games([GAME])
    return tmp_path / "arena.db"


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_a_game_is_committed_once(path):
    with Store(path) as store:
        assert store.add_games([GAME]) == []
        assert list(store.games()) == [GAME]
    assert execute(path, "PRAGMA journal_mode") == [("wal",)]


def test_a_later_migration_keeps_the_games(path, monkeypatch):
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, ("CREATE TABLE later (x)",)))
    with Store(path) as store:
        assert store.game(1) == GAME
    assert execute(path, "SELECT * FROM later") == []


def test_a_newer_store_is_refused(path):
    execute(path, "PRAGMA user_version = 999")
    with pytest.raises(StoreError, match="newer Dots Arena"):
        Store(path)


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
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(path, isolation_level=None)) as other, Store(path) as store:
        other.execute("BEGIN EXCLUSIVE")
        assert store.game() == GAME
        with pytest.raises(StoreError, match="locked by another program"):
            store.reserve_game_ids(1)


def test_a_store_in_a_read_only_folder_can_be_read_but_not_written(path, monkeypatch):
    # Root may write anywhere, so the folder's permissions are what `access` says they are.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with Store(path) as store:
        assert store.game() == GAME
        with pytest.raises(StoreError, match="is read-only"):
            store.reserve_game_ids(1)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("game_id", [2, 10**30])
def test_a_missing_game_is_named(path, game_id):
    with Store(path) as store, pytest.raises(StoreError, match=f"holds no game {game_id}"):
        store.game(game_id)
