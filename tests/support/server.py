"""A real `arena serve` in a folder of its own, for the scripts and tests that need one."""

import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

from arena.client.remote import Remote
from tests.support.command import ARENA
from tests.support.forking import Command, family

SECRET = "the-organiser-s-secret"
_START_SECONDS = 120


class Server:
    def __init__(self, folder: Path, *options: object, **variables: str) -> None:
        self.folder = folder
        self.options = options
        self.command = ARENA
        self.port = 0
        self.open_files: int | None = None
        """A hard limit to start it under."""
        self.environment = {
            **os.environ,
            "ARENA_CONFIG": str(folder / "config"),
            "ARENA_ADMIN_SECRET": SECRET,
            **variables,
        }

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def output(self) -> str:
        """Of its latest start."""
        return (self.folder / "server.log").read_text(encoding="utf-8")

    @property
    def complaints(self) -> str:
        return self.output.partition("Ctrl-C stops it.")[2].strip()

    def start(self) -> None:
        """On a free port the first time, and on the same one after that."""
        arguments = map(str, ("serve", "--port", self.port, *self.options))
        limit = ["sh", "-c", f'ulimit -n {self.open_files} && exec "$@"', "-"]
        with (self.folder / "server.log").open("wb") as log:
            self.process = Command(
                [*limit * bool(self.open_files), *self.command, *arguments],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        give_up = time.monotonic() + _START_SECONDS
        while "Ready." not in self.output:
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.process.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        self.url = re.findall(r"https?://127\.0\.0\.1:\d+", self.output)[0]
        self.remote = Remote.parse(self.url)
        self.port = self.remote.port

    def stop(self, how: int = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def get(self, path: str) -> Any:
        return self.remote.call(f"/api{path}")

    def admin(self, path: str, body: Any = None) -> Any:
        return self.remote.call(f"/api/admin{path}", body, SECRET)

    def processes(self) -> list[psutil.Process]:
        return family(self.process.program)

    def is_running(self, command: str) -> bool:
        """Whether some process under the server was started by this command."""
        for process in self.processes():
            with suppress(psutil.Error):
                if process.cmdline() == command.split():
                    return True
        return False

    def megabytes(self) -> float:
        """Resident, of the server and every process under it."""
        total = 0
        for process in self.processes():
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total / 2**20
