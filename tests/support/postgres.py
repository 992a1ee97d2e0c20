"""A real PostgreSQL on loopback, which can be killed and started again."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

from tests.support.waiting import is_alive, wait_until

PASSWORD = "hunter2-of-the-store"


def programs() -> Path | None:
    """The folder of its programs. Debian keeps them off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(each).resolve().parent for each in found if each), None)


def execute(url: str, statement: str) -> list[tuple[Any, ...]]:
    import psycopg

    with psycopg.connect(url, password=PASSWORD, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []


class Postgres:
    """A server of its own in a temporary folder. Its one user needs PASSWORD.

    It does not wait for the disk unless it is `durable`. A kill loses nothing either way, since
    the system still has what was written.
    """

    def __init__(self, *, durable: bool = False) -> None:
        self._durable = durable
        self._numbers = itertools.count(1)
        # It refuses to run as root.
        self._user: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="arena-postgres-"))
        (self.folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self.folder, "nobody")
        # A language's own order of letters, as most installations have, and unlike SQLite.
        options = "-U arena -A md5 --pwfile password -E UTF8 --no-sync"
        options += " --locale C" + " --locale-provider icu --icu-locale en" * _knows_icu()
        if self._run("initdb", "-D", "data", *options.split()).wait():
            raise RuntimeError(f"initdb failed:\n{self.output}")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        shutil.rmtree(self.folder)

    @property
    def output(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://arena:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        """The URL of an empty one."""
        name = f"arena{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def execute(self, statement: str) -> list[tuple[Any, ...]]:
        return execute(self.url(), statement)

    def start(self) -> None:
        """Returns once it takes connections, on the same port each time."""
        import psycopg

        settings = {
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "fsync": "on" if self._durable else "off",
            "shared_buffers": "32MB",
            "dynamic_shared_memory_type": "mmap",  # in its folder, so a kill leaves nothing behind
        }
        options = [f"--{key}={value}" for key, value in settings.items()]
        self.process = process = self._run("postgres", "-D", "data", "-p", str(self.port), *options)

        def is_ready() -> bool:
            if process.poll() is not None:
                raise RuntimeError(f"PostgreSQL did not start:\n{self.output}")
            with suppress(psycopg.OperationalError):
                return bool(self.execute("SELECT 1"))
            return False

        wait_until(is_ready)

    def stop(self) -> None:
        """As `systemctl stop` does: it ends the sessions, and shuts down cleanly."""
        if process := self.process:
            process.send_signal(signal.SIGINT)
            process.wait()
            self.process = None

    def kill(self) -> None:
        """`kill -9` for all its processes, so that the next start has to recover."""
        if not (process := self.process) or process.poll() is not None:  # as after Ctrl-C
            self.process = None
            return
        process.send_signal(signal.SIGSTOP)  # so that it starts no more
        children = psutil.Process(process.pid).children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        wait_until(lambda: not any(map(is_alive, children)))
        process.kill()
        process.wait()
        self.process = None

    def restart(self) -> None:
        self.kill()
        self.start()

    def _run(self, program: str, *arguments: str) -> subprocess.Popen[bytes]:
        folder = programs()
        assert folder, "PostgreSQL is not installed"
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                [folder / program, *arguments],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._user,
            )


def _knows_icu() -> bool:
    """From PostgreSQL 15 on."""
    return b"--icu-locale" in subprocess.check_output([f"{programs()}/initdb", "--help"])
