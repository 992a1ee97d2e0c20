import itertools

import pytest

from arena.competition.ratings import NEWCOMER, anchors, rate
from arena.competition.settings import open_competition
from arena.ratings import Meeting, fit_ratings
from arena.records.record import GameRecord
from arena.score import Score
from arena.storage.rows import HostedGame
from tests.support.competitions import FakeClock, settings_for

_ids = itertools.count(1)


@pytest.fixture
def competition(store):
    return open_competition(store, settings_for("5x5"))


def add(store, competition, version, opponent, *winners, rated=True):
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
        ladder = competition.ladder if rated else None
        store.games.add_hosted([HostedGame(record, competition.id, ladder)])


def standings_of(store, competition, version):
    fixed = anchors(competition.settings.game)
    return rate(store, competition.ladder, fixed, {"ada": version}, FakeClock())


def test_the_ratings_are_those_of_a_tournament_with_the_house_bots_fixed(store, competition):
    add(store, competition, "v1", "greedy", 0, 0, 0, 1, None)
    add(store, competition, "v1", "greedy", 1, 1, 1, rated=False)
    games = [Meeting("ada", "greedy", score) for score in (1, 1, 1, 0, 0.5)]
    expected = fit_ratings(games, prior=NEWCOMER, anchors={"greedy": 1000})["ada"]
    standings = standings_of(store, competition, "v1")
    ada = standings["ada"]
    assert ada[2:5] == pytest.approx((expected.elo, expected.low, expected.high), abs=0.1)
    assert ada.score == Score(wins=3, draws=1, losses=1)
    assert [standings[name].rating for name in ("random", "master")] == [500, 2500]
    assert list(standings) == ["master", "chain-analysis", "safe-move", "ada", "greedy", "random"]
    assert [name for name, each in standings.items() if each.is_provisional] == ["ada"]


def test_a_new_version_is_not_held_down_by_the_old_one(store, competition):
    add(store, competition, "v1", "random", *[1] * 40)
    assert standings_of(store, competition, "v1")["ada"].rating < 500
    add(store, competition, "v2", "safe-move", 0, 0)
    add(store, competition, "v2", "chain-analysis", 0, 1, 0, 1)
    assert standings_of(store, competition, "v2")["ada"].rating > 1800
    history = store.ladders.history(competition.ladder, "ada")
    assert [(point["version"], point["games"]) for point in history] == [("v1", 40), ("v2", 6)]
    assert history[0]["at"] == FakeClock().timestamp()


@pytest.mark.parametrize(
    ("other", "words"),
    [(settings_for("3x3"), "(3x3 boxes, 1 s a move)"), (settings_for("5x5", 200), "200 ms a move")],
)
def test_other_settings_have_ratings_of_their_own(store, competition, other, words):
    add(store, competition, "v1", "greedy", 0, 0, 1)
    before = standings_of(store, competition, "v1")
    assert competition.notice is None

    changed = open_competition(store, other)
    assert changed.id == competition.id
    assert words in changed.notice
    assert "ada" not in standings_of(store, changed, "v1")
    add(store, changed, "v1", "greedy", 1, 1)
    assert standings_of(store, changed, "v1")["ada"].score == Score(losses=2)
    assert open_competition(store, other).notice is None

    assert standings_of(store, open_competition(store, competition.settings), "v1") == before
