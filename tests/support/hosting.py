"""Real servers for tests."""

import ssl
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.command import run_arena
from tests.support.forking import forked_command
from tests.support.server import SECRET, Server
from tests.support.waiting import wait_until

QUICK_GAMES = ("--boxes", "2x2", "--move-time", "60s")
"""Few moves, and no timeout however slow the machine."""
_WITHOUT_PLACEMENT = str(Path(__file__).with_name("arena_without_placement.py"))
NO_TRUST = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # httpx's own takes long to read


class Hosted(Server):
    """A test's server. One that measures its memory or its workers passes `forked=False`."""

    def __init__(self, folder, *options, forked=True, places_uploads=True, **variables):
        super().__init__(folder, *options, **variables)
        program = ["-m", "arena"] if places_uploads else [_WITHOUT_PLACEMENT]
        self.command = forked_command(*program, forked=forked)
        self.cleanup = ExitStack()
        self._http = httpx.Client(trust_env=False, timeout=120, verify=NO_TRUST)

    def __exit__(self, *_):
        self.cleanup.close()
        self._http.close()
        self.stop()
        assert "Traceback" not in self.output

    def restart(self):
        self.stop()
        assert "Traceback" not in self.output
        self.start()

    def arena(self, *arguments, **options):
        """Run a command in its folder, as its organiser."""
        return run_arena(*arguments, cwd=self.folder, env=self.environment, **options)

    def request(self, method, path, token=None, headers=(), **options):
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        return self._http.request(method, self.url + path, headers=headers, **options)

    def as_organiser(self, path, body=None):
        return self.request("POST", f"/api/admin{path}", SECRET, json=body or {})

    def invitation(self, team):
        return next(each for each in self.admin("/invites", {})["teams"] if each["name"] == team)

    def token(self, team):
        return self.invitation(team)["token"]

    def register(self, name):
        return self.request("POST", "/api/bots", json={"name": name}).json()["token"]

    def submit(self, name, token, source):
        return self.request("PUT", f"/api/bots/{name}/source", token, content=source)

    def finished_tournament(self, number):
        wait_until(lambda: self.get(f"/tournaments/{number}")["finished"])
        return self.get(f"/tournaments/{number}")

    def ladder_row(self, name, played):
        """Its row, once the ratings have caught up with so many games."""

        def row():
            rows = self.get("/leaderboard")["standings"]
            return next((r for r in rows if r["name"] == name and r["played"] >= played), None)

        return wait_until(row)


@pytest.fixture(name="files_server", scope="module")
def server_of_the_file(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("hosted"), *QUICK_GAMES, "--absent-time", "0.5s") as server:
        yield server


@pytest.fixture(name="server")
def shared_server(files_server):
    """One for all the tests of a file. Each must leave it fit for the others, in any order."""
    with files_server.cleanup:
        yield files_server
    assert files_server.complaints == ""


@contextmanager
def playing(*bots):
    """Meanwhile, these bots play whatever games they are given."""

    def play_on(bot):
        with suppress(ConnectionClosed):
            while True:
                bot.play()

    threads = [threading.Thread(target=play_on, args=(bot,)) for bot in bots]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        for bot, thread in zip(bots, threads, strict=True):
            bot.socket.close()
            thread.join()
