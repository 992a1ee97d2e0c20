import json
import os
import socket
import ssl
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from arena.client.remote import Remote
from arena.common.errors import ArenaError
from arena.web.http.listening import open_endpoint
from arena.web.http.tls import read_certificate
from tests.support.bots import write
from tests.support.certificates import make_certificate, openssl
from tests.support.command import arena_json, refusal, run_arena
from tests.support.hosting import QUICK_GAMES, Hosted
from tests.support.needs import needs_openssl, needs_sandbox

pytestmark = needs_openssl


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    make_certificate(folder, "DNS:Arena.example,DNS:*.example")
    (folder / "old").mkdir()
    make_certificate(folder / "old", "DNS:localhost", days=-1)
    openssl(folder, "pkey -in key.pem -aes128 -passout pass:words -out locked.pem")
    openssl(folder, "x509 -in own.pem -outform DER -out own.der")
    return folder


@pytest.fixture(scope="module")
def secure(folder):
    tls = "--tls-cert", "chain.pem", "--tls-key", "key.pem"
    with Hosted(folder, *QUICK_GAMES, *tls, places_uploads=False) as server:
        yield server
    assert server.complaints == ""
    assert list((folder / "config" / "certificates").iterdir()) == []


@pytest.mark.parametrize(
    ("certificate", "key", "said"),
    [
        ("chain.pem", None, "go together"),
        ("missing.pem", "key.pem", "missing.pem"),
        ("chain.pem", "old", "old"),
        ("key.pem", "chain.pem", "swapped"),
        ("own.der", "key.pem", "PEM format"),
        ("chain.pem", "chain.pem", "holds no private key"),
        ("chain.pem", "ca.key", "is not the key of the first certificate"),
        ("chain.pem", "locked.pem", "has a passphrase"),
        ("old/chain.pem", "old/key.pem", "certificate has expired"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(folder, certificate, key, said):
    with pytest.raises(ArenaError, match=said):
        read_certificate(folder / certificate, key and folder / key)


def test_one_file_may_hold_both_also_as_windows_saves_it(folder):
    both = b"".join((folder / name).read_bytes() for name in ("key.pem", "chain.pem"))
    (file := folder / "both.pem").write_bytes(b"\xef\xbb\xbf" + both.replace(b"\n", b"\r\n"))
    assert read_certificate(file, file).names == ["arena.example"]


def test_a_public_address_must_be_secure_too(folder):
    certificate = read_certificate(folder / "chain.pem", folder / "key.pem")
    public = Remote.parse("http://arena.example")
    with pytest.raises(ArenaError, match="https"), open_endpoint("::1", 0, public, certificate):
        pass


def test_pages_and_websockets_are_served_under_the_certificates_name(secure):
    trust = ssl.create_default_context(cafile=secure.folder / "ca.pem")
    host = f"arena.example:{secure.port}"
    with httpx.Client(verify=trust, trust_env=False, headers={"Host": host}) as client:
        named = {"extensions": {"sni_hostname": "arena.example"}}
        assert "<html" in client.get(secure.url, **named).text
        about = client.get(f"{secure.url}/api/server", **named).json()
    assert about["url"] == f"https://127.0.0.1:{secure.port}"

    def open_socket(origin):
        plain = socket.create_connection(("127.0.0.1", secure.port))
        return connect(f"wss://{host}/ws/bot", sock=plain, ssl=trust, origin=origin, proxy=None)

    with pytest.raises(InvalidStatus, match="403"), open_socket(f"http://{host}"):
        pass
    with open_socket(f"https://{host}") as bot:
        # Only a frame's header: the server does not wait for the rest, whose sending would fail.
        with suppress(ssl.SSLZeroReturnError):  # the reading thread may see the close first
            bot.socket.sendall(b"\x81\xff" + (2**19).to_bytes(8) + bytes(4))
        assert json.loads(bot.recv())["code"] == "too_large"
        with pytest.raises(ConnectionClosed):
            bot.recv()


@needs_sandbox
def test_the_commands_work_on_the_servers_own_machine(secure):
    here = {"cwd": secure.folder, "env": secure.environment}
    write(secure.folder / "ann.py")
    assert "1" in run_arena("connect", "ann.py", secure.url, "--games", 1, **here).stdout
    assert arena_json("submit", "ann.py", secure.url, **here)["status"] == "passed"
    assert [each["name"] for each in arena_json("admin", "list", **here)["entrants"]] == ["ann"]


def test_another_machine_is_told_what_is_wrong(secure, monkeypatch, tmp_path):
    monkeypatch.setenv("ARENA_CONFIG", str(tmp_path))
    with pytest.raises(ArenaError, match=r"is not trusted: .*SSL_CERT_FILE"):
        secure.get("/health")
    with pytest.raises(ArenaError, match="may need https://"):
        Remote.parse(f"127.0.0.1:{secure.port}").call("/api/health")
    environment = os.environ | {"SSL_CERT_FILE": str(secure.folder / "ca.pem")}
    assert "mismatch" in refusal("connect", "greedy", secure.url, cwd=tmp_path, env=environment)
