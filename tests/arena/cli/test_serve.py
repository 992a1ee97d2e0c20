import re
import socket

import pytest

from tests.support.bots import write
from tests.support.command import refusal, run_arena
from tests.support.hosting import Hosted
from tests.support.wire_bot import WireBot


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    """Behind a proxy, with a word list of its own, on a machine that has no sandbox."""
    folder = tmp_path_factory.mktemp("public")
    write(folder / "words.txt", "smart\nmart\ntrams\n")
    game = ("--game", "boggle", "--board", "ATRESNARUMBDDANE", "--words", "words.txt")
    variables = {"PATH": str(folder), "ARENA_ASSETS": str(folder / "assets")}
    with Hosted(
        folder, "--public-url", "https://arena.example/", *game, "--move-time", "60s", **variables
    ) as server:
        server.code = re.search(r"Join code +(\S+)", server.output)[1]
        yield server


def test_it_prints_the_line_that_an_entrant_types_and_no_secret(public):
    assert (
        f"arena connect mybot.py https://arena.example --join-code {public.code}" in public.output
    )
    assert "wss://arena.example/ws/bot" in public.output
    assert public.environment["ARENA_ADMIN_SECRET"] not in public.output


def test_registering_needs_the_join_code_and_returning_does_not(public):
    for code in (None, "wrong"):
        assert WireBot(public, join_code=code).answer["code"] == "bad_join_code"
    assert public.request("POST", "/api/bots", json={"name": "ada"}).status_code == 403
    assert WireBot(public, join_code=public.code).again().answer["type"] == "welcome"
    assert public.code not in public.request("GET", "/").text + str(public.get("/server"))


def test_the_public_address_is_an_allowed_host_and_origin(public):
    headers = {"Host": "arena.example", "Origin": "https://arena.example"}
    assert public.request("GET", "/api/health", headers=headers).json()["status"] == "ok"


def test_without_a_sandbox_no_code_runs_and_the_editor_says_why(public):
    bot = WireBot(public, join_code=public.code)
    code = f"open({str(public.folder / 'ran')!r}, 'w')"
    run = public.request("POST", "/api/runs", bot.token, json={"source": code})
    assert (
        run.json()["code"]
        == public.submit(bot.name, bot.token, code).json()["code"]
        == "no_sandbox"
    )
    assert public.request("POST", "/api/runs", json={"source": code}).status_code == 401
    assert not (public.folder / "ran").exists()
    assert "The editor is off" in public.request("GET", "/editor").text
    assert "bubblewrap" in public.output


def test_a_remote_bot_gets_the_servers_word_list(public, tmp_path):
    variables = public.environment | {"ARENA_ASSETS": str(tmp_path)}
    options = ("--join-code", public.code, "--games", 1, "--opponent", "random")
    run_arena("connect", "greedy", public.url, *options, cwd=tmp_path, env=variables)
    [game] = public.get("/games?bot=my-greedy")["games"]
    words = public.get(f"/games/{game['id']}")["moves"][0]["move"]
    assert "SMART" in words
    assert set(words) <= {"SMART", "MART", "TRAMS"}


def test_a_store_has_one_server(public):
    line = refusal("serve", "--port", 0, cwd=public.folder, env=public.environment)
    assert "Another server is using arena.db" in line


def test_a_port_in_use_and_a_path_in_the_public_url_get_one_line(public, tmp_path):
    where = {"cwd": tmp_path, "env": public.environment}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in refusal(
            "serve", "--port", taken.getsockname()[1], **where
        )
    assert "whole site" in refusal("serve", "--public-url", "https://a.example/arena", **where)
