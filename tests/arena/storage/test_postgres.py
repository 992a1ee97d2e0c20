"""A PostgreSQL that goes away, at the worst moments."""

import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import arena
from arena.common.errors import StoreError, StoreTaken
from arena.common.locations import parse_location
from arena.storage.postgres import database
from arena.storage.rows import Upload
from arena.storage.store import Store
from tests.support.competitions import add_teams
from tests.support.needs import needs_postgres
from tests.support.waiting import wait_until

pytestmark = needs_postgres

GAME = arena.play("random", "greedy", boxes="2x2", seed=1)
UPLOAD = Upload(0, "red", "v1", "", "hash", "bot.py", 1, "queued")


class Network:
    """A relay to PostgreSQL. It can cut a client off at a word, unknown to the database."""

    def __init__(self, port):
        self.cut_at, self.delivers, self.on_cut = None, False, lambda: None
        self.listener = socket.create_server(("127.0.0.1", 0))
        self._port, self.sockets = port, [self.listener]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                threading.Thread(target=self._relay, args=(client,), daemon=True).start()

    def _relay(self, client):
        with suppress(OSError, ValueError), client:
            self.sockets.append(server := socket.create_connection(("127.0.0.1", self._port)))
            while data := (ready := select.select([client, server], [], [])[0][0]).recv(2**16):
                if ready is client and self.cut_at and self.cut_at in data:
                    self.cut_at = None
                    if self.delivers:
                        server.sendall(data)
                        server.recv(2**16)
                    self.on_cut()
                    return
                (server if ready is client else client).sendall(data)


@pytest.fixture
def network(postgres):
    yield (network := Network(postgres.port))
    for each in network.sockets:
        with suppress(OSError), each:
            each.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def store(postgres_url, postgres, network):
    relayed = postgres_url.replace(f":{postgres.port}/", f":{network.listener.getsockname()[1]}/")
    with Store(parse_location(relayed), create=True) as store:
        store.competitions.save("c", {}, {})
        add_teams(store, 1, "red")
        yield store


@pytest.mark.parametrize(
    ("word", "delivers", "crashes"),
    [
        (b"BEGIN", True, False),
        (b"INSERT INTO versions", True, False),
        (b"COMMIT", False, False),
        (b"COMMIT", True, False),
        (b"COMMIT", False, True),
        (b"COMMIT", True, True),
    ],
    ids=lambda value: str(value),
)
def test_a_write_that_is_cut_off_is_kept_once(store, network, postgres, word, delivers, crashes):
    network.cut_at, network.delivers = word, delivers
    if crashes:
        network.on_cut = postgres.restart
    receipt = store.entries.add_upload(1, UPLOAD, b"x")
    assert network.cut_at is None
    assert store.entries.uploads(1) == [receipt]


def test_a_batch_of_games_that_is_cut_off_is_kept_once(store, network):
    games = [GAME.model_copy(update={"id": n}) for n in (1, 2, 3)]
    network.cut_at = b"INSERT INTO records"
    store.games.add(games)
    assert list(store.games.log_lines()) == [game.to_json() for game in games]


def test_a_commit_that_cannot_be_settled_in_time_is_not_called_a_failure(store, network, postgres):
    network.cut_at, network.delivers, network.on_cut = b"COMMIT", True, postgres.stop
    store.stop_waiting()
    with pytest.raises(StoreError, match="may or may not have been kept"):
        store.games.add([GAME])


def test_calls_wait_for_a_database_that_is_down_and_say_so_once(postgres_url, postgres, caplog):
    location = parse_location(postgres_url)
    with Store(location, create=True) as store, ThreadPoolExecutor() as pool:
        postgres.stop()
        ids = pool.submit(store.games.reserve_ids, 1)
        assert "cannot be reached" in wait_until(lambda: store.outage)
        postgres.start()
        assert (ids.result(), store.outage) == (range(1, 2), None)
        assert [each.split(" ")[1] for each in caplog.messages] == ["cannot", "can"]
        postgres.stop()
        with Store(location, patience=0) as worker, pytest.raises(StoreError, match="reached"):
            worker.games.record()


def test_a_server_keeps_its_store_through_a_restart_unless_another_was_quicker(
    postgres_url, postgres, monkeypatch
):
    monkeypatch.setattr(database, "_HOLD_SECONDS", 0)
    with Store(parse_location(postgres_url), create=True) as first, Store(first.location) as second:
        first.keep_servers_off("first is out")
        postgres.restart()
        first.games.reserve_ids(1)
        with pytest.raises(StoreTaken, match="second is out"):
            second.keep_servers_off("second is out")
        postgres.restart()
        second.keep_servers_off("second is out")
        with pytest.raises(StoreTaken, match="first is out"):
            first.games.reserve_ids(1)
        assert second.games.reserve_ids(1) == range(2, 3)


def test_a_tournament_is_played_from_one_machine_at_a_time(postgres_url, monkeypatch):
    monkeypatch.setattr(database, "_HOLD_SECONDS", 0)
    with Store(parse_location(postgres_url), create=True) as here, Store(here.location) as there:
        number = here.tournaments.add("{}", "here", None, None)
        here.tournaments.claim(number, "here", lambda _: None)
        with pytest.raises(StoreTaken, match="t1 is being played by another command"):
            there.tournaments.claim(number, "there", lambda _: None)
        here.tournaments.release(number)
        there.tournaments.claim(number, "there", lambda _: None)
        assert here.tournaments.find(number).run_by == "there"
