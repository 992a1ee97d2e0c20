"""Refused handshakes and proxy settings. Every address that is dialled is this test's own."""

import asyncio
import sys

import pytest
from websockets.asyncio.server import serve

from arena.client.connection import ServerConnection
from arena.client.remote import Remote
from arena.common.errors import ArenaError


async def causes_of_retries(statuses, sessions=1):
    """Connects to a server that answers with these statuses in turn. None accepts."""
    answers, causes, left = iter(statuses), [], iter(range(sessions - 1))

    def answer(socket, _):
        return (status := next(answers)) and socket.respond(status, "Not here.")

    async def session():
        if next(left, None) is not None:
            raise ConnectionResetError("reset")

    async with serve(lambda s: s.wait_closed(), "127.0.0.1", 0, process_request=answer) as server:
        remote = Remote("127.0.0.1", server.sockets[0].getsockname()[1], False)
        await ServerConnection(remote).run(session, causes.append)
    return [cause.partition(",")[0] for cause in causes]


@pytest.mark.parametrize("status", [200, 400, 401, 403, 404])
async def test_a_refused_handshake_is_reported_at_once(status):
    with pytest.raises(ArenaError, match=f'refuses the connection .HTTP {status}, "Not here."'):
        await causes_of_retries([status])


async def test_a_restart_behind_a_proxy_is_ridden_out():
    causes = await causes_of_retries([502, 429, None, 503, 404, None], sessions=2)
    assert causes == ["HTTP 502", "HTTP 429", "reset", "HTTP 503", "HTTP 404"]


@pytest.fixture
async def through_proxy(monkeypatch):
    """Sets the proxy to a pattern for the address of one that always asks for a password."""

    async def refuse(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    def use(pattern):
        port = server.sockets[0].getsockname()[1]
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, pattern.format(f"127.0.0.1:{port}"))
        return Remote("127.0.0.1", port, False)

    monkeypatch.setenv("no_proxy", "")
    for module in ("connection", "remote"):
        monkeypatch.setattr(f"arena.client.{module}.is_loopback", lambda _: False)
    monkeypatch.setitem(sys.modules, "socksio", None)
    async with await asyncio.start_server(refuse, "127.0.0.1") as server:
        yield use


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("socks5://ada:hunter2@{}", "names a SOCKS proxy"),
        ("htp://ada:hunter2@{}", "proxy setting is not valid"),
        ("http://ada:hunter2@{}x", "proxy setting is not valid"),
        ("http://ada:hunter2@{}", "407.*proxy"),
    ],
)
async def test_a_bad_proxy_is_named_but_not_its_password(through_proxy, setting, cause):
    remote = through_proxy(setting)
    for attempt in (
        lambda: ServerConnection(remote).run(None, pytest.fail),
        lambda: asyncio.to_thread(remote.call, "/api/server"),
    ):
        with pytest.raises(ArenaError, match=cause) as raised:
            await attempt()
        assert "hunter2" not in str(raised.value)
