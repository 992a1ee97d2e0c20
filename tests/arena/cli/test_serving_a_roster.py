"""A roster's names and tokens never cross a network in clear. All of this stays on loopback."""

import shutil

import pytest

from arena.client.remote import Remote
from arena.web.http.listening import is_in_clear
from tests.support.command import ROOT, refusal
from tests.support.hosting import Hosted
from tests.support.server import SECRET


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(ROOT / "examples" / "course", tmp_path / "course")


@pytest.mark.parametrize(
    ("host", "public", "has_certificate", "expected"),
    [
        ("127.0.0.1", None, False, False),
        ("localhost", "http://localhost:9000", False, False),
        ("127.0.0.1", "http://arena.example", False, True),
        ("127.0.0.1", "https://arena.example", False, False),
        *((host, None, False, True) for host in ("0.0.0.0", "::", "", "10.0.0.1", "arena.example")),
        ("0.0.0.0", "http://localhost:9000", False, True),
        ("0.0.0.0", "https://arena.example", False, False),
        ("0.0.0.0", None, True, False),
    ],
)
def test_which_servers_are_in_clear(host, public, has_certificate, expected):
    certificate = object() if has_certificate else None
    assert is_in_clear(host, public and Remote.parse(public), certificate) is expected


def test_a_roster_is_refused_before_anything_listens_or_is_stored(course):
    # No such port can be opened, even if the check were missing.
    said = refusal("serve", "competition.toml", "--host", "0.0.0.0", "--port", 99999, cwd=course)
    assert all(word in said for word in ("ai has a roster", "--tls-cert", "--public-url https"))
    assert not (course / "arena.db").exists()


def test_so_is_the_roster_that_a_store_was_last_served_with(course):
    with Hosted(course, "competition.toml") as server:
        pass
    command = "serve", "--port", 0, "--public-url", "http://arena.example"
    assert "ai has a roster" in refusal(*command, cwd=course, env=server.environment, timeout=120)


def test_an_open_ladder_is_served_in_clear_and_takes_no_roster_later(tmp_path):
    with Hosted(tmp_path, "--public-url", "http://arena.example") as server:
        answer = server.request("PUT", "/api/admin/roster", SECRET, content="name\nAda\n")
        assert "is open to all" in answer.text
        assert server.admin("/entrants")["entrants"] == []
