import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from arena.common.errors import ArenaError
from arena.common.locations import parse_location
from arena.competition import rotation as rules
from arena.competition.backup import restore
from arena.competition.rotation import Rotation, choose_rotation, expired
from arena.storage.store import Store
from tests.support.bots import write
from tests.support.competitions import open_competition, settings_for

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(rules, "SPARE_BYTES", 0)
    with Store(tmp_path / "arena.db", create=True) as store:
        open_competition(store, settings_for())
        yield store


@pytest.fixture
def rotation(store):
    return choose_rotation(store.location, None, None)


def changed_at(folder, time):
    for file in folder.glob("arena.db*"):
        os.utime(file, (time.timestamp(),) * 2)


def test_a_term_of_hourly_backups_leaves_a_weeks_days_and_the_latest_hours():
    kept = set()
    for now in (NOON + hour * HOUR for hour in range(84 * 24 + 1)):
        kept = (kept | {now}) - set(expired(kept | {now}, now, 7))
        assert len(kept) <= 11
    midnights = {now - 12 * HOUR - day * DAY for day in range(7)}
    assert kept == {now, now - HOUR, now - 2 * HOUR, *midnights}


def test_one_is_due_hourly_while_the_store_changes_and_otherwise_daily(store, rotation, tmp_path):
    assert rotation.is_due(NOON)
    rotation.add(store, NOON)
    changed_at(tmp_path, NOON - HOUR)
    assert [rotation.is_due(NOON + hours * HOUR) for hours in (1, 23, 24)] == [False, False, True]
    changed_at(tmp_path, NOON)
    assert [rotation.is_due(NOON + hours * HOUR) for hours in (0.9, 1)] == [False, True]


def test_one_from_a_wrong_clock_holds_no_other_up(store, rotation):
    rotation.add(store, NOON + 1000 * DAY)
    assert rotation.is_due(NOON)


def test_nothing_but_this_stores_own_backups_is_deleted(store, rotation):
    for hours in range(2):
        rotation.add(store, NOON + hours * HOUR)
    served, old = rotation.backups().values()
    with Store(served) as restored:
        restore(restored)
    Rotation(Path("other-arena.db"), rotation.folder).add(store, NOON)
    write(rotation.folder / "notes.db", "mine")
    before = set(rotation.folder.iterdir())
    rotation.add(store, NOON + 8 * DAY)
    assert before - set(rotation.folder.iterdir()) == {old}


def test_a_disk_that_is_nearly_full_gets_no_backup_and_loses_none(store, rotation, monkeypatch):
    rotation.add(store, NOON)
    monkeypatch.setattr(rules, "SPARE_BYTES", 2**60)
    with pytest.raises(ArenaError, match="Free some space"):
        rotation.add(store, NOON + 30 * DAY)
    assert list(rotation.backups()) == [NOON]


@pytest.mark.parametrize(
    ("db", "folder", "days", "said"),
    [
        ("arena.db", None, -1, "from 1 to 366 days"),
        ("arena.db", Path("elsewhere"), 0, "leave out --backups"),
        ("arena.db", Path(__file__), None, "is a file"),
        ("postgresql:///arena", None, 7, "only an SQLite store"),
    ],
)
def test_options_that_cannot_hold_are_refused(db, folder, days, said):
    with pytest.raises(ArenaError, match=said):
        choose_rotation(parse_location(db), folder, days)


def test_none_are_made_of_postgresql_or_with_0_days():
    assert choose_rotation(parse_location("postgresql:///arena"), None, None) is None
    assert choose_rotation(Path("arena.db"), None, 0) is None
