import pytest

from arena.common.score import Score
from arena.competition.ladder import ladder as rules
from arena.competition.ladder.ladder import Ladder, QueuedBot
from arena.competition.ladder.ratings import Leaderboard, Standing
from arena.packages.source import BotSource

HOUSE = {
    BotSource(name, "house", name): elo
    for name, elo in (("weak", 500), ("fair", 1000), ("good", 1500))
}


@pytest.fixture
def leaderboard():
    return Leaderboard()


@pytest.fixture
def full():
    """The names for which there is no room."""
    return set()


@pytest.fixture
def banned():
    return set()


@pytest.fixture
def ladder(leaderboard, full, banned, clock):
    def has_room(bots):
        return full.isdisjoint(bot.name for bot in bots)

    return Ladder(HOUSE, leaderboard, has_room, lambda name: name not in banned, clock)


def queued(name, version="v1", at=0):
    return QueuedBot(BotSource(name, "remote", "", version=version), at)


def upload(ladder, name, version="v1"):
    ladder.enter(name, version, BotSource(name, "upload", "", version=version))


def rate(leaderboard, games, *names):
    leaderboard.update(Standing(name, "v1", 920, 1000, 900, 1100, Score(games)) for name in names)


def due(ladder, *waiting, is_alone=False):
    for bot, _ in waiting:
        ladder.enter(bot.name, bot.version, None)
    return ladder.due_games(waiting, lambda _: False, is_alone=is_alone)


def names(game):
    return tuple(bot.name for bot in game.bots)


def play(ladder, *waiting, is_alone=False, counts=True, failed=()):
    """The seatings of the games that are due, which end at once."""
    games = list(due(ladder, *waiting, is_alone=is_alone))
    for game in games:
        ladder.finish(game, counts=counts, failed=failed)
    return list(map(names, games))


def play_one(ladder, clock):
    """The next game, on a server that has room for only one."""
    game = next(due(ladder))
    clock.now += 0.01
    ladder.finish(game, counts=True)
    return game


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


def test_a_new_version_owes_no_return_game_and_the_opponent_does_not_wait_for_it(ladder):
    play(ladder, queued("a"), queued("b"))
    [game] = due(ladder, queued("a", "v2"), queued("b"), queued("c"))
    assert not game.is_return
    assert "c" in names(game)


@pytest.mark.parametrize("is_in_play", [True, False])
def test_a_replaced_uploads_games_are_dropped(ladder, clock, is_in_play):
    upload(ladder, "a")
    [game] = due(ladder)
    if is_in_play:
        upload(ladder, "a", "v2")
    ladder.finish(game, counts=True)
    upload(ladder, "a", "v2")
    games = [play_one(ladder, clock) for _ in range(rules.PLACEMENT_GAMES)]
    assert {bot.version for each in games for bot in each.bots if bot.name == "a"} == {"v2"}
    assert not games[0].is_return
    assert play(ladder) == []


def test_an_upload_steps_aside_for_a_version_that_was_never_uploaded(ladder):
    upload(ladder, "a")
    ladder.enter("a", "laptop", None)
    assert play(ladder) == []


def test_an_entrants_pairs_are_numbered_as_they_begin(ladder, clock):
    upload(ladder, "a")
    assert [play_one(ladder, clock).pair for _ in range(6)] == [0, 0, 1, 1, 2, 2]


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


@pytest.mark.parametrize(
    ("score", "is_tested"), [(Score(5, 0, 1), True), (Score(3, 0, 3), False), (Score(36), False)]
)
def test_a_new_version_that_keeps_winning_meets_a_house_bot(ladder, leaderboard, score, is_tested):
    leaderboard.update([Standing("a", "v1", 920, 1000, 900, 1100, score)])
    games = play(ladder, queued("a"), queued("b"))
    assert [set(game) for game in games] == [{"a", "fair" if is_tested else "b"}]


def test_an_upload_that_others_keep_choosing_still_meets_the_house_bots(ladder, leaderboard, clock):
    rate(leaderboard, 500, "a")
    upload(ladder, "a")
    play(ladder, counts=False)
    clock.now, opponents = rules.FILL_IN_SECONDS, []
    for number in range(rules.ANCHOR_EVERY + 1):
        seatings = play(ladder, queued(f"b{number}"))
        play(ladder, queued(f"b{number}"))
        opponents += (name for each in seatings if "a" in each for name in each if name != "a")
    assert opponents == ["b0", "b1", "b2", "fair", "b4"]


def test_a_house_bot_that_failed_is_left_out_for_a_while(ladder, clock):
    clock.now = 10
    assert play(ladder, queued("a"), failed=["fair"]) == [("a", "fair")]
    clock.now += rules.SUSPENSION_SECONDS - 1
    assert "fair" not in play(ladder, queued("b"), counts=False)[0]
    clock.now += 2
    assert "fair" in play(ladder, queued("c"))[0]


def test_an_upload_plays_its_first_games_without_waiting_for_the_ratings(ladder):
    upload(ladder, "a")
    assert sum(len(play(ladder)) for _ in range(50)) == rules.PLACEMENT_GAMES


@pytest.mark.parametrize(("games", "rest"), [(30, 30), (100, 100), (799, 600)])
def test_an_upload_rests_longer_the_more_it_has_played(ladder, leaderboard, clock, games, rest):
    rate(leaderboard, games, "a")
    upload(ladder, "a")
    assert play(ladder, counts=False)
    clock.now = rest - 0.01
    assert play(ladder) == []
    clock.now = rest
    assert len(play(ladder)) == 1


def test_a_settled_upload_seeks_no_game_until_it_is_replaced(ladder, leaderboard, clock):
    rate(leaderboard, rules.SETTLED_GAMES, "a", "b")
    upload(ladder, "a")
    upload(ladder, "b")
    clock.now = 10**7
    assert play(ladder) == []
    upload(ladder, "a", "v2")
    seatings = [seating for _ in range(100) for seating in play(ladder)]
    assert sum("a" in each for each in seatings) == rules.PLACEMENT_GAMES
    assert any("b" in each for each in seatings)


def test_a_settled_upload_that_is_chosen_meets_a_house_bot_and_rests_again(
    ladder, leaderboard, clock
):
    rate(leaderboard, rules.SETTLED_GAMES, "a")
    upload(ladder, "a")
    clock.now = rules.FILL_IN_SECONDS
    for name in ("b", "b", "c", "c", "d", "d"):
        assert [set(each) for each in play(ladder, queued(name))] == [{"a", name}]
    clock.now = 10**7
    assert [set(each) for _ in range(5) for each in play(ladder)] == [{"a", "fair"}] * 2


def test_an_upload_settles_early_while_its_place_is_clear(ladder, leaderboard):
    def show(name, elo, games=rules.SETTLED_GAMES_IF_CLEAR):
        leaderboard.update(
            [Standing(name, "v1", elo - 40, elo, elo - 50, elo + 50, Score(games), games)]
        )
        ladder.refresh([name])

    upload(ladder, "a")
    show("a", 1000)
    show("far", 1201)
    show("provisional", 1000, games=2)
    assert play(ladder) == []
    show("near", 801)
    assert len(play(ladder)) == 1


def test_a_resting_upload_is_there_for_a_bot_that_needs_it(ladder, leaderboard, clock):
    rate(leaderboard, rules.PLACEMENT_GAMES, "a")
    upload(ladder, "a")
    play(ladder, counts=False)
    clock.now += rules.FILL_IN_SECONDS
    assert play(ladder, queued("b")) == [("b", "a")]


def test_every_entrys_first_games_come_before_anyones_thirtieth(ladder, leaderboard, clock):
    rate(leaderboard, 500, "old")
    upload(ladder, "old")
    played = {}
    for step in range(1000):
        if step in (0, 2, 10, 40, 42):
            upload(ladder, f"new{step}")
            played[f"new{step}"] = 0
        if (fewest := min(played.values())) >= rules.PLACEMENT_GAMES:
            break
        game = play_one(ladder, clock)
        assert game.is_return or fewest in map(played.get, names(game))
        played |= {name: played[name] + 1 for name in names(game) if name in played}
    assert len(played) == 5
    assert fewest >= rules.PLACEMENT_GAMES


def test_placed_uploads_begin_no_pair_while_another_is_being_placed(ladder, leaderboard, banned):
    rate(leaderboard, 500, "a", "b", "c", "d")
    for name in ("a", "b", "c", "d", "new"):
        upload(ladder, name)
    [game] = due(ladder)
    assert "new" in names(game)
    assert list(ladder.due_games([], names(game).__contains__)) == []
    banned.add("new")
    assert list(ladder.due_games([], names(game).__contains__))


def test_two_pairs_in_three_of_a_placement_are_against_house_bots(ladder, leaderboard, clock):
    rate(leaderboard, 500, "a", "b")
    for name in ("a", "b", "new"):
        upload(ladder, name)
    firsts = [play_one(ladder, clock) for _ in range(12)][::2]
    assert [any(bot.is_house for bot in game.bots) for game in firsts] == [True, True, False] * 2


def test_an_entry_is_told_how_many_games_are_ahead_of_its_next(ladder, leaderboard, clock, banned):
    rate(leaderboard, 6, "later")
    rate(leaderboard, rules.PLACEMENT_GAMES, "placed")
    for name in ("placed", "later", "first", "banned", "second"):
        clock.now += 1
        upload(ladder, name)
    banned.add("banned")
    ahead = ladder.games_ahead
    assert [ahead(name) for name in ("first", "second", "later")] == [0, 2, 12]
    assert [ahead(name) for name in ("placed", "banned", "unknown")] == [None] * 3
    assert set(names(play_one(ladder, clock))) == {"first", "fair"}
    assert [ahead("first"), ahead("second")] == [0, 1]
    promised, waited = ahead("later"), 0
    while "later" not in names(play_one(ladder, clock)):
        waited += 1
    assert 0 < waited <= promised


@pytest.mark.parametrize(("games", "rest"), [(220, 1), (400, 10), (780, 29), (800, 3600)])
def test_a_connected_bot_rests_longer_the_more_it_has_played(
    ladder, leaderboard, clock, games, rest
):
    rate(leaderboard, games, "a")
    clock.now = 100
    assert play(ladder, queued("a"), counts=False)
    clock.now = 100 + rest - 0.01
    assert play(ladder, queued("a")) == []
    clock.now = 100 + rest
    assert len(play(ladder, queued("a"))) == 1
