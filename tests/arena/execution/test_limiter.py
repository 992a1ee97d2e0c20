import asyncio

from arena.execution.limiter import GAMES_PER_HOUSE_BOT, Limiter
from arena.games import find_game
from arena.packages.discovery import find_each
from arena.packages.source import BotSource

GREEDY, MASTER = find_each(["greedy", "master"], find_game("dots"))
UPLOAD, CONNECTED = BotSource("u", "upload", ""), BotSource("c", "remote", "1")
PERSON, AGENT = BotSource("p", "person", "2"), BotSource("a", "leuven", "ws://agent")


def fill(limiter, *bots, **options):
    """How many such games start before there is no room, up to 100."""
    places, started = limiter.places_for(bots, **options), 0
    while started < 100 and limiter.has_room(places):
        limiter.take(places)
        started += 1
    return started


def test_each_kind_of_game_has_its_own_room():
    limiter = Limiter(3)
    assert fill(limiter, AGENT, GREEDY) == 1
    assert fill(limiter, UPLOAD, CONNECTED) == 2
    assert fill(limiter, GREEDY, MASTER) == 0
    assert fill(limiter, UPLOAD, GREEDY, pool="trials") == 3
    assert fill(limiter, CONNECTED, GREEDY) == fill(limiter, PERSON, GREEDY) == GAMES_PER_HOUSE_BOT
    assert fill(limiter, CONNECTED, MASTER) == 3
    assert fill(limiter, CONNECTED, CONNECTED) == 100


async def test_places_go_in_the_order_of_asking_and_a_cancelled_wait_takes_none():
    limiter, places, served = Limiter(1), {"games": 1}, []

    async def ask(number):
        async with limiter.hold(places):
            served.append(number)

    async with limiter.hold(places):
        waiting = [asyncio.create_task(ask(number)) for number in range(4)]
        await asyncio.sleep(0)
        waiting[0].cancel()
    waiting[1].cancel()  # just as it has been given the place
    await asyncio.wait(waiting)
    assert served == [2, 3]
    assert limiter.has_room(places)
