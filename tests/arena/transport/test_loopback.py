"""The wire, spoken by a client that uses nothing of ours."""

import asyncio
import json
import threading
import time

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect as connect_blocking

from arena.records.record import PlayerRecord
from arena.referee.clock import FairClock
from arena.referee.player import GameSpec, StandIn
from arena.referee.referee import Referee
from arena.transport.loopback import LoopbackServer


@pytest.fixture
async def server():
    async with LoopbackServer() as server:
        server.url = f"ws://127.0.0.1:{server.port}/ws/bot"
        yield server


def hello(token, **more):
    return json.dumps({"type": "hello", "protocol": 1, "name": "me", "token": token, **more})


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (hello("guessed"), "bad_token"),
        (hello(None), "bad_token"),
        (hello("guessed", protocol=2), "bad_protocol"),
        ('{"type": "ready", "game_id": 1}', "hello_first"),
        ('{"type": "dance"}', "unknown_type"),
        ("{", "bad_message"),
        ("[" * 17 + "]" * 17, "too_large"),
    ],
)
async def test_a_stranger_is_told_why_and_shown_out(server, frame, code):
    async with connect(server.url, proxy=None) as client:
        await client.send(frame)
        [error] = [json.loads(message) async for message in client]
    assert (error["type"], error["code"], error["fatal"]) == ("error", code, True)


async def test_another_path_is_not_found(server):
    with pytest.raises(InvalidStatus, match="404"):
        await connect(server.url.replace("bot", "other"), proxy=None)


async def test_a_reply_that_arrives_during_a_stall_is_in_time(server):
    invitation = server.invite(lambda: None)
    answered = threading.Event()

    def play():
        with connect_blocking(server.url, proxy=None) as client:
            client.send(hello(invitation.token, unknown_field=1))
            assert json.loads(client.recv())["type"] == "welcome"
            assert json.loads(client.recv())["opponent"] == "b"
            client.send(json.dumps({"type": "ready", "game_id": 1}))
            state = json.loads(client.recv())
            move = {"type": "move", "game_id": 1, "turn": state["turn"], "move": [[0, 0], [1, 0]]}
            client.send(json.dumps(move))
            answered.set()
            return json.loads(client.recv())["gamestate"]["GameStatus"]

    class Staller:
        """Holds up the whole loop from just after the question until well past its deadline."""

        ponder = False

        def join(self, seat):
            connection.join(seat)

        def show(self, state):
            connection.show(state)
            if state.time_left_ms is not None:
                asyncio.get_running_loop().call_soon(lambda: (answered.wait(), time.sleep(0.2)))

    status = asyncio.create_task(asyncio.to_thread(play))
    connection = await invitation.arrival
    players = PlayerRecord(name="a"), PlayerRecord(name="b")
    spec = GameSpec(
        id=1, game="dots", settings={"dots": [2, 2], "move_ms": 20}, seed=0, players=players
    )
    with FairClock() as clock:
        record = await Referee(spec, (Staller(), StandIn()), clock).play()
    assert [move.move for move in record.moves] == [[[0, 0], [1, 0]]]
    assert await status == "WON_BY_TIMEOUT"
