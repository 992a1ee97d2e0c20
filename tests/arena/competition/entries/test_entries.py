import hashlib
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from arena.common.dates import Span
from arena.common.errors import ArenaError, ArenaFault, ArenaWarning
from arena.competition.entries.entries import Entries
from arena.competition.entries.timetable import Timetable
from arena.competition.entries.uploads import OverAllowance, Sent, bot_of, discard, receive
from arena.competition.milestones import Milestone
from arena.competition.people.directory import Directory
from arena.packages.source import BotSource
from arena.protocol.refusal import Refusal
from tests.support.bots import FIRST_LINE
from tests.support.competitions import add_teams, open_competition, settings_for
from tests.support.hand_ins import zipped
from tests.support.stores import execute

DEADLINE = datetime.fromtimestamp(100, UTC)


class Desk:
    """A competition's entries as a server finds them when it starts, and a way to hand in."""

    def __init__(self, store, clock, **options):
        self.store, self.clock = store, clock
        self.competition = open_competition(store, settings_for(**options))
        add_teams(store, self.competition.id, "ada", "bob")
        self.people = Directory(store.people.load(self.competition.id))
        self.timetable = Timetable(store, self.competition, self.people, clock)
        self.entries = Entries(store, self.competition, self.timetable, clock)

    def receive(self, team, content, **how):
        sent = Sent(Path("unused"), rest=content)
        upload = receive(self.store, self.competition.id, team, sent, self.clock.timestamp(), **how)
        self.entries.note(upload)
        return upload

    async def settle(self, upload, status="passed"):
        await self.entries.settle(upload._replace(status=status))
        return upload.version

    async def extend(self, team, until):
        whose = team and self.people.team_named(team)
        await self.timetable.change(whose, self.timetable.meant(None), until)

    def deadline(self, team):
        return self.timetable.deadlines.of(team, self.timetable.meant(None)).timestamp()

    async def upload(self, team, number):
        return await self.settle(self.receive(team, code(number)))


def code(number):
    return f"{FIRST_LINE}NUMBER = {number}\n".encode()


@pytest.fixture
def desk(store, clock):
    return lambda **options: Desk(store, clock, **options)


async def test_an_entry_in_one_game_leaves_the_entry_in_another(desk):
    dots = await desk().upload("ada", 1)
    words = await desk(game="wordsearch").upload("ada", 2)
    assert desk().entries.versions == desk(boxes="3x3").entries.versions == {"ada": dots}
    assert desk(game="wordsearch").entries.chosen_uploads["ada"].version == words != dots


async def test_a_claimed_version_leaves_the_upload_that_plays(desk, store):
    first = desk()
    uploaded = await first.upload("ada", 1)
    for version in ("laptop", uploaded, "laptop"):
        await first.entries.claim("ada", version)
    for entries in (first.entries, desk().entries):
        assert entries.versions == {"ada": "laptop"}
        assert list(entries.uploads) == [("ada", entries.playing("ada"))] == [("ada", uploaded)]
    assert execute(store.location, "SELECT version FROM versions") == [(uploaded,), ("laptop",)]
    assert desk(entries="uploads").entries.versions == {"ada": uploaded}


async def test_the_last_to_arrive_that_loads_plays_in_whatever_order_they_are_checked(desk):
    here = desk()
    first, second, third = (here.receive("ada", code(number)) for number in range(3))
    await here.settle(second)
    await here.settle(third, "failed")
    await here.settle(first)
    assert here.entries.playing("ada") == desk().entries.playing("ada") == second.version


async def test_a_choice_holds_against_earlier_uploads_and_gives_way_to_later_ones(desk):
    here = desk()
    old = await here.upload("ada", 1)
    unchecked = here.receive("ada", code(2))
    with pytest.raises(ArenaError, match="no upload of version"):
        await here.entries.choose("ada", unchecked.version)
    await here.entries.choose("ada", old)
    await desk().settle(unchecked)
    assert desk().entries.versions == {"ada": old}
    new = await desk().upload("ada", 3)
    assert desk().entries.versions == {"ada": new}


async def test_a_seat_is_for_its_own_version_or_else_for_any_until_the_deadline(desk, clock):
    entries = desk(deadline=DEADLINE).entries
    await entries.claim("ada", "v1")

    def seated(version):
        seat = BotSource("ada", "remote", "", version=version)
        return [each for each in ("v1", "v2", "") if entries.takes_seat(seat, each)]

    assert list(map(seated, (None, "v2", ""))) == [["v1", "v2", ""], ["v2"], [""]]
    clock.now = 101
    assert list(map(seated, (None, "v2", ""))) == [["v1"], ["v2"], [""]]


async def test_an_upload_that_came_in_time_counts_however_late_it_is_checked(desk, clock):
    here = desk(deadline=DEADLINE)
    old = await here.upload("ada", 1)
    clock.now = 100.9
    here.timetable.check_open("ada")
    last = here.receive("ada", code(2))
    clock.now = 101
    with pytest.raises(Refusal, match="1970-01-01T00:01:40"):
        await here.entries.choose("ada", old)
    await here.settle(last)
    assert here.entries.versions == {"ada": last.version}
    assert here.entries.takes_claim("ada", last.version)
    assert not here.entries.takes_claim("ada", "laptop")


async def test_an_extension_is_one_teams_and_adds_to_what_it_has(desk, clock):
    here, clock.now = desk(deadline=DEADLINE), 150
    for _ in range(2):
        await here.extend("ada", Span(seconds=60))
    here = desk(deadline=DEADLINE)
    assert (here.timetable.is_open("ada"), here.timetable.is_open("bob")) == (True, False)
    assert (here.deadline("ada"), here.entries.versions) == (220, {})
    assert desk(deadline=DEADLINE + timedelta(seconds=900)).deadline("ada") == 1000
    with pytest.raises(ArenaError, match="before everybody's deadline"):
        await here.extend("ada", DEADLINE - timedelta(seconds=1))
    for whose in ("bob", None):
        with pytest.raises(ArenaError, match="has passed already"):
            await here.extend(whose, Span(seconds=49))
    await here.extend("ada", Span())
    assert not here.timetable.is_open("ada")


async def test_what_plays_follows_the_deadline_that_holds(desk, clock):
    here = desk(deadline=DEADLINE)
    old = await here.upload("ada", 1)
    await here.extend("ada", Span(seconds=60))
    clock.now = 150
    new = await here.upload("ada", 2)
    await here.extend("ada", Span())
    assert here.entries.versions == desk(deadline=DEADLINE).entries.versions == {"ada": old}
    await here.extend(None, Span(seconds=60))
    assert here.entries.versions == desk(deadline=DEADLINE).entries.versions == {"ada": new}
    with pytest.warns(ArenaWarning, match="now earlier than 1 upload that had been in time"):
        desk(deadline=DEADLINE - timedelta(seconds=101))
    await desk(deadline=DEADLINE).extend("ada", Span(seconds=60))
    with pytest.warns(ArenaWarning, match="no milestone called main any more"):
        desk(milestones=(Milestone(name="m1", deadline=DEADLINE),))


def test_a_package_is_kept_once_and_as_it_was_sent(desk, store):
    here, content = desk(), zipped({"src/bot.py": FIRST_LINE, "weights.bin": "1"})
    first, second = here.receive("ada", content), here.receive("bob", content)
    other = here.receive("bob", zipped({"src/bot.py": FIRST_LINE, "weights.bin": "2"}))
    assert (first.version, first.package) == (second.version, hashlib.sha256(content).hexdigest())
    assert other.version != first.version
    assert store.entries.package(first.package) == ("bot.zip", content)
    assert execute(store.location, "SELECT count(*) FROM packages") == [(2,)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"report.txt": "words"}), "no bot to enter"),
        (zipped({"a.py": FIRST_LINE, "b.py": FIRST_LINE}), "several bots (a.py, b.py)"),
        (zipped({"bot.py": FIRST_LINE})[:-30], "damaged"),
        (b'{"cells": []}', "calculate_move"),
    ],
)
def test_a_package_without_a_bot_is_kept_with_the_cause(desk, content, cause):
    upload = desk().receive("ada", content)
    assert (upload.status, cause in upload.problem) == ("failed", True), upload.problem


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """Gives the bytes that a cache of this test's own holds."""
    monkeypatch.setenv("ARENA_PACKAGES", str(tmp_path / "cache"))
    return lambda: sum(f.stat().st_size for f in tmp_path.glob("cache/*/*/**/*") if f.is_file())


def test_an_upload_counts_as_it_unpacks_and_past_the_allowance_leaves_nothing(desk, store, cached):
    here, content = desk(), zipped({"bot.py": FIRST_LINE, "a.bin": "0" * 2**20})
    with pytest.raises(OverAllowance):
        here.receive("ada", content, room=2**20)
    assert (cached(), store.entries.uploads(here.competition.id)) == (0, [])
    for _ in range(2):
        upload = here.receive("ada", content, room=2**21)
    assert 2**20 < store.entries.bytes_kept(here.competition.id, "ada") < 2**21
    discard(store, upload.package)
    assert cached() == 0


def test_an_upload_without_a_bot_leaves_nothing_in_the_cache(desk, cached):
    inner = zipped({"notes.py": "", "a.bin": "0" * 2**20})
    assert desk().receive("ada", zipped({"inner.zip": inner})).status == "failed"
    assert cached() == 0


def test_an_upload_that_the_cache_cannot_take_is_kept_and_waits(desk, store, cached, tmp_path):
    (tmp_path / "cache").write_text("in the way")
    upload = desk().receive("ada", code(1))
    assert (upload.status, upload.problem) == ("queued", None)
    with pytest.raises(ArenaFault, match="Cannot write to"):
        bot_of(store, upload.package)
    (tmp_path / "cache").unlink()
    assert bot_of(store, upload.package).version == desk().receive("bob", code(1)).version
