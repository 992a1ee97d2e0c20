import json

from tests.support.wire_bot import WireBot, duel, free_lines, open_socket


def test_a_spectator_gets_each_move_once_and_then_the_end(server):
    first, second, state = duel(server)
    first.move(state)
    reply = second.expect("state")
    with open_socket(server, f"/ws/live?game={first.game}") as spectator:
        for line in free_lines(state)[:2]:
            assert [each["move"] for each in json.loads(spectator.recv())["moves"]] == [line]
            second.move(reply)
        first.send("resign", game_id=first.game)
        assert json.loads(spectator.recv()) == {"type": "over", "voided": False}


def test_secrets_reach_no_spectator_until_the_game_is_over(server):
    first, second, state = duel(server, game="boggle")
    first.move(state, ["MYSECRETWORD"])
    reply = second.expect("state")
    with open_socket(server, f"/ws/live?game={first.game}") as spectator:
        seen = spectator.recv() + server.request("GET", f"/games/{first.game}").text
    assert "MYSECRETWORD" not in seen
    assert ">?</text>" in seen
    assert server.request("GET", f"/api/games/{first.game}/replay").status_code == 404
    second.move(reply, ["OTHER"])
    second.finish()
    assert "MYSECRETWORD" in server.get(f"/games/{first.game}/replay")["frames"][-1]["picture"]


def test_a_spectator_who_stops_reading_holds_up_no_game(server):
    with open_socket(server, "/ws/live", max_queue=0) as spectator:
        spectator.recv()
        last = WireBot(server).play("random", settings={"dots": [12, 12]})
    assert server.get(f"/games/{last['game_id']}")["result"]["reason"] == "completed"
