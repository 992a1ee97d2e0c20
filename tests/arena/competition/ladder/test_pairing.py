from arena.competition.ladder.pairing import Candidate, pair_up
from arena.packages.source import BotSource

HOUSE = [Candidate(BotSource(f"house{r}", "house", ""), r, 0) for r in (500, 1000, 1500)]


def bot(name, rating, deviation=50, **more):
    return Candidate(BotSource(name, "remote", ""), rating, deviation, **more)


def pairs(*seekers, can_play=lambda *_: True, is_free=lambda _: True):
    found = pair_up(seekers, seekers, HOUSE, is_free, can_play, now=0)
    return {frozenset(bot.name for bot in pair) for pair in found}


def test_neighbours_in_rating_meet():
    found = pairs(bot("a", 900), bot("b", 1900), bot("c", 950), bot("d", 1800))
    assert found == {frozenset("ac"), frozenset("bd")}


def test_a_wide_gap_is_bridged_only_by_doubt():
    assert not pairs(bot("a", 900), bot("b", 1600))
    assert pairs(bot("a", 900, 600), bot("b", 1600)) == {frozenset("ab")}


def test_the_less_certain_of_two_equal_opponents_is_chosen():
    found = pairs(bot("a", 1000, 400), bot("sure", 1000, 20), bot("b", 1000, 300))
    assert found == {frozenset("ab")}


def test_whoever_has_waited_gets_the_nearest_house_bot_with_room():
    waiting = bot("a", 1400, is_impatient=True)
    assert pairs(waiting) == {frozenset(("a", "house1500"))}
    assert pairs(waiting, can_play=lambda _, b: b.name != "house1500") == {
        frozenset(("a", "house1000"))
    }


def test_a_bot_that_is_due_a_house_bot_gets_one_before_a_neighbour():
    found = pairs(bot("a", 600, 90, wants_anchor=True), bot("b", 600))
    assert found == {frozenset(("a", "house500"))}


def test_nobody_plays_itself_or_its_last_opponent_at_once():
    assert not pairs(bot("a", 900), bot("a", 900))
    assert not pairs(bot("a", 900, last_opponent="b"), bot("b", 900, last_opponent="a"))


def test_busy_bots_do_not_hide_a_free_neighbour():
    busy = [bot(f"busy{n}", 1001 + n) for n in range(50)]
    found = pairs(bot("a", 1000), *busy, bot("b", 1100), is_free=lambda bot: len(bot.name) == 1)
    assert found == {frozenset("ab")}


def test_a_crowd_is_paired_without_anybody_twice():
    found = pairs(*(bot(f"b{n}", 1000 + n % 7) for n in range(200)))
    assert len(found) == 100
    assert len(frozenset().union(*found)) == 200
