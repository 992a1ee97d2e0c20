"""Which upload of a server's store is marked."""

from pathlib import Path

import pytest

from arena.common.errors import ArenaError
from arena.competition.entries.entries import Entries
from arena.competition.entries.timetable import Timetable
from arena.competition.entries.uploads import Sent, receive
from arena.competition.people.directory import Directory
from arena.marking.gathering import gathered
from arena.storage.store import Store
from tests.support.bots import FIRST_LINE
from tests.support.competitions import FakeClock, add_teams, open_competition, settings_for
from tests.support.needs import needs_sandbox


@needs_sandbox
async def test_nothing_is_marked_while_an_upload_waits_and_a_failed_one_is_named(tmp_path):
    db, settings, clock = tmp_path / "arena.db", settings_for(), FakeClock()

    def entrant():
        with gathered(
            settings, settings.milestone(None), [], db, [], sandbox=True, on_wait=print
        ) as (_, [red]):
            return red

    with Store(db, create=True) as store:
        competition = open_competition(store, settings)
        add_teams(store, competition.id, "red")
        people = Directory(store.people.load(competition.id))
        entries = Entries(store, competition, Timetable(store, competition, people, clock), clock)
        sent = [Sent(Path("unused"), rest=f"{FIRST_LINE}N = {n}".encode()) for n in (1, 2)]
        old, new = (receive(store, competition.id, "red", each, clock.timestamp()) for each in sent)
        await entries.settle(old._replace(status="passed"))
        with pytest.raises(ArenaError, match="yet to check the last upload of red"):
            entrant()
        await entries.settle(new._replace(status="failed", problem="KeyError: 'grid'\nTraceback"))
        red = entrant()
    assert red.bot.version == old.version
    assert red.remarks[0].endswith("failed, so an earlier one counts: KeyError: 'grid'")
