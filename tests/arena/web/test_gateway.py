import asyncio
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from arena.server import limits
from arena.server.limits import Capacity
from arena.server.sessions.session import ClientSession
from arena.web.gateway import Gateway
from arena.web.http.connections import Connections
from arena.web.http.origins import Origins
from arena.web.spectators import Spectators


@pytest.fixture
async def url():
    admission = SimpleNamespace(on_gone=lambda _: None)
    hosted = SimpleNamespace(open_session=lambda socket, *_: ClientSession(socket, admission, ""))
    site = SimpleNamespace(hosted=hosted, spectators=Spectators())
    sites = SimpleNamespace(find=lambda path: (site, path))
    gateway = Gateway(Origins("127.0.0.1", None), sites, Connections(Capacity(1)))
    async with await asyncio.get_running_loop().create_server(
        gateway.new_socket, "127.0.0.1"
    ) as server:
        yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"


@pytest.mark.parametrize(
    ("path", "limit"), [("/ws/bot", "MAX_CONNECTIONS"), ("/ws/live", "MAX_SPECTATORS")]
)
async def test_past_the_limit_of_connections_the_status_names_it(url, monkeypatch, path, limit):
    monkeypatch.setattr(limits, limit, 1)
    async with connect(url + path, proxy=None):
        with pytest.raises(InvalidStatus, match="503") as raised:
            await connect(url + path, proxy=None)
    assert b"takes 1 " in raised.value.response.body


async def test_a_bot_that_says_nothing_is_told_the_time_for_hello(url, monkeypatch):
    monkeypatch.setattr("arena.transport.connection.HELLO_SECONDS", 0.01)
    async with connect(f"{url}/ws/bot", proxy=None) as socket:
        assert "hello_timeout" in await socket.recv()


async def test_a_peer_that_answers_no_ping_is_dropped(url, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.02)
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.2)
    reader, writer = await asyncio.open_connection("127.0.0.1", int(url.rpartition(":")[2]))
    writer.write(
        b"GET /ws/live HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert (await reader.read()).startswith(b"HTTP/1.1 101")
    writer.close()


async def test_a_flood_of_bytes_is_named(url, monkeypatch):
    monkeypatch.setattr(limits, "BYTE_BURST", 1000)
    async with connect(f"{url}/ws/live", proxy=None) as socket:
        await socket.send("x" * 5000)
        assert "bytes a second" in await socket.recv()
