import asyncio
import time

import pytest

from arena.client.relay import GameRelay
from arena.protocol.messages import Start, State
from tests.support.hand_clock import HandClock, HandMeter

START = Start(game_id=1, game="dots", settings={}, seat=0, opponent="b", seed=0)


class Listener:
    def __init__(self):
        self.states = []

    def join(self, seat):
        seat.ready()

    def show(self, state):
        self.states.append(state)


def state(turn, moves, deadline=0):
    gamestate = {"GameStatus": "RUNNING", "ResponseDeadline": deadline}
    moves = [{"move": move} for move in moves]
    return State(game_id=1, turn=turn, time_left_ms=1000, moves=moves, gamestate=gamestate)


async def shown(relay):
    bot = Listener()
    playing = asyncio.create_task(relay.play(bot))
    await asyncio.sleep(0)
    playing.cancel()
    return bot.states


@pytest.mark.parametrize("minutes", [-7, 7])
async def test_the_deadline_is_on_this_clock_less_the_round_trip(minutes):
    relay, before = GameRelay(START, [].append), time.time() * 1000
    relay.take(state(1, [], before + minutes * 60_000), round_trip_ms=80)
    after = time.time() * 1000
    [seen] = await shown(relay)
    assert before + 919 <= seen.gamestate["ResponseDeadline"] <= after + 920


@pytest.mark.parametrize(("held_up_ms", "left"), [(0, 1000), (30, 970), (700, 900)])
async def test_a_machine_that_has_held_the_bot_up_brings_its_deadline_forward(held_up_ms, left):
    relay, meter = GameRelay(START, [].append), HandMeter(HandClock())
    relay.load(meter)
    meter.spend(held_up_ms, "queueing")
    meter.spend(1, "thinking")
    relay.move(1, "a")
    relay.take(state(3, "ab"), 0)
    assert [seen.time_left_ms for seen in await shown(relay)] == [left]


async def test_after_a_resume_the_reply_is_repeated_and_the_bot_hears_nothing_twice():
    sent = []
    relay = GameRelay(START, sent.append)
    relay.take(state(2, "a"), 0)
    relay.move(2, "b")
    relay.resume()
    relay.take(state(2, "a"), 0)
    relay.resume()
    relay.take(state(4, "abc"), 0)
    assert [message.move for message in sent] == ["b"] * 3
    assert [[each["move"] for each in seen.moves] for seen in await shown(relay)] == [
        ["a"],
        ["b", "c"],
    ]
