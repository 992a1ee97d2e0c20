"""Bots in other languages, and KU Leuven agents."""

import json
import shlex
import socket
import sys
import threading

import pytest
from websockets.sync.server import serve

from tests.support.bots import games_of, printed_by, write
from tests.support.command import ROOT, read_games, refusal, run_arena
from tests.support.needs import needs_node

PROGRAM = """
import json, os, sys
print("a banner")
print("ready", flush=True)
for line in sys.stdin:
    gamestate = json.loads(line)
    print(os.getpid(), file=sys.stderr, flush=True)
    move = next(line[:2] for line in gamestate["Grid"] if line[2] == -1)
    ANSWER
"""


def match(folder, bot, *options):
    usual = ["--games", 2, "--boxes", "3x2", "--move-time", 60, "--log", "games.jsonl"]
    run_arena("match", bot, "random", *usual, *options, cwd=folder)
    return read_games(folder / "games.jsonl")


def program(folder, answer="print(json.dumps(move), flush=True)", text=PROGRAM):
    write(folder / "my bots" / "program.py", text.replace("ANSWER", answer))
    return "exec:" + shlex.join([sys.executable, "my bots/program.py"])


def outcomes(games):
    return {game["result"]["reason"] for game in games}


def cause(games):
    return games[0]["result"]["forfeits"][0]["detail"]


@needs_node
def test_the_javascript_example_plays(tmp_path):
    games = match(tmp_path, f"js=exec:node {shlex.quote(str(ROOT / 'examples' / 'bot.js'))}")
    assert outcomes(games) == {"completed"}
    assert len(games_of("js", games)) == 2


def test_a_program_is_kept_between_games_and_its_stderr_is_its_output(tmp_path):
    games = match(tmp_path, program(tmp_path), "--concurrency", 1)
    assert outcomes(games) == {"completed"}
    pids = {line for each in games_of("program", games) for line in printed_by(*each).splitlines()}
    assert len(pids - {"a banner"}) == 1


def test_a_line_that_is_not_json_is_an_invalid_move(tmp_path):
    games = match(tmp_path, program(tmp_path, 'print("thinking...", flush=True)'))
    assert outcomes(games) == {"invalid_move"}
    assert 'the line "thinking...", which is not JSON' in cause(games)


def test_a_program_that_dies_is_a_crash_with_its_last_words(tmp_path):
    games = match(tmp_path, program(tmp_path, "1 / 0"))
    assert outcomes(games) == {"crash"}
    assert "ZeroDivisionError" in cause(games)


def test_a_program_that_never_says_ready_is_told_so(tmp_path):
    games = match(tmp_path, program(tmp_path, text="input()"), "--start-time", 2)
    assert outcomes(games) == {"crash"}
    assert "Does it print the line `ready`" in cause(games)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("exec:", "needs a command"),
        ("exec:no-such-program x", 'There is no program "no-such-program"'),
        ("exec:node 'open", "Cannot read the command"),
        ("leuven:localhost:8080", "Write leuven:ws://HOST:PORT"),
        ("leuven:ws://localhost:port", "Write leuven:ws://HOST:PORT"),
    ],
)
def test_a_bad_command_or_address_is_refused(tmp_path, bot, message):
    assert message in refusal("match", bot, "random", cwd=tmp_path)


class Agent:
    """Draws the first free line. It knows a game only from the messages."""

    def __init__(self):
        self.games = {}
        self.answer = lambda row, column, way: {"location": [row, column], "orientation": way}

    def talk(self, connection):
        for message in map(json.loads, connection):
            heard = self.games.setdefault(message["game"], [])
            heard.append(message)
            if message.get("nextplayer", 1) == heard[0]["player"]:
                action = self.answer(*self.free_lines(heard)[0])
                connection.send(json.dumps({"type": "action", **action}))

    def free_lines(self, heard):
        rows, columns = heard[0]["grid"]
        lines = [(row, column, "h") for row in range(rows + 1) for column in range(columns)]
        lines += [(row, column, "v") for row in range(rows) for column in range(columns + 1)]
        drawn = {(*each["location"], each["orientation"]) for each in heard[1:]}
        return [line for line in lines if line not in drawn]


@pytest.fixture
def agent():
    agent = Agent()
    with serve(agent.talk, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        agent.bot = f"agent=leuven:ws://127.0.0.1:{server.socket.getsockname()[1]}"
        yield agent


@pytest.mark.parametrize("opening", [0, 3])
def test_an_agent_hears_every_move_and_the_end(tmp_path, agent, opening):
    games = match(tmp_path, agent.bot, "--opening", opening, "--games", 4, "--concurrency", 1)
    assert outcomes(games) == {"completed"}
    assert not any("invalid" in move for game in games for move in game["moves"])
    for (game, seat), (start, *actions) in zip(
        games_of("agent", games), agent.games.values(), strict=True
    ):
        assert (start["type"], start["grid"]) == ("start", [2, 3])
        assert repr(start["timelimit"]) == "54"
        assert opening or start["player"] == seat + 1
        numbers = {seat: start["player"], 1 - seat: 3 - start["player"], None: 0}
        assert [action["type"] for action in actions] == ["action"] * 16 + ["end"]
        assert [(action["player"], action["location"][::-1]) for action in actions] == [
            (numbers[move["seat"]], move["move"][0]) for move in game["moves"]
        ]
        end, result = actions[-1], game["result"]
        assert (end["nextplayer"], end["winner"]) == (0, numbers[result["winner"]])
        assert [end["score"][numbers[each] - 1] for each in (0, 1)] == result["scores"]


def test_an_agent_that_talks_nonsense_forfeits(tmp_path, agent):
    agent.answer = lambda *_: {"location": "here"}
    games = match(tmp_path, agent.bot)
    assert outcomes(games) == {"invalid_move"}
    assert "which is no action" in cause(games)


def test_an_agent_that_is_not_running_is_named(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        games = match(tmp_path, f"leuven:ws://127.0.0.1:{unused.getsockname()[1]}")
    assert "Cannot connect to the agent" in cause(games)
