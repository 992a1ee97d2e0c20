from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from arena.common.token_bucket import TokenBucket
from arena.server import limits
from tests.support.wire_bot import WireBot, duel, status_of

EMPTY_PING = b"\x89\x80\0\0\0\0"
TINY_TEXT = b"\x81\x82\0\0\0\0{}"


@pytest.mark.parametrize("frame", [EMPTY_PING, TINY_TEXT])
def test_a_flood_is_cut_off_while_a_game_goes_on(server, frame):
    first, second, state = duel(server)
    flooder = WireBot(server)
    with suppress(OSError):
        flooder.socket.socket.sendall(frame * 5000)
    first.move(state)
    assert status_of(second.expect("state")) == "RUNNING"
    codes = []
    with suppress(ConnectionClosed):
        while True:
            codes.append(flooder.error())
    assert codes[-1] == "rate_limit"
    assert len(codes) < 2 * limits.MESSAGE_BURST


def test_a_flood_that_comes_at_once_is_cut_off_before_any_of_it_is_answered(server):
    flooder = WireBot(server)
    flooder.socket.socket.sendall(TINY_TEXT * (limits.MESSAGE_BURST + 1))
    assert flooder.error() == "rate_limit"


def test_replies_that_were_asked_for_are_not_a_flood(server):
    bot = WireBot(server)
    last = bot.play("random", settings={"dots": [13, 13]})
    assert last["gamestate"]["MyScore"] + last["gamestate"]["OppScore"] == 144
    assert status_of(bot.play("random", settings={"dots": [13, 13]})) in ("WON", "LOST", "DRAWN")


def test_an_bucket_refills_up_to_its_size():
    time = [0]
    bucket = TokenBucket(3, 2, lambda: time[0])
    assert [bucket.take() for _ in range(4)] == [True, True, True, False]
    time[0] = 0.5
    assert [bucket.take() for _ in range(2)] == [True, False]
    time[0] = 1000
    assert not bucket.take(4)
    assert bucket.take(3)
