"""The manual's Dask and SLURM recipes, run on loopback, let in only those who have the key."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from arena.common.errors import ArenaError
from arena.execution.cluster.connection import ClusterConnection, distributed, refuse_open_cluster
from arena.execution.cluster.key import write_key
from tests.support.command import ROOT, read_games, refusal
from tests.support.needs import needs_openssl
from tests.support.stores import count_games
from tests.support.waiting import wait_until

PAGE = (ROOT / "docs" / "organisers" / "how-to" / "cluster.md").read_text(encoding="utf-8")
NETWORK = "127.0.0.2"
"""Loopback too, but it stands for the address that other machines would reach."""
SMALL = "tournament random greedy --games 2 --boxes 2x2 --move-time 60"
MAKE_KEY, EXPORT, SCHEDULER, WORKER, PLAY, SLURM = (
    re.sub(r"10\.0\.0\.\d", NETWORK, block).replace("tournament submissions", SMALL)
    for block in re.findall("^```sh\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
)
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason=f"it listens on {NETWORK}")


@pytest.fixture
def shell(tmp_path):
    """Starts a script at home in `tmp_path`, with stand-ins for `srun` and `hostname`."""
    for name, body in {"srun": 'shift; exec "$@"', "hostname": f"echo {NETWORK}"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o700)
    path = os.pathsep.join(map(str, (tmp_path, Path(sys.executable).parent, os.environ["PATH"])))
    own = {"PATH": path, "HOME": str(tmp_path), "TMPDIR": str(tmp_path), "SLURM_JOB_ID": "7"}

    @contextmanager
    def started(script):
        command, environment = ["sh", "-c", script], os.environ | own
        with subprocess.Popen(command, cwd=tmp_path, env=environment, process_group=0) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    with ExitStack() as stack:
        yield lambda script: stack.enter_context(started(script))


def ports_of(*scripts):
    """The addresses that these scripts' Dask processes listen on."""
    found = set()
    for script in scripts:
        for process in psutil.Process(script.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                found |= {c.laddr for c in process.net_connections() if c.status == "LISTEN"}
    return found


def assert_no_pages_are_served(*scripts):
    answers = []
    for host, port in ports_of(*scripts):
        assert host in ("127.0.0.1", NETWORK)
        with suppress(httpx.TransportError):  # it wants TLS
            page = httpx.get(f"http://{host}:{port}/health", trust_env=False)
            answers.append((host, page.status_code))
    assert set(answers) == {("127.0.0.1", 404)}


@needs_linux
@needs_openssl
def test_the_dask_recipe_plays_and_keeps_out_another_key(shell, tmp_path):
    with socket.create_server((NETWORK, 0)) as free:
        port = free.getsockname()[1]

    def step(text):
        return shell(f"{EXPORT}{text.replace('8786', str(port))}exit $?")

    assert shell(MAKE_KEY).wait() == 0
    scheduler = step(SCHEDULER)
    wait_until(lambda: (NETWORK, port) in ports_of(scheduler))
    worker = step(WORKER)
    assert step(PLAY).wait() == 0
    assert count_games(tmp_path / "arena.db") == 2
    assert_no_pages_are_served(scheduler, worker)

    # It trusts the scheduler, so it is the scheduler that refuses.
    write_key(other := tmp_path / "other.yaml")
    settings, real = (json.loads(f.read_text()) for f in (other, tmp_path / "cluster.yaml"))
    trusted = real["distributed"]["comm"]["tls"]["ca-file"]
    settings["distributed"]["comm"]["tls"]["ca-file"] = trusted
    other.write_text(json.dumps(settings))
    command = "serve", "--port", 0, "--cluster", f"tls://{NETWORK}:{port}"
    environment = os.environ | {"DASK_CONFIG": str(other)}
    assert "DASK_CONFIG names the same file" in refusal(*command, cwd=tmp_path, env=environment)


@needs_linux
@needs_openssl
def test_the_slurm_recipe_plays_and_leaves_no_key(shell, tmp_path):
    os.mkfifo(tmp_path / "looked")
    job = shell(f"{SLURM}read _ < looked")
    with (tmp_path / "looked").open("w"):  # which waits for the recipe's last line
        [file] = tmp_path.glob("cluster.*/scheduler.json")
        assert json.loads(file.read_text())["address"].startswith(f"tls://{NETWORK}:")
        assert_no_pages_are_served(job)
    job.wait()
    assert len(read_games(tmp_path / "games.jsonl")) == count_games(tmp_path / "arena-7.db") == 2
    assert list(tmp_path.glob("cluster.*")) == []


@needs_openssl
def test_a_key_is_private_and_never_replaced(tmp_path):
    write_key(file := tmp_path / "cluster.yaml")
    before = file.read_bytes()
    with pytest.raises(ArenaError, match="exists already"):
        write_key(file)
    assert file.read_bytes() == before
    assert os.name != "posix" or file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "address", ["tls://10.0.0.1:8786", "tcp://127.0.0.1:8786", "localhost:8786", "tcp://[::1]:1"]
)
def test_a_scheduler_with_tls_or_on_loopback_is_accepted(address):
    assert refuse_open_cluster(address) is None


@pytest.mark.parametrize("address", ["tcp://10.0.0.1:8786", "node1:8786", "ws://node1:8786"])
async def test_an_open_scheduler_is_refused_without_a_connection(address, monkeypatch):
    monkeypatch.setattr(distributed, "Client", None)
    with pytest.raises(ArenaError, match=r"has no TLS.*arena cluster-key"):
        await ClusterConnection(address, False, print, print, print).connect()


async def test_one_that_is_reached_on_loopback_but_says_it_is_on_the_network_is_refused():
    where = {"host": "127.0.0.1", "port": 0, "dashboard_address": "127.0.0.1:0"}
    async with distributed.Scheduler(**where, dashboard=False) as scheduler:
        identity = scheduler.identity() | {"address": "tcp://10.0.0.1:8786"}
        scheduler.handlers["identity"] = lambda **_: identity
        with pytest.raises(ArenaError, match=r"10\.0\.0\.1:8786. has no TLS"):
            await ClusterConnection(scheduler.address, False, print, print, print).connect()
