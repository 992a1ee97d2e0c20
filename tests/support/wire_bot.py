"""A bot that a test drives message by message, over a real websocket."""

import itertools
import json
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE_SECONDS = 60
_numbers = itertools.count()


def new_name():
    return f"bot{next(_numbers)}"


def open_socket(server, path="/ws/bot", **options):
    url = f"ws://127.0.0.1:{server.port}{path}"
    return connect(url, **{"proxy": None, "close_timeout": 0.1, "max_queue": None, **options})


def free_lines(state):
    return [line[:2] for line in state["gamestate"]["Grid"] if line[2] < 0]


def status_of(state):
    return state["gamestate"]["GameStatus"]


class WireBot:
    def __init__(self, server, name=None, path="/ws/bot", **hello):
        """Says hello, and keeps the answer: a welcome or an error."""
        self.server = server
        self.name = name or new_name()
        self.socket = server.cleanup.enter_context(open_socket(server, path))
        self.game = None
        server.cleanup.callback(self._leave)
        self.send("hello", **{"protocol": 1, "name": self.name, **hello})
        self.answer = self.receive()
        self.token = self.answer.get("token", hello.get("token"))

    def _leave(self):
        """Or its game would take up room on the server until its clock ran out."""
        with suppress(ConnectionClosed):
            self.send("resign", game_id=self.game or 0)

    def again(self, **hello):
        return WireBot(self.server, self.name, token=self.token, **hello)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        return json.loads(self.socket.recv(PATIENCE_SECONDS))

    def expect(self, kind):
        message = self.receive()
        assert message["type"] == kind, message
        return message

    def error(self):
        return self.expect("error")["code"]

    def sync(self):
        """Returns once the server has dealt with all that was sent, and has answered nothing."""
        self.send("no such type")
        assert self.error() == "unknown_type"

    def is_closed(self):
        with suppress(ConnectionClosed):
            return not self.receive()
        return True

    def begin(self):
        self.start = self.expect("start")
        self.game = self.start["game_id"]
        self.send("ready", game_id=self.game)
        return self.start

    def move(self, state, move=None):
        self.send("move", game_id=self.game, turn=state["turn"], move=move or free_lines(state)[0])

    def finish(self, choose=None):
        """Play on until the game ends. Returns its last state."""
        while status_of(state := self.expect("state")) == "RUNNING":
            if state["time_left_ms"] is not None:
                self.move(state, choose and choose(state))
        return state

    def play(self, opponent=None, **request):
        if opponent:
            self.send("challenge", opponent=opponent, **request)
        self.begin()
        return self.finish()


def duel(server, **request):
    """Two new bots in a game: seat 0, seat 1, and the state that asks for the first move."""
    first, second = WireBot(server), WireBot(server)
    first.send("challenge", opponent=second.name, **request)
    first.sync()
    second.send("challenge", opponent=first.name, game=request.get("game"))
    assert (first.begin()["seat"], second.begin()["seat"]) == (0, 1)
    return first, second, first.expect("state")
