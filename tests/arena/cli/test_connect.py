import json
import re
import signal
import socket
import stat
import threading
from contextlib import contextmanager, suppress

from tests.support.bots import REPORTS, write
from tests.support.command import FIXTURE_BOTS, arena_json, refusal, run_arena, start_arena
from tests.support.waiting import wait_until
from tests.support.wire_bot import WireBot, new_name

WAITS_FOR_A_FILE = """
    import os, time
    def calculate_move(gamestate):
        open(FOLDER + "/thinking", "a").write("x")
        while not os.path.exists(FOLDER + "/go"):
            time.sleep(0.01)
        return findLegalMoves(gamestate["Grid"])[0]
"""


def at_home(server, folder):
    return {"cwd": folder, "env": server.environment | {"ARENA_CONFIG": str(folder / "config")}}


@contextmanager
def thinking_bot(server, folder, url, *options):
    file = write(folder / f"{new_name()}.py", WAITS_FOR_A_FILE.replace("FOLDER", repr(str(folder))))
    arguments = ("connect", file, url, "--opponent", "random", *options)
    with start_arena(*arguments, **at_home(server, folder)) as process:
        try:
            wait_until((folder / "thinking").exists)
            yield process
        finally:
            process.kill()


@contextmanager
def cuttable_line(server):
    """Passes connections on to the server. Gives its address, and the sockets to cut."""
    sockets = []

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(2**16):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def accept():
        with suppress(OSError):
            while near := listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", server.port))
                sockets.extend((near, far))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}", sockets
    for each in sockets:
        each.close()


def test_what_a_bot_reports_reaches_the_server(server, tmp_path):
    bot = WireBot(server)
    bot.socket.close()
    write(tmp_path / f"{bot.name}.py", REPORTS)
    options = ("--token", bot.token, "--opponent", "random", "--games", 1)
    done = run_arena("connect", f"{bot.name}.py", server.url, *options, **at_home(server, tmp_path))
    path = re.findall(r"/games/\d+", done.stdout)[0]
    moves = server.request("GET", f"/api{path}", bot.token).json()["moves"]
    assert {"depth": 7, "plan": "wait"} in [move.get("report") for move in moves]


def test_it_plays_the_ladder_links_each_replay_and_keeps_its_token(server, tmp_path):
    name, home = new_name(), at_home(server, tmp_path)
    write(tmp_path / f"{name} \u00e9.py")
    done = run_arena("connect", f"{name} \u00e9.py", server.url, "--games", 2, **home)
    links = re.findall(r"http\S+/games/\d+", done.stdout)
    assert [server.request("GET", link.removeprefix(server.url)).status_code for link in links] == [
        200,
        200,
    ]
    assert len(server.ladder_row(f"{name}-e", played=2)["version"]) == 8
    [file] = (tmp_path / "config").rglob("*.txt")
    token = file.read_text().strip()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert token not in done.stdout + done.stderr

    file.write_text(f"of-another-store\r\n{token}\r\n", encoding="utf-16")
    options = ("--opponent", "housebot-practise", "--games", 1, "--boxes", "3x1")
    [game] = arena_json(
        "connect", f"{name}-e=greedy", f"localhost:{server.port}", *options, **home
    )["games"]
    assert (game["opponent"], sum(game["scores"])) == ("random", 3)


def test_a_taken_name_needs_its_token(server, tmp_path):
    owner, home = WireBot(server), at_home(server, tmp_path)
    arguments = (
        "connect",
        f"{owner.name}=greedy",
        server.url,
        "--opponent",
        "random",
        "--games",
        1,
    )
    assert "--token" in refusal(*arguments, **home)
    assert "1 game" in run_arena(*arguments, "--token", owner.token, **home).stdout


def test_a_crash_is_shown_and_a_bot_that_does_not_load_is_not_entered(server, tmp_path):
    home, options = at_home(server, tmp_path), (server.url, "--opponent", "random", "--games", 1)
    done = run_arena("connect", FIXTURE_BOTS / "raises.py", *options, **home)
    assert "lost by forfeit" in done.stdout
    assert "raises.py, line" in done.stderr
    done = run_arena("connect", FIXTURE_BOTS / "syntax_error.py", *options, status=2, **home)
    assert "does not load" in done.stderr
    assert server.request("GET", "/api/bots/syntax_error").status_code == 404


def test_it_reconnects_while_the_bot_thinks_and_asks_the_bot_nothing_twice(server, tmp_path):
    with (
        cuttable_line(server) as (url, sockets),
        thinking_bot(server, tmp_path, url, "--games", 1, "--json") as process,
    ):
        for each in sockets[-2:]:
            with suppress(OSError):  # cutting one end may have closed the other already
                each.shutdown(socket.SHUT_RDWR)
        assert any("Connected again" in line for line in process.stderr)
        (tmp_path / "go").touch()
        [game] = json.load(process.stdout)["games"]
    record = server.get(f"/games/{game['id']}")
    assert record["result"]["reason"] == "completed"
    own_moves = sum(move["seat"] == game["seat"] for move in record["moves"])
    assert (tmp_path / "thinking").read_text() == "x" * own_moves


def test_ctrl_c_finishes_the_game_and_a_second_one_resigns_it(server, tmp_path):
    with thinking_bot(server, tmp_path, server.url) as process:
        [game] = [
            each
            for each in server.get("/live")["games"]
            if (tmp_path / f"{each['players'][0]}.py").exists()
        ]
        process.send_signal(signal.SIGINT)
        assert any("Finishing this game" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    wait_until(lambda: server.get(f"/games?bot={game['players'][0]}")["games"])
    assert server.get(f"/games/{game['id']}")["result"]["reason"] == "resign"


def test_a_server_that_is_not_there_gets_one_line(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"127.0.0.1:{closed.getsockname()[1]}"
        assert "Cannot reach" in refusal("connect", "greedy", url, cwd=tmp_path)
