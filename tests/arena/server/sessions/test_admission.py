import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from arena.protocol.limits import MAX_MESSAGE_BYTES
from tests.support.wire_bot import WireBot, duel, free_lines, new_name, open_socket, status_of


def test_a_request_may_follow_the_hello_burst(server):
    with open_socket(server) as socket:
        socket.send(json.dumps({"type": "hello", "protocol": 1, "name": new_name()}))
        socket.send(json.dumps({"type": "challenge", "opponent": "random"}))
        assert [json.loads(socket.recv())["type"] for _ in range(2)] == ["welcome", "start"]


def test_a_move_in_anothers_game_is_refused(server):
    first, second, state = duel(server)
    stranger = WireBot(server)
    stranger.send("move", game_id=first.game, turn=state["turn"], move=free_lines(state)[5])
    stranger.send("resign", game_id=first.game)
    assert stranger.error() == stranger.error() == "not_your_game"
    first.move(state)
    assert second.expect("state")["moves"] == [{"seat": 0, "move": free_lines(state)[0]}]


def test_a_move_out_of_turn_or_for_a_stale_turn_is_dropped(server):
    first, second, state = duel(server)
    lines = free_lines(state)
    second.move(state, lines[5])
    second.sync()
    first.move(state, lines[0])
    first.move(state, lines[6])
    first.sync()
    reply = second.expect("state")
    second.move(state, lines[7])
    second.move(reply, lines[1])
    assert [each["move"] for each in first.expect("state")["moves"]] == lines[:2]


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("{", "bad_message"),
        (b"\xff\x00", "bad_message"),
        ("[]", "bad_message"),
        ('{"type": "move", "game_id": "1"}', "bad_message"),
        ('{"type": "dance"}', "unknown_type"),
        ("[" * 40 + "]" * 40, "too_large"),
    ],
)
def test_a_malformed_frame_is_named_and_the_connection_lives(server, frame, code):
    bot = WireBot(server)
    bot.socket.send(frame)
    assert bot.error() == code
    bot.sync()


@pytest.mark.parametrize("fragments", [1, 4])
def test_an_oversized_message_is_named_and_ends_the_connection(server, fragments):
    bot = WireBot(server)
    with suppress(ConnectionClosed):  # the server need not wait for the last, empty fragment
        bot.socket.send(["x" * (MAX_MESSAGE_BYTES // fragments + 1)] * fragments)
    error = bot.expect("error")
    assert error["code"] == "too_large"
    assert f"{MAX_MESSAGE_BYTES:,}" in error["message"]
    assert bot.is_closed()


def test_a_bot_that_drops_gets_its_game_back_with_the_clock_having_run(server):
    first, second, state = duel(server)
    first.move(state)
    asked = second.expect("state")
    second.socket.close()
    back = second.again(resume=second.game)
    assert back.begin() == second.start
    again = back.expect("state")
    assert (again["turn"], again["moves"]) == (asked["turn"], asked["moves"])
    assert again["time_left_ms"] < asked["time_left_ms"]
    back.move(again)
    assert len(first.expect("state")["moves"]) == 2


def test_a_bot_that_does_not_know_its_game_gets_it_back_too(server):
    first, _, state = duel(server)
    first.socket.close()
    back = first.again()
    assert back.begin()["game_id"] == first.game
    assert back.expect("state")["turn"] == state["turn"]


def test_resuming_displaces_the_old_connection(server):
    first, second, _ = duel(server)
    back = first.again(resume=first.game)
    assert first.error() == "displaced"
    assert first.is_closed()
    back.begin()
    back.move(back.expect("state"))
    assert status_of(second.expect("state")) == "RUNNING"


def test_a_bot_that_stays_away_loses_by_disconnect_and_can_hear_so_later(server):
    first, second, _ = duel(server, settings={"move_ms": 1000})
    first.socket.close()
    assert status_of(second.finish()) == "WON_BY_FORFEIT"
    assert server.get(f"/games/{first.game}")["result"]["reason"] == "disconnect"
    back = first.again(resume=first.game)
    assert back.begin() == first.start
    assert status_of(back.expect("state")) == "LOST_BY_FORFEIT"
    back.sync()


def test_a_bot_that_stays_silent_loses_by_timeout(server):
    _, second, _ = duel(server, settings={"move_ms": 20})
    assert status_of(second.finish()) == "WON_BY_TIMEOUT"


@pytest.mark.parametrize("is_over", [False, True])
def test_anothers_game_cannot_be_resumed(server, is_over):
    first, second, _ = duel(server)
    if is_over:
        first.send("resign", game_id=first.game)
        second.finish()
    assert WireBot(server, resume=first.game).error() == "not_your_game"


def test_a_person_who_leaves_voids_the_game(server):
    person = WireBot(server, path="/ws/play?seat=1")
    person.send("queue")
    assert (person.answer["name"], person.error()) == ("guest", "not_offered")
    person.send("challenge", opponent="random")
    assert person.begin()["seat"] == 1
    with open_socket(server, f"/ws/live?game={person.game}") as spectator:
        spectator.recv()
        person.socket.close()
        assert json.loads([*spectator][-1]) == {"type": "over", "voided": True}
