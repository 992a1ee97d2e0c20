import os
import socket
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from datetime import timedelta
from types import SimpleNamespace

import pytest
import truststore

from arena.client.remote import Remote
from arena.common.addresses import system_trust
from arena.competition.rotation import choose_rotation
from arena.doctor import CHECKS, machine, stored_files
from arena.doctor.findings import Setup
from arena.server.limits import Capacity, within
from arena.storage.store import Store
from tests.support.bots import write
from tests.support.certificates import make_certificate
from tests.support.command import arena_json, run_arena
from tests.support.competitions import FakeClock, open_competition, settings_for
from tests.support.needs import needs_openssl, needs_sandbox


@pytest.fixture
def check(tmp_path):
    def run(title, days_later=0, **more):
        clock, store = FakeClock(), tmp_path / "arena.db"
        clock.now = time.time() + timedelta(days=days_later).total_seconds()
        setup = Setup(store, rotation=choose_rotation(store, None, None), clock=clock, **more)
        found = list(CHECKS[title](setup))
        assert all(each.remedy for each in found if each.status in ("warning", "failed"))
        return found

    return run


@contextmanager
def serving_tls(folder):
    """Yield the address of a socket that shakes hands once."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "chain.pem", folder / "key.pem")

    def greet():
        with suppress(OSError), context.wrap_socket(listener.accept()[0], server_side=True) as peer:
            peer.recv(1)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=greet, daemon=True)).start()
        yield Remote("127.0.0.1", listener.getsockname()[1], is_secure=True)
        thread.join()


@needs_sandbox
def test_a_fit_machine_passes_and_no_store_is_made(tmp_path):
    write(tmp_path / "ai.toml", 'name = "ai"')
    findings = arena_json("doctor", "ai.toml", cwd=tmp_path)["findings"]
    assert {each["check"] for each in findings} == set(CHECKS)
    assert not list(tmp_path.glob("arena.db*"))


def test_a_failure_sets_the_status_and_stops_no_other_check(tmp_path):
    bare = os.environ | {"PATH": str(tmp_path)}
    said = run_arena("doctor", "missing.toml", cwd=tmp_path, env=bare, status=1).stdout
    assert "missing.toml" in said and "The sandbox needs" in said and "certificate" in said


@pytest.mark.parametrize(("gigabytes", "status"), [(0.1, "failed"), (2, "warning"), (9, "ok")])
def test_the_disk_needs_room_for_a_term(check, monkeypatch, gigabytes, status):
    room = SimpleNamespace(free=int(gigabytes * 2**30))
    monkeypatch.setattr(stored_files, "disk_usage", lambda _: room)
    assert check("disk")[0].status == status


def test_a_folder_that_cannot_be_written_is_named(check, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "access", lambda path, _: path != tmp_path)
    failed = [each.text for each in check("disk") if each.status == "failed"]
    assert failed == [f"You may not write to {tmp_path}."]


def test_backups_must_be_recent(check, tmp_path):
    assert check("backups")[-1].status == "skipped"
    with Store(tmp_path / "arena.db", create=True) as store:
        open_competition(store, settings_for())
        assert check("backups")[-1].status == "warning"
        choose_rotation(store.location, None, None).add(store, Setup(store.location).clock.utc())
    assert [check("backups", days)[-1].status for days in (1, 3)] == ["ok", "warning"]


def test_few_open_files_are_told_as_few_clients(check, monkeypatch):
    monkeypatch.setattr(machine, "make_room", lambda n: within(1024, Capacity(n)))
    [finding] = check("open files", concurrency=2)
    assert "takes 456 bots" in finding.text and "LimitNOFILE" in finding.remedy


@pytest.mark.parametrize(("state", "status"), [(True, "ok"), (False, "warning"), (None, "skipped")])
def test_the_clock_must_be_kept_right(check, monkeypatch, state, status):
    monkeypatch.setattr(machine, "_is_synchronised", lambda: state)
    assert check("clock")[0].status == status


@needs_openssl
@pytest.mark.parametrize(
    ("life", "later", "status"), [(90, 75, "ok"), (90, 77, "warning"), (6, 4, "ok")]
)
def test_a_certificate_that_should_have_been_renewed_is_noticed(
    check, tmp_path, life, later, status
):
    make_certificate(tmp_path, "DNS:localhost", days=life)
    files = {"tls_cert": tmp_path / "chain.pem", "tls_key": tmp_path / "key.pem"}
    assert [each.status for each in check("certificate", later, **files)] == [status]


@needs_openssl
def test_the_served_certificate_is_judged_as_an_entrant_would(check, tmp_path, monkeypatch):
    make_certificate(tmp_path, "IP:127.0.0.1")
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    assert isinstance(system_trust(), truststore.SSLContext)
    with serving_tls(tmp_path) as public:
        assert "is not trusted" in check("certificate", public=public)[0].text
    assert "gives no certificate" in check("certificate", public=public)[0].text
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with serving_tls(tmp_path) as public:
        assert "is valid until" in check("certificate", public=public)[0].text
