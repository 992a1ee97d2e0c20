"""Small uploads wait for no large one: not for its process, its hashing, or its commit."""

import hashlib
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import Engine, event

from arena.packages import inspection
from arena.packages.capped import LARGE_BYTES
from arena.storage import entries
from arena.storage.rows import Upload
from arena.storage.store import Store
from tests.support.bots import FIRST_LINE, write
from tests.support.competitions import add_teams, open_competition, settings_for
from tests.support.hosting import QUICK_GAMES, Hosted
from tests.support.needs import needs_sandbox
from tests.support.waiting import command_of

LARGE_BOT = f"{FIRST_LINE}#{'.' * LARGE_BYTES}\n"


def workers_of(server):
    return {
        child.pid: child
        for child in server.processes()
        if "arena.execution.worker_process" in command_of(child)
    }


@needs_sandbox
def test_a_small_upload_passes_while_the_process_of_the_large_ones_stands_still(tmp_path):
    server = Hosted(tmp_path, *QUICK_GAMES, forked=False, places_uploads=False)
    with server, ThreadPoolExecutor() as threads:
        small, large = server.register("small"), server.register("large")
        server.submit("small", small, "no bot")
        server.get("/leaderboard")
        before = workers_of(server)
        assert server.submit("large", large, LARGE_BOT.replace("def", "")).status_code == 422
        [worker] = (each for pid, each in workers_of(server).items() if pid not in before)
        worker.suspend()
        try:
            sending = threads.submit(server.submit, "large", large, LARGE_BOT)
            assert server.submit("small", small, FIRST_LINE).json()["status"] == "passed"
            assert not sending.done()
        finally:
            worker.resume()
        assert sending.result().json()["status"] == "passed"


def test_a_large_file_is_not_hashed_to_recall_its_outline(tmp_path, monkeypatch):
    monkeypatch.setattr(inspection, "sha256_of", lambda _: pytest.fail("It was hashed."))
    for name in ("a", "b"):
        file = write(tmp_path / "bot.py", f"{name} = 1\n{LARGE_BOT}")
        assert inspection.outline_of(file).names == {name, "calculate_move"}
        assert inspection.outline_of(file) is inspection.outline_of(file)


@pytest.fixture
def commits():
    """The bytes of content in each transaction, of which the last is still open."""
    sizes = [0]

    def count(connection, statement, *_):
        if getattr(statement, "is_insert", False):
            values = statement.compile().params.values()
            sizes[-1] += sum(len(each) for each in values if isinstance(each, bytes))

    listeners = {"before_execute": count, "commit": lambda _: sizes.append(0)}
    for name, listener in listeners.items():
        event.listen(Engine, name, listener)
    yield sizes
    for name, listener in listeners.items():
        event.remove(Engine, name, listener)


@pytest.mark.parametrize("size", [1000, 3000, 3001])
def test_a_package_is_committed_in_parts_and_only_once(location, commits, monkeypatch, size):
    monkeypatch.setattr(entries, "PART_BYTES", 1000)
    content = random.Random(1).randbytes(size)
    digest = hashlib.sha256(content).hexdigest()
    upload = Upload(0, "ada", "1", "2027-01-01T00:00:00+00:00", digest, "bot.zip", size, "queued")
    with Store(location, create=True) as store:
        competition = open_competition(store, settings_for()).id
        add_teams(store, competition, "ada")
        store.entries._add_parts(digest, content[:2000])  # as a killed server leaves it
        for _ in range(2):
            assert store.entries.add_upload(competition, upload, content).size == size
        assert (max(commits), sum(commits)) == (1000, size)
        assert store.entries.package(digest) == ("bot.zip", content)
        assert store.entries.bytes_kept(competition, "ada") == size
