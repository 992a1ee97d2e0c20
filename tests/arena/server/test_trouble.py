"""A real server's own trouble is never a team's failure."""

import http.client
import json
import os
import shutil
import signal
import sys
from datetime import UTC, datetime, timedelta

import pytest

from arena.packages.inspection import version_of
from tests.support.bots import FIRST_LINE, write
from tests.support.hand_ins import zipped
from tests.support.hosting import Hosted
from tests.support.needs import needs_sandbox
from tests.support.package_index import package_index
from tests.support.waiting import wait_until
from tests.support.wire_bot import new_name

pytestmark = needs_sandbox

COURSE = 'name = "course"\nboxes = "2x2"\ninstall = true\nstart-time = "100s"\ndeadline = {}\n'


@pytest.fixture(scope="module")
def index():
    with package_index() as index:
        yield index


@pytest.fixture(scope="module")
def server(tmp_path_factory, index):
    folder = tmp_path_factory.mktemp("trouble")
    write(folder / "course.toml", COURSE.format("2020-01-01T00:00:00Z"))
    variables = {
        "ARENA_PACKAGES": str(folder / "cache"),
        "UV_CACHE_DIR": str(folder / "uv"),
        "UV_DEFAULT_INDEX": index.url,
        "UV_NO_CONFIG": "1",
        "UV_HTTP_RETRIES": "0",
    }
    with Hosted(folder, "course.toml", forked=False, places_uploads=False, **variables) as server:
        yield server


class Team:
    def __init__(self, server, seconds=3600):
        self.server, self.name = server, new_name()
        self.token = server.register(self.name)
        self.deadline = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=seconds)
        server.admin(f"/entrants/{self.name}/extend", {"until": self.deadline.isoformat()})

    def ask(self, method, path, **options):
        return self.server.request(method, f"/api/bots/{self.name}/{path}", self.token, **options)

    def send(self, content):
        answer = self.ask("PUT", "source?wait=false", content=content)
        assert answer.status_code == 202, answer.text
        return answer.json()

    def verdict(self, receipt):
        def settled():
            found = self.ask("GET", f"uploads/{receipt['id']}").json()
            return found["status"] in ("passed", "failed") and found

        return wait_until(settled)


def health(server):
    return server.request("GET", "/api/health").status_code


def test_an_upload_waits_for_the_cache_and_then_counts_from_its_arrival(server, tmp_path):
    team, cache = Team(server), server.folder / "cache"
    shutil.rmtree(cache, ignore_errors=True)
    cache.write_text("in the way")
    try:
        receipt = team.send(FIRST_LINE)
        wait_until(lambda: health(server) == 503)
        assert f"Cannot write to {cache}" in json.dumps(server.admin("/queue"))
        seen = [team.ask("GET", path) for path in ("entry", f"source?upload={receipt['id']}")]
        assert [each.status_code for each in seen] == [200, 503]
        assert not any(str(server.folder) in each.text for each in seen)
    finally:
        cache.unlink()
    verdict = team.verdict(receipt)
    assert (verdict["status"], verdict["plays"]) == ("passed", True)
    assert verdict["received_at"] == receipt["received_at"]
    assert verdict["version"] == version_of([write(tmp_path / "bot.py", FIRST_LINE)])
    wait_until(lambda: health(server) == 200)


def test_an_upload_is_kept_whole_while_the_scratch_folder_cannot_be_written(server):
    team, content = Team(server), f"# {os.urandom(2**20).hex()}\n{FIRST_LINE}".encode()
    [own_folder] = {file.parent for file in server.folder.glob("config/*/*/*")}
    shutil.rmtree(scratch := own_folder / "running", ignore_errors=True)
    scratch.write_text("in the way")
    try:
        receipt = team.send(content)
    finally:
        scratch.unlink()
    assert f"Cannot write to {scratch}" in server.complaints
    assert team.verdict(receipt)["status"] == "passed"
    assert team.ask("GET", f"source?upload={receipt['id']}").content == content


def test_an_upload_waits_for_the_package_index(server, index):
    team, index.failure = Team(server), 503
    receipt = team.send(
        zipped({"bot.py": f"import tiny\n{FIRST_LINE}", "requirements.txt": "tiny"})
    )
    wait_until(lambda: health(server) == 503)
    assert "503 Service Unavailable" in json.dumps(server.admin("/queue"))
    index.failure = None
    assert team.verdict(receipt)["status"] == "passed"
    wait_until(lambda: health(server) == 200)


@pytest.mark.parametrize(
    "files",
    [
        {"bot.toml": "build = 'echo No space left on device; kill -9 $PPID'"},
        {"bot.toml": f"[params]\nx = '{'é' * 25_000}'"},
        {"requirements.txt": "tiny==0.1"},
    ],
    ids=["build", "parameters", "library"],
)
def test_a_bots_own_failure_never_waits(server, files):
    team = Team(server)
    verdict = team.verdict(team.send(zipped({"bot.py": FIRST_LINE} | files)))
    assert verdict["status"] == "failed" and str(server.folder) not in verdict["message"]
    assert health(server) == 200


def test_an_upload_that_does_not_load_leaves_nothing_in_the_cache(server):
    team = Team(server)
    receipt = team.send(zipped({"bot.py": f"1 / 0\n{FIRST_LINE}", "refused.bin": "0" * 2**20}))
    assert team.verdict(receipt)["status"] == "failed"
    assert not list(server.folder.rglob("refused.bin"))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells when data arrived.")
def test_an_upload_is_in_time_if_it_reached_the_machine_while_the_server_stood_still(server):
    for seconds in (2, 8, 32):  # a slow machine may need longer to send it in time
        team, client = Team(server, seconds), http.client.HTTPConnection("127.0.0.1", server.port)
        server.process.send_signal(signal.SIGSTOP)
        try:
            path, key = f"/api/bots/{team.name}/source?wait=false", f"Bearer {team.token}"
            client.request("PUT", path, FIRST_LINE, {"Authorization": key})
            is_in_time = datetime.now(UTC) < (deadline := team.deadline)
            wait_until(lambda: datetime.now(UTC) > deadline + timedelta(seconds=1))
        finally:
            server.process.send_signal(signal.SIGCONT)
        receipt = json.load(client.getresponse())
        client.close()
        if is_in_time:
            break
    assert datetime.fromisoformat(receipt["received_at"]) <= deadline
    assert team.ask("PUT", "source", content=FIRST_LINE).json()["code"] == "closed"
