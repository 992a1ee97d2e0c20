import asyncio
import time

import pytest

from arena.client.relay import GameRelay
from arena.protocol.messages import Start, State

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
