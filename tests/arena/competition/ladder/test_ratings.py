import itertools
import shutil

import pytest

from arena.common.score import Score
from arena.competition.ladder import ratings
from arena.competition.ladder.ratings import Leaderboard, anchors, rate
from arena.packages.discovery import find_each
from arena.packages.source import BotSource
from arena.packages.versions import current_version
from arena.ratings.elo import estimate_elo, expected_score
from arena.records.record import GameRecord
from arena.storage.rows import HostedGame
from arena.storage.store import Store
from tests.support.command import ROOT
from tests.support.competitions import FakeClock, open_competition, rated_game, settings_for

_ids = itertools.count(1)


@pytest.fixture
def competition(store):
    return open_competition(store, settings_for("5x5"))


def add(store, competition, version, opponent, *winners, rated=True, name="ada", **how):
    """`how` may have the `reason` for the result, the `move` that tells the games apart, and
    the version of the opponent that they are `against`.
    """
    records = [
        GameRecord(
            format=1,
            id=(number := next(_ids)),
            settings={},
            players=(
                {"name": name, "version": version},
                {"name": opponent, "version": how.get("against", "h")},
            ),
            moves=[{"seat": 0, "move": how.get("move", number)}],
            result={"scores": (0, 0), "winner": winner, "reason": how.get("reason", "completed")},
        )
        for winner in winners
    ]
    ladder = competition.ladder if rated else None
    store.games.add_hosted([HostedGame(record, competition.id, ladder) for record in records])


def standings_of(store, competition, version):
    fixed, board = anchors(competition.settings.game), Leaderboard()
    board.update(rate(store, competition.ladder, fixed, {("ada", version)}, FakeClock()).standings)
    return board.standings


def test_a_rating_is_the_strength_shown_against_the_fixed_house_bots(store, competition):
    add(store, competition, "v1", "greedy", *[0, 0, 0, 1, None] * 20)
    add(store, competition, "v1", "greedy", 1, 1, 1, rated=False)
    gap = estimate_elo([30, 0, 70])  # a draw counts as half a win and half a loss
    standings = standings_of(store, competition, "v1")
    ada = standings["ada"]
    assert ada.estimate == pytest.approx(1000 + gap.elo, abs=3)
    assert (ada.low, ada.high) == pytest.approx((1000 + gap.low, 1000 + gap.high), abs=15)
    assert ada.rating == pytest.approx(ada.estimate - 1.645 * ada.deviation, abs=3)
    assert ada.score == Score(wins=60, draws=20, losses=20)
    assert standings["greedy"].score == Score(wins=20, draws=20, losses=60)
    assert [standings[name].rating for name in ("random", "master")] == [500, 3330]
    assert list(standings) == ["master", "chain-analysis", "safe-move", "ada", "greedy", "random"]
    assert not any(each.is_provisional for each in standings.values())


def test_games_against_the_weaker_master_of_release_1_keep_their_worth(store, competition):
    add(store, competition, "v1", "master", *[0, 1] * 100, against="18162024")
    before = standings_of(store, competition, "v1")["ada"].estimate
    assert before == pytest.approx(2500, abs=15)
    # The same bot goes on to score what its strength leads one to expect against today's.
    wins = round(200 * expected_score(2500 - anchors(competition.settings.game)["master"]))
    add(store, competition, "v1", "master", *[0] * wins, *[1] * (200 - wins))
    assert standings_of(store, competition, "v1")["ada"].estimate == pytest.approx(before, abs=10)


@pytest.mark.parametrize(
    ("release", "version", "elo"), [(1, "18162024", 2500), (2, "40c64b8b", 3100)]
)
def test_games_against_a_releases_master_keep_their_worth_in_its_store(
    tmp_path, release, version, elo
):
    sample = ROOT / "tests" / "data" / f"hosted-release-{release}" / "arena.db"
    with Store(shutil.copy(sample, tmp_path / "arena.db")) as store:
        competition = open_competition(store, settings_for("5x5"))
        for number in store.games.reserve_ids(200):
            game = rated_game(number, ("ada", "v1"), ("master", version), winner=number % 2)
            store.games.add_hosted([HostedGame(game, competition.id, competition.ladder)])
        fixed = anchors(competition.settings.game)
        fixed["master"] = 3600  # as after the next training
        rated = rate(store, competition.ladder, fixed, (), FakeClock()).standings
    assert next(each for each in rated if each.name == "ada").estimate == pytest.approx(elo, abs=20)


def test_games_against_a_level_keep_their_worth_once_it_is_replaced(store, competition):
    level, fixed = "master:level=3", anchors(competition.settings.game)
    [today] = find_each([level], competition.settings.game)
    add(store, competition, "v1", level, *[0, 1] * 100, against="earlier")
    add(store, competition, "v1", level, *[0, 1] * 100, against=today.version, name="bob")
    standings, before = standings_of(store, competition, "v1"), fixed[level]
    assert standings["ada"].estimate == pytest.approx(before, abs=15)
    assert level not in standings
    fixed[level] += 300
    for name in ("ada", "bob"):
        add(store, competition, "v1", "random", 0, name=name)
    ada, bob = sorted(rate(store, competition.ladder, fixed, (), FakeClock()).standings[:2])
    assert (ada.estimate, bob.estimate) == pytest.approx((before, before + 300), abs=15)


def test_no_house_bot_of_today_passes_for_an_earlier_one(competition):
    for name, bot in competition.settings.game.house_bots.items():
        today = current_version(BotSource(name, "house", bot.module))
        assert today not in {None, *dict(bot.earlier_ratings)}


@pytest.mark.parametrize("how", [{"reason": "resign"}, {"reason": "timeout"}, {"move": "same"}])
def test_wins_by_forfeit_and_repeated_games_are_no_evidence(store, competition, how):
    add(store, competition, "v1", "master", 0, move="same")
    before = standings_of(store, competition, "v1")["ada"]
    add(store, competition, "v1", "master", *[0] * 28, **how)
    after = standings_of(store, competition, "v1")["ada"]
    assert after == before._replace(score=Score(wins=29))
    assert after.is_provisional


def test_a_forfeit_is_a_loss_but_a_double_one_is_unrated(store, competition):
    add(store, competition, "v1", "greedy", 1, 1, None, reason="crash")
    ada = standings_of(store, competition, "v1")["ada"]
    assert (ada.score, ada.counted) == (Score(losses=2), 2)
    assert ada.estimate < 700


def test_an_idle_entrys_rating_stays_whatever_its_opponents_do(store, competition):
    for opponent in ("bob", "cy", "di", "greedy"):
        add(store, competition, "v1", opponent, 0, 0, 1)
    before = standings_of(store, competition, "v1")["ada"]
    add(store, competition, "h", "random", *[1] * 30, name="bob")
    for number in range(40):
        add(store, competition, f"v{number}", "master", 0, name="cy")
    assert standings_of(store, competition, "v1")["ada"] == before


def test_only_the_latest_games_are_read(store, competition, monkeypatch):
    monkeypatch.setattr(ratings, "REMEMBERED_GAMES", 10)
    add(store, competition, "v1", "greedy", *[1] * 50, *[0] * 10)
    ada = standings_of(store, competition, "v1")["ada"]
    assert (ada.score.played, ada.counted) == (60, 10)
    assert ada.rating > 1000


def test_a_backlog_is_rated_in_rounds(store, competition):
    for number in range(60):
        add(store, competition, "v1", "greedy", 0, name=f"bot{number}")
    arguments = store, competition.ladder, anchors(competition.settings.game), (), FakeClock()
    rounds = [rate(*arguments) for _ in range(3)]
    assert [each.is_behind for each in rounds] == [True, False, False]
    assert sum(s.name.startswith("bot") for each in rounds for s in each.standings) == 60


def test_a_new_version_is_not_held_down_by_the_old_one(store, competition):
    add(store, competition, "v1", "random", *[1] * 40)
    assert standings_of(store, competition, "v1")["ada"].rating < 500
    add(store, competition, "v2", "safe-move", 0, 0)
    add(store, competition, "v2", "chain-analysis", *[0, 1] * 14)
    assert standings_of(store, competition, "v2")["ada"].rating > 1750
    history = store.ladders.history(competition.ladder, "ada")
    assert [(point["version"], point["games"]) for point in history] == [("v1", 40), ("v2", 30)]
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


def test_two_programs_may_rate_the_same_games(store, competition, monkeypatch):
    add(store, competition, "v1", "greedy", 0, 1)
    read_by_both = store.ladders.stale(competition.ladder, 10)
    monkeypatch.setattr(store.ladders, "stale", lambda *_: read_by_both)
    assert standings_of(store, competition, "v1") == standings_of(store, competition, "v1")
    assert [point["games"] for point in store.ladders.history(competition.ladder, "ada")] == [2]
