"""The wire, spoken by a client that uses nothing of ours."""

import asyncio
import json
import socket
import threading
import time
from contextlib import suppress

import pytest

from arena.records.record import PlayerRecord
from arena.referee.clock import FairClock
from arena.referee.player import GameSpec, StandIn
from arena.referee.referee import Referee
from arena.transport.local_socket import LocalSocket


@pytest.fixture
async def pair():
    """The arena's end, and the socket of its bot."""
    ours, theirs = socket.socketpair()
    transport, local = await asyncio.get_running_loop().connect_accepted_socket(LocalSocket, ours)
    yield local, theirs
    transport.abort()


def exchange(client, data):
    """Send something, and return all that comes back before the arena hangs up."""
    with client:
        with suppress(ConnectionError), client.makefile("rb") as lines:
            client.sendall(data)
            return list(map(json.loads, lines))
        return []


def hello(**more):
    return json.dumps({"type": "hello", "protocol": 1, "name": "me", **more})


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (hello(protocol=2), "bad_protocol"),
        ('{"type": "ready", "game_id": 1}', "hello_first"),
        ('{"type": "dance"}', "unknown_type"),
        ("{", "bad_message"),
        ("[" * 17 + "]" * 17, "too_large"),
    ],
)
async def test_a_wrong_first_message_is_refused_with_the_reason(pair, frame, code):
    local, client = pair
    [error] = await asyncio.to_thread(exchange, client, f"{frame}\n".encode())
    assert (error["type"], error["code"], error["fatal"]) == ("error", code, True)
    assert not await local.arrives()


@pytest.mark.parametrize("flood", [b"\n" * 1000, b" " * 2**19], ids=["many lines", "one long one"])
async def test_a_flood_is_cut_off_unread(pair, flood):
    assert await asyncio.to_thread(exchange, pair[1], flood) == []


async def test_a_reply_that_arrives_during_a_stall_is_in_time(pair):
    local, client = pair
    answered = threading.Event()

    def play():
        with client, client.makefile() as lines:

            def ask(message):
                client.sendall(f"{message}\n".encode())
                return json.loads(lines.readline())

            assert ask(hello(unknown_field=1))["type"] == "welcome"
            assert json.loads(lines.readline())["opponent"] == "b"
            state = ask(json.dumps({"type": "ready", "game_id": 1}))
            move = {"type": "move", "game_id": 1, "turn": state["turn"], "move": [[0, 0], [1, 0]]}
            client.sendall(f"{json.dumps(move)}\n".encode())
            answered.set()
            return json.loads(lines.readline())["gamestate"]["GameStatus"]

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
    assert await local.arrives()
    connection = local.connection
    players = PlayerRecord(name="a"), PlayerRecord(name="b")
    spec = GameSpec(
        id=1, game="dots", settings={"dots": [2, 2], "move_ms": 20}, seed=0, players=players
    )
    with FairClock() as clock:
        record = await Referee(spec, (Staller(), StandIn()), clock).play()
    assert [move.move for move in record.moves] == [[[0, 0], [1, 0]]]
    assert await status == "WON_BY_TIMEOUT"
