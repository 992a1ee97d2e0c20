"""The levels as bosses: the test that decides a match, what is stored of it, and who plays."""

import itertools
import random
from collections import Counter

import pytest

from arena.common.score import Score
from arena.competition.ladder import bosses
from arena.competition.ladder import ladder as rules
from arena.competition.ladder.bosses import Progress, judged, open_match, progress_of
from arena.competition.ladder.ladder import Ladder, QueuedBot
from arena.competition.ladder.ratings import Leaderboard, Standing, anchors, rate
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.games.dots import Dots
from arena.games.levels import levels_of
from arena.packages.source import BotSource
from arena.ratings.elo import expected_score
from arena.storage.rows import BossMatch
from tests.support.competitions import (
    FakeClock,
    add_pairs,
    add_teams,
    open_competition,
    settings_for,
)
from tests.support.memory_store import MemoryStore
from tests.support.simulated_ladder import SimulatedLadder, house_of

LEVELS = list(levels_of(Dots()))
ELO = [bot.rating for bot in levels_of(Dots()).values()]
FIRST = BossMatch("ada", "v1", level=1, attempt=1)


def games(dice, lead):
    return ((seat, float(dice.random() < expected_score(lead))) for seat in itertools.cycle((0, 1)))


def test_a_lead_is_nearly_always_found_and_a_rout_is_short():
    dice = random.Random(0)
    assert sum(judged(FIRST, games(dice, bosses.LEAD_ELO)).won for _ in range(100)) >= 85
    won, lost = (judged(FIRST, games(dice, lead)) for lead in (9000, -9000))
    assert (won.won, lost.won) == (True, False)
    assert won.wins <= 20 and lost.losses <= 20


def test_an_equal_bot_rarely_wins_however_often_it_is_relabelled():
    dice = random.Random(0)

    def ever_wins():
        matches = []
        for label in range(20):
            if (match := judged(open_match(matches, "ada", f"v{label}"), games(dice, 0))).won:
                return True
            matches.append(match)
        return False

    assert sum(ever_wins() for _ in range(40)) <= 4


def test_games_from_one_seat_prove_nothing_and_do_not_go_on_for_ever():
    assert judged(FIRST, [(0, 1.0)] * 100).won is None
    ended = judged(FIRST, itertools.repeat((0, 1.0)))
    assert (ended.won, ended.wins) == (False, bosses.MOST_GAMES)


def test_a_team_keeps_its_level_and_each_version_has_its_own_match():
    matches = [FIRST._replace(won=True), BossMatch("ada", "v1", 2, 1, 3, 1, 12, won=False)]
    assert progress_of(matches, "v1") == Progress(1, "v1", Score(3, 1, 12), is_lost=True)
    assert progress_of(matches, "v2") == Progress(1, "v1")
    assert open_match(matches, "ada", "v1") is None
    assert open_match(matches, "ada", "v2") == BossMatch("ada", "v2", level=2, attempt=2)


def test_a_verdict_is_stored_and_later_games_do_not_undo_it(store):
    competition = open_competition(store, settings_for())

    def progress(version):
        rated = rate(store, competition.ladder, anchors(Dots()), {("ada", version)}, FakeClock())
        return progress_of(rated.boss_matches["ada"], version)

    for version in ("v1", "v2"):  # together, these would be enough
        add_pairs(store, competition, ("ada", version), LEVELS[0], wins=5)
        assert progress(version) == Progress(score=Score(wins=10))
    add_pairs(store, competition, ("ada", "v2"), LEVELS[0], wins=10, losses=30)
    assert progress("v2") == progress("v1") == progress("v3") == Progress(1, "v2")


def test_a_team_takes_its_bosses_along_to_a_new_name(store):
    competition = open_competition(store, settings_for())
    add_teams(store, competition.id, "ada")
    add_pairs(store, competition, ("ada", "v1"), LEVELS[0], wins=10)
    rate(store, competition.ladder, anchors(Dots()), (), FakeClock())
    change = Change(Directory(store.people.load(competition.id)), FakeClock().timestamp())
    change.rename(change.team_named("ada"), "owls")
    store.people.save(competition.id, change.difference())
    matches = store.ladders.boss_matches(competition.ladder, ["ada", "owls"])
    assert [progress_of(each, "v1").beaten for each in matches.values()] == [0, 1]


@pytest.fixture
def board():
    return Leaderboard()


@pytest.fixture
def ladder(board, clock):
    return Ladder(house_of(Dots()), board, lambda _: True, lambda _: True, clock)


def settle(ladder, board, elo, *matches, kind="upload"):
    score, bot = Score(rules.SETTLED_GAMES), BotSource("ada", kind, "", version="v1")
    board.update([Standing("ada", "v1", elo - 20, elo, elo - 25, elo + 25, score, 800)])
    board.boss_matches["ada"] = list(matches)
    ladder.enter("ada", "v1", bot if bot.is_upload else None)
    return bot


def opponents(ladder, clock, seconds, *queued, failed=()):
    met = []
    for _ in range(seconds):
        clock.now += 1
        for game in list(ladder.due_games([QueuedBot(b, 0) for b in queued], lambda _: False)):
            ladder.finish(game, counts=True, failed=failed)
            [other] = (bot.name for bot in game.bots if bot.name != "ada")
            met.append(other)
    return met


@pytest.mark.parametrize(
    ("elo", "matches", "boss"),
    [
        (ELO[0] - 100, [], None),
        (ELO[0], [], LEVELS[0]),
        (ELO[4], [FIRST._replace(won=True, version="old")], LEVELS[1]),
        (ELO[4], [FIRST._replace(won=False)], None),
        (ELO[4], [FIRST._replace(won=False, version="old")], LEVELS[0]),
        (4000, [FIRST._replace(won=True, level=len(LEVELS))], None),
    ],
)
def test_a_settled_upload_plays_only_an_open_match(ladder, board, clock, elo, matches, boss):
    settle(ladder, board, elo, *matches)
    assert set(opponents(ladder, clock, 20)) == {boss} - {None}


def test_a_settled_connected_bot_has_its_match_too(ladder, board, clock):
    bot = settle(ladder, board, ELO[0], kind="remote")
    assert (
        opponents(ladder, clock, rules.BOSS_REST_SECONDS_IF_CONNECTED + 10, bot) == [LEVELS[0]] * 4
    )


def test_a_boss_that_fails_does_not_cost_a_settled_upload_its_rest(ladder, board, clock):
    settle(ladder, board, ELO[0])
    assert opponents(ladder, clock, 100, failed=LEVELS[:1]) == LEVELS[:1]


def test_a_bot_climbs_to_the_last_level_below_it_and_meets_other_teams_meanwhile():
    with SimulatedLadder(store := MemoryStore(), 0) as ladder:
        for name in ("ada", "bob"):
            ladder.connect(name, ELO[3] - 10)
        for _ in range(200):
            ladder.play_pair("ada", "bob")
    assert ladder.board.progress("ada", "v1").beaten == 3
    met = Counter(opponent for _, opponent, *_ in store.latest_games(1, "ada", None, 1000))
    assert met.keys() & set(LEVELS) == set(LEVELS[:4])
    assert sum(met[level] for level in LEVELS) < 0.6 * met.total()
    assert not ladder.board.standings.keys() & set(LEVELS)
    assert ladder.board.standings["ada"].estimate == pytest.approx(ladder.elo["ada"], abs=100)
