import shutil
from contextlib import closing

import pytest

from arena.common.errors import StoreError
from arena.common.locations import parse_location
from arena.storage import copying
from arena.storage.database import connect
from arena.storage.store import Store
from arena.storage.tables.base import metadata
from tests.support.command import ROOT
from tests.support.needs import needs_postgres
from tests.support.stores import execute


@pytest.fixture
def source(tmp_path):
    sample = ROOT / "tests" / "data" / "hosted-release-2" / "arena.db"
    with Store(shutil.copy(sample, tmp_path / "source.db")) as store:
        execute(store.location, "UPDATE versions SET problem = 'a' || char(0) || 'b'")
        yield store


def copy(store, target, on_progress=lambda *_: None):
    return store.backups.copy_checked(target, on_progress)


def contents(location):
    with closing(connect(location)) as database:
        if database.is_empty:
            return None
        own = metadata.tables.items()
        return {
            name: set(database.rows(each.select())) for name, each in own if name != "written_by"
        }


@needs_postgres
def test_a_store_goes_to_postgres_and_back_unchanged_and_can_grow_there(
    source, postgres_url, tmp_path
):
    original = contents(source.location)
    assert copy(source, parse_location(postgres_url)).games == len(original["games"]) > 0
    with Store(parse_location(postgres_url)) as moved:
        copy(moved, tmp_path / "back.db")
        assert contents(tmp_path / "back.db") == contents(moved.location) == original
        for store_grows in (
            lambda store: store.competitions.save("new", {}, {}),
            lambda store: store.tournaments.add("{}", "", None, None),
            lambda store: store.games.reserve_ids(1),
        ):
            assert store_grows(moved) == store_grows(source)


@needs_postgres
def test_a_copy_is_of_one_moment(source, postgres_url, tmp_path):
    copy(source, location := parse_location(postgres_url))
    before = contents(location)
    with Store(location) as moved, Store(location) as other:
        copy(
            moved, tmp_path / "back.db", lambda done, _: other.competitions.save(f"{done}", {}, {})
        )
    assert contents(tmp_path / "back.db") == before != contents(location)


def test_a_target_must_be_empty_though_it_may_have_tables(source, location):
    with Store(location, create=True):
        copy(source, location)
    before = contents(location)
    with pytest.raises(StoreError, match="is not empty"):
        copy(source, location)
    assert contents(location) == before


def test_an_interrupted_copy_leaves_nothing(source, location, tmp_path):
    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        copy(source, location, interrupt)
    assert list(tmp_path.glob("arena.db*")) == []
    assert contents(location) is None


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("UPDATE games SET score0 = 99 WHERE id = 3", "game 3"),
        ("DELETE FROM records WHERE id = 2", "game 2"),
        ("UPDATE seats SET version = 'other'", "the table seats"),
    ],
)
def test_a_copy_that_differs_is_not_kept(source, location, monkeypatch, change, named):
    compare = copying._compare_table

    def spoil_and_compare(new, *rest):
        new.exec_driver_sql(change)
        compare(new, *rest)

    monkeypatch.setattr(copying, "_compare_table", spoil_and_compare)
    with pytest.raises(StoreError, match=f"{named} came out differently"):
        copy(source, location)
    assert contents(location) is None


def test_a_game_that_was_damaged_before_is_named(source, location):
    execute(source.location, "UPDATE records SET line = x'00' WHERE id = 2")
    assert copy(source, location).damaged == [2]
