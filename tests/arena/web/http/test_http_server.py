"""What the server relies on beyond uvicorn's documentation. Run these before raising its bound."""

import asyncio
import signal
from types import SimpleNamespace

import pytest

from arena.server.limits import Capacity
from arena.web.http import server as http_server
from arena.web.http.connections import Connections
from arena.web.http.listening import listen

REQUEST = b"GET / HTTP/1.1\r\nHost: localhost\r\n"


class Echo(asyncio.Protocol):
    def __init__(self, connections):
        self.connections = connections

    def connection_made(self, transport):
        self.connections.keep_as_websocket(transport.get_extra_info("peername"))
        self.data_received = transport.write


@pytest.fixture
async def served(monkeypatch):
    monkeypatch.setattr("arena.web.http.connections.HELLO_SECONDS", 0.5)
    may_answer, writers = asyncio.Event(), []

    async def app(scope, receive, send):
        if scope["path"] == "/":
            await may_answer.wait()
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def connect(sent):
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(sent)
        writers.append(writer)
        return reader, writer

    handler = signal.getsignal(signal.SIGTERM)
    connections = Connections(Capacity(1, http_connections=4, requests=2))
    server = http_server.HttpServer(app, lambda: Echo(connections), connections)
    listener = listen("127.0.0.1", 0)
    serving = asyncio.create_task(server.serve([listener]))
    yield SimpleNamespace(connect=connect, may_answer=may_answer, handler=handler)
    for writer in writers:
        writer.close()
    server.stop()
    await serving


async def test_an_idler_is_dropped_but_not_a_slow_answer_or_a_websocket(served):
    slow, _ = await served.connect(REQUEST + b"\r\n")
    upgrade = REQUEST + b"Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n"
    echoed, websocket = await served.connect(upgrade)
    assert b"upgrade: websocket" in await echoed.readuntil(b"\r\n\r\n")
    for sent in (b"", REQUEST):
        idler, _ = await served.connect(sent)
        assert await idler.read() == b""
    served.may_answer.set()
    assert (await slow.readline()).startswith(b"HTTP/1.1 204")
    websocket.write(b"still here\n")
    assert await echoed.readline() == b"still here\n"


async def test_half_a_request_after_a_whole_one_is_dropped_and_the_signals_stay_ours(served):
    served.may_answer.set()
    reader, writer = await served.connect(REQUEST + b"\r\n")
    await reader.readuntil(b"\r\n\r\n")
    assert signal.getsignal(signal.SIGTERM) is served.handler
    writer.write(REQUEST)
    assert await reader.read() == b""


async def test_past_the_limit_a_request_is_refused_but_health_is_answered(served, caplog):
    slow = [(await served.connect(REQUEST + b"\r\n"))[0] for _ in range(2)]
    for path, status in [(b"/", b"503"), (b"/api/health", b"204"), (b"/", b"503")]:
        reader, _ = await served.connect(REQUEST.replace(b"/", path, 1) + b"\r\n")
        assert (await reader.readline()).split()[1] == status
    assert caplog.messages == ["The server has 2 requests under way, and refuses more."]
    served.may_answer.set()
    assert [(await each.readline()).split()[1] for each in slow] == [b"204"] * 2


async def test_idlers_make_way_for_a_request_but_one_under_way_does_not(served, monkeypatch):
    monkeypatch.setattr("arena.web.http.connections.HELLO_SECONDS", 1000)
    slow, _ = await served.connect(REQUEST + b"\r\n")
    idlers = [(await served.connect(b""))[0] for _ in range(10)]
    health, _ = await served.connect(REQUEST.replace(b"/", b"/api/health", 1) + b"\r\n")
    assert (await health.readline()).startswith(b"HTTP/1.1 204")
    assert await idlers[0].read() == b""
    served.may_answer.set()
    assert (await slow.readline()).startswith(b"HTTP/1.1 204")
