"""A stand-in for an OpenAI-compatible endpoint, on loopback."""

import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-test-0123456789abcdef"
MODEL = "org/tiny:8b@q4"
BOT = f"llm:{MODEL}"
TOKENS = 110
"""What each answer costs."""


def first_legal(request):
    return re.search(r"legal moves: (\S+)", request["messages"][0]["content"])[1]


def saying(content, finish="stop", usage=True, **message):
    """The body of an answer."""
    choice = {"message": {"role": "assistant", "content": content, **message}}
    counts = {"usage": {"prompt_tokens": 100, "completion_tokens": 10}} if usage else {}
    return {"choices": [choice | {"finish_reason": finish}], **counts}


def failing(status, message="no", **headers):
    return status, {"error": {"message": message}}, headers


def playing_well(request):
    return f"I think.\nMove: {first_legal(request)}"


class StandInEndpoint(ThreadingHTTPServer):
    """Gives the replies in `script`, and then the `usual` one.

    A reply is a text, a body, `(status, body, headers)`, or a function of the request that gives
    one. With None, it hangs up.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script, self.usual = [], playing_well
        self.requests, self.paths, self.answered = [], [], 0
        self.closing = threading.Event()

    def hanging(self, _):
        self.closing.wait()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(*(200, {"data": [{"id": MODEL}]}, {}) if self._has_key() else failing(401))

    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        server.paths.append(self.path)
        reply = server.script.pop(0) if server.script else server.usual
        if request["model"] != MODEL:
            reply = failing(404, f"The model {request['model']} does not exist")
        if not self._has_key():
            reply = failing(401, f"Incorrect API key: {self.headers['Authorization']}")
        if reply := reply(request) if callable(reply) else reply:
            reply = saying(reply) if isinstance(reply, str) else reply
            server.answered += isinstance(reply, dict)
            self._send(*(200, reply, {}) if isinstance(reply, dict) else reply)

    def _has_key(self):
        given = self.headers["Authorization"]
        return given == f"Bearer {KEY}" or given.startswith("Basic")

    def _send(self, status, body, headers):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint(monkeypatch, tmp_path):
    """The stand-in, named in the environment, with the test in a folder of its own."""
    from arena.llm.endpoint import _endpoint_at

    _endpoint_at.cache_clear()  # an earlier test's may have had this port
    with StandInEndpoint() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.chdir(tmp_path)
        yield server
        server.closing.set()
        server.shutdown()
