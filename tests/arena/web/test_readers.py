"""What a team reads of stored games: under all its names, and only in its own competition."""

import shutil

import pytest

from arena.records.record import Printed
from arena.storage.rows import HostedGame
from arena.storage.store import Store
from arena.web.queries.games import Reader, record_for
from arena.web.queries.matches import practice_matches
from tests.support.command import ROOT
from tests.support.stores import execute


@pytest.fixture
def store(tmp_path):
    path = shutil.copy(ROOT / "tests" / "data" / "hosted-release-2" / "arena.db", tmp_path)
    with Store(tmp_path / path) as store:
        yield store


def test_a_team_of_the_same_name_in_another_competition_reads_no_prints(store):
    [row] = store.games.summaries(1, None, None, None, 1)
    played, [number] = store.games.record(row.id), store.games.reserve_ids(1)
    printed = {"output": [Printed(at=0, text="Thinking")]}
    players = [each.model_copy(update=printed) for each in played.players]
    changes = {"id": number, "tournament": None, "players": tuple(players)}
    store.games.add_hosted([HostedGame(played.model_copy(update=changes), 1)])
    names = "renamed", row.name0
    own, namesake = (record_for(store, None, number, Reader(n, names)) for n in (1, 2))
    assert [bool(each.output) for each in (*own.players, *namesake.players)] == [1, 0, 0, 0]


def test_a_renamed_team_keeps_its_practice_matches(store):
    execute(store.location, "UPDATE tournaments SET role = 'practice' WHERE competition = 1")
    name = store.games.summaries(1, None, 1, None, 1)[0].name0
    before, after = (
        practice_matches(store, Reader(1, names), None, [], None).matches
        for names in ((name,), ("renamed", name))
    )
    assert [(each.id, each.wins) for each in after] == [(e.id, e.wins) for e in before] != []
