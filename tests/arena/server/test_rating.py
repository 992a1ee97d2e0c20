import itertools

import pytest

from arena.ratings import Meeting, fit_ratings
from arena.records.record import GameRecord
from arena.records.store import Store
from arena.server.archive import Archive
from arena.server.rating import NEWCOMER, rate

_ids = itertools.count(1)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "a.db", create=True) as store:
        yield store


async def add(store, version, opponent, *winners, rated=True):
    for winner in winners:
        number = next(_ids)
        record = GameRecord(
            format=1,
            id=number,
            settings={},
            players=({"name": "ada", "version": version}, {"name": opponent, "version": "h"}),
            moves=[{"seat": 0, "move": number}],
            result={"scores": (0, 0), "winner": winner, "reason": "completed"},
        )
        await Archive(store).save(record, rated)


async def test_the_ratings_are_those_of_a_tournament_with_the_house_bots_fixed(store):
    await add(store, "v1", "greedy", 0, 0, 0, 1, None)
    await add(store, "v1", "greedy", 1, 1, 1, rated=False)
    games = [Meeting("ada", "greedy", score) for score in (1, 1, 1, 0, 0.5)]
    expected = fit_ratings(games, prior=NEWCOMER, anchors={"greedy": 1000})["ada"]
    standings = rate(store, "dots", {"ada": "v1"})
    ada = standings["ada"]
    assert ada[2:5] == pytest.approx((expected.elo, expected.low, expected.high), abs=0.1)
    assert (ada.wins, ada.draws, ada.losses) == (3, 1, 1)
    assert [standings[name].rating for name in ("random", "master")] == [500, 2500]


async def test_a_new_version_is_not_held_down_by_the_old_one(store):
    await add(store, "v1", "random", *[1] * 40)
    assert rate(store, "dots", {"ada": "v1"})["ada"].rating < 500
    await add(store, "v2", "safe-move", 0, 0)
    await add(store, "v2", "chain-analysis", 0, 1, 0, 1)
    assert rate(store, "dots", {"ada": "v2"})["ada"].rating > 1800
    history = store.database.query("SELECT version, games FROM rating_history ORDER BY rowid")
    assert history == [("v1", 40), ("v2", 6)]
