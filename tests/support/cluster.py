"""A real Dask scheduler and its workers, on loopback and in a folder of their own."""

import json
import os
import subprocess
from contextlib import ExitStack

from tests.support.forking import Command, forked_command
from tests.support.waiting import wait_until

_IMPORTED = ("distributed.cli.dask_scheduler", "distributed.cli.dask_worker")


class Cluster:
    def __init__(self, folder, protocol="tcp", *, forked=True, **variables):
        self._command = forked_command("-m", "dask", forked=forked, imported=_IMPORTED)
        self.folder = folder
        self.protocol = protocol
        self.port = 0
        self.environment = os.environ | {"TMPDIR": str(folder)} | variables
        self._stack = ExitStack()
        self._workers = 0

    def __enter__(self):
        self.folder.mkdir()
        self.start_scheduler()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def start_scheduler(self):
        """On a free port the first time, and on the same one after that."""
        (file := self.folder / "scheduler.json").unlink(missing_ok=True)
        options = "--port", self.port, "--protocol", self.protocol, "--scheduler-file", file
        self.scheduler = self._dask("scheduler", *options)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.port = self.address.rpartition(":")[2]

    def add_worker(self, threads=1, **variables):
        """Each has a cache of its own, as it would on a machine of its own."""
        self._workers += 1
        cache = self.folder / f"cache-{self._workers}"
        variables = {"ARENA_PACKAGES": str(cache)} | variables
        options = "--nthreads", threads, "--no-nanny", "--protocol", self.protocol
        worker = self._dask("worker", self.address, *options, **variables)
        worker.cache = cache
        return worker

    def _dask(self, *arguments, **variables):
        where = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        process = Command(
            [*self._command, *map(str, arguments), *where],
            cwd=self.folder,
            env=self.environment | variables,
            stderr=subprocess.DEVNULL,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process
