import pytest

from arena.competition import ladder as rules
from arena.competition.ladder import Ladder, LadderBot
from arena.competition.ratings import Leaderboard, Standing
from arena.score import Score

HOUSE = {
    LadderBot(name, name): elo for name, elo in (("weak", 500), ("fair", 1000), ("good", 1500))
}


@pytest.fixture
def leaderboard():
    return Leaderboard()


@pytest.fixture
def full():
    """The bots for which there is no room."""
    return set()


@pytest.fixture
def ladder(leaderboard, full, clock):
    return Ladder(HOUSE, leaderboard, full.isdisjoint, clock)


def queued(name, version="v1", at=0):
    return LadderBot(name, name, version, at)


def uploaded(name):
    return LadderBot(name, name, "v1")


def rate(leaderboard, clock, games, *names):
    clock.now += 0.001
    standings = {name: Standing(name, "v1", 1000, 900, 1100, Score(games)) for name in names}
    leaderboard.update(standings, clock.now)


def play(ladder, *free, is_alone=False, counts=True, failed=()):
    """The seatings of the games that are due, which end at once."""
    games = list(ladder.due_games(free, is_alone=is_alone))
    for game in games:
        ladder.finish(game, counts=counts, failed=failed)
    return [tuple(bot.name for bot in game.bots) for game in games]


def test_bots_meet_twice_with_the_sides_swapped_and_then_not_at_once_again(ladder):
    bots = queued("a"), queued("b")
    assert [play(ladder, *bots) for _ in range(3)] == [[("a", "b")], [("b", "a")], []]


@pytest.mark.parametrize(
    ("is_alone", "wait"), [(False, rules.FILL_IN_SECONDS), (True, rules.FILL_IN_SECONDS_ALONE)]
)
def test_the_nearest_house_bot_fills_in_after_a_wait(ladder, clock, is_alone, wait):
    clock.now = wait - 0.01
    assert play(ladder, queued("a"), is_alone=is_alone) == []
    clock.now = wait
    assert play(ladder, queued("a"), is_alone=is_alone) == [("a", "fair")]
    assert play(ladder, queued("a", at=wait)) == [("fair", "a")]


def test_a_bot_waits_for_its_return_game_but_not_for_ever(ladder, clock):
    play(ladder, queued("a"), queued("b"))
    clock.now = rules.RETURN_GAME_SECONDS - 0.01
    assert play(ladder, queued("a")) == []
    clock.now = rules.RETURN_GAME_SECONDS
    [seating] = play(ladder, queued("a")) + play(ladder, queued("a"))
    assert seating == ("fair", "a")


def test_a_return_game_waits_for_room_as_long_as_both_are_there(ladder, clock, full):
    play(ladder, queued("a"), queued("b"))
    full.add("b")
    clock.now = 100
    assert play(ladder, queued("a"), queued("b")) == []
    full.clear()
    assert play(ladder, queued("a"), queued("b")) == [("b", "a")]


def test_a_new_version_does_not_play_the_return_game_of_the_old(ladder):
    play(ladder, queued("a"), queued("b"))
    assert play(ladder, queued("a", "v2"), queued("b")) == []


def test_a_voided_game_has_no_return_game(ladder):
    play(ladder, queued("a"), queued("b"), counts=False)
    assert play(ladder, queued("a"), queued("b")) == []


def test_every_fourth_pair_is_against_a_house_bot(ladder):
    opponents = []
    for number in range(2 * rules.ANCHOR_EVERY):
        bots = queued("a"), queued(f"b{number}")
        [there], [back] = play(ladder, *bots), play(ladder, *bots)
        assert there == back[::-1]
        opponents += set(there) - {"a"}
    assert opponents == ["b0", "b1", "b2", "fair", "b4", "b5", "b6", "fair"]


def test_a_house_bot_that_failed_is_left_out_for_a_while(ladder, clock):
    clock.now = 10
    assert play(ladder, queued("a"), failed=["fair"]) == [("a", "fair")]
    clock.now += rules.SUSPENSION_SECONDS - 1
    assert "fair" not in play(ladder, queued("b"), counts=False)[0]
    clock.now += 2
    assert "fair" in play(ladder, queued("c"))[0]


def test_an_upload_plays_its_first_games_as_fast_as_they_are_rated(ladder, leaderboard, clock):
    games, upload = 0, uploaded("a")
    rate(leaderboard, clock, games)
    while pair := play(ladder, upload) + play(ladder, upload):
        games += len(pair)
        assert play(ladder, upload) == []
        rate(leaderboard, clock, games, "a")
    assert games == rules.PLACEMENT_GAMES
    clock.now += rules.UPLOAD_REST_SECONDS - 1
    assert play(ladder, upload) == []
    clock.now += 1
    assert len(play(ladder, upload)) == 1


def test_a_resting_upload_is_there_for_a_bot_that_needs_it(ladder, leaderboard, clock):
    rate(leaderboard, clock, rules.PLACEMENT_GAMES, "a")
    play(ladder, uploaded("a"), counts=False)
    clock.now += rules.FILL_IN_SECONDS
    assert play(ladder, uploaded("a"), queued("b")) == [("b", "a")]


@pytest.mark.parametrize(("games", "rest"), [(220, 1), (400, 10), (10**6, 60)])
def test_a_connected_bot_rests_longer_the_more_it_has_played(
    ladder, leaderboard, clock, games, rest
):
    rate(leaderboard, clock, games, "a")
    clock.now = 100
    assert play(ladder, queued("a"), counts=False)
    clock.now = 100 + rest - 0.01
    assert play(ladder, queued("a")) == []
    clock.now = 100 + rest
    assert len(play(ladder, queued("a"))) == 1
