"""The manual's own configurations, tried with the real nginx and systemd."""

import http.client
import io
import json
import random
import re
import shlex
import socket
import ssl
import subprocess
import sys
import zipfile
from contextlib import closing

import httpx
import typer

from arena.cli.main import build_app
from tests.support.bots import write
from tests.support.certificates import make_certificate
from tests.support.command import run_arena
from tests.support.hosting import Hosted
from tests.support.needs import needs_nginx, needs_sandbox, needs_systemd
from tests.support.proxy import from_the_manual, nginx
from tests.support.server import SECRET


def zip_of(size):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("bot.py", "from bots.greedy import calculate_move\n")
        archive.writestr("weights.bin", random.Random(1).randbytes(size - 1000))
    return content.getvalue()


@needs_nginx
@needs_sandbox
def test_a_page_a_bot_and_the_largest_upload_pass_through_nginx(tmp_path):
    make_certificate(tmp_path, "DNS:localhost")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site, names = f"https://localhost:{port}", ("first", "second")
    for name in names:
        write(tmp_path / f"{name}.toml", f'name = "{name}"\nboxes = "2x2"\nmove-time = "60s"')
    options = *(f"{name}.toml" for name in names), "--public-url", site, "--join-code", "open"
    trust = ssl.create_default_context(cafile=tmp_path / "ca.pem")
    with (
        Hosted(tmp_path, *options, SSL_CERT_FILE=str(tmp_path / "ca.pem")) as server,
        nginx(tmp_path, port, server.port),
        httpx.Client(base_url=f"{site}/c/second", verify=trust, trust_env=False) as client,
    ):
        client.headers["Origin"], client.timeout = site, 120
        for address in re.findall(r'(?:href|src)="(/[^"]*)"', client.get("/").text):
            assert client.get(site + address).status_code == 200, address
        assert client.get("/api/server").json()["url"] == f"{site}/c/second"

        playing = f"{site}/c/second", "--join-code", "open", "--games", 1, "--opponent", "random"
        played = run_arena("connect", "ann=greedy", *playing, cwd=tmp_path, env=server.environment)
        [link] = re.findall(rf"{site}/c/second/games/\d+", played.stdout)
        assert client.get(link).status_code == 200

        token = client.post("/api/bots", json={"name": "bob", "join_code": "open"}).json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        receipt = client.put("/api/bots/bob/source", content=zip_of(50 * 2**20))
        assert receipt.json()["status"] == "passed"
        refused = client.put("/api/bots/bob/source", content=bytes(50 * 2**20 + 1))
        assert refused.json()["code"] == "too_large"

        # Another proxy may add a line of its own to those that the client sent.
        with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as direct:
            direct.putrequest("POST", "/c/second/api/admin/invites")
            direct.putheader("Authorization", f"Bearer {SECRET}")
            direct.putheader("X-Forwarded-For", "192.0.2.1")
            direct.putheader("X-Forwarded-For", "192.0.2.2, 192.0.2.3")
            direct.endheaders()
            assert json.load(direct.getresponse())["teams"]
        claims = {"Authorization": f"Bearer {SECRET}", "X-Forwarded-For": "192.0.2.1"}
        client.post("/api/admin/invites", headers=claims)
        logged = [each["address"] for each in server.admin("/actions")["actions"]]
        assert logged == ["127.0.0.1", "192.0.2.3"]
    assert server.complaints == ""


@needs_systemd
def test_the_unit_is_sound_and_its_command_is_ours(tmp_path):
    unit = from_the_manual("ini", {"/opt/arena/bin/arena": sys.executable})
    (file := tmp_path / "arena.service").write_text(unit)
    checked = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert (checked.returncode, "arena.service" in checked.stdout + checked.stderr) == (0, False)
    _, name, *arguments = shlex.split(re.findall("^ExecStart=(.*)", unit, re.MULTILINE)[0])
    command = typer.main.get_command(build_app([name])).commands[name]
    assert command.make_context(name, arguments).params["public_url"]
