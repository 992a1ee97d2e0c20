from arena.execution.slots import GAMES, GAMES_PER_HOUSE_BOT, RUNS, Pools, slots_for
from arena.games import find_game
from arena.packages.discovery import find_each
from arena.packages.source import BotSource

GREEDY, MASTER = find_each(["greedy", "master"], find_game("dots"))
UPLOAD, CONNECTED = BotSource("u", "upload", ""), BotSource("c", "remote", "1")
PERSON, AGENT = BotSource("p", "person", "2"), BotSource("a", "leuven", "ws://agent")


def fill(pools, *bots, pool=GAMES):
    """How many such games start before there is no room, up to 100."""
    slots, started = slots_for(bots, pool, 3), 0
    while started < 100 and pools.have_room(slots, now=0):
        pools.take(slots)
        started += 1
    return started


def test_each_kind_of_game_has_its_own_room():
    pools = Pools()
    assert fill(pools, AGENT, GREEDY) == 1
    assert fill(pools, UPLOAD, CONNECTED) == 2
    assert fill(pools, GREEDY, MASTER) == 0
    assert fill(pools, UPLOAD, GREEDY, pool=RUNS) == 3
    assert fill(pools, CONNECTED, GREEDY) == fill(pools, PERSON, GREEDY) == GAMES_PER_HOUSE_BOT
    assert fill(pools, CONNECTED, MASTER) == 3
    assert fill(pools, CONNECTED, CONNECTED) == 100
