"""Running the arena's programs without importing its libraries again for each.

Most of a short command's time goes on imports. So one `template` process does them, and each
command is a fork of it: a real process, with its own streams, folder and environment, that runs
the real entry point and keeps nothing for the next. A test starts a small `proxy` in its place,
which asks for the fork and exits as that does.

With ARENA_TEST_NO_FORKS set, and off Linux, every command is a new interpreter.
"""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

import psutil

from tests.support.waiting import wait_until

IS_FORKING = sys.platform == "linux" and not os.environ.get("ARENA_TEST_NO_FORKS")

_HERE = Path(__file__).parent
_PROXY = str(_HERE / "proxy.py")
_ENVIRONMENT = dict(os.environ)  # before any test has changed it
_starting = threading.Lock()


def forked_command(*program, forked=True, imported=()):
    """The command that does what `python -P PROGRAM` does, for a file or for `"-m", MODULE`.

    Modules in `imported`, which the arena must not find imported, get a template of their own.
    """
    if not (forked and IS_FORKING):
        return [sys.executable, "-P", *program]
    with _starting:
        return [sys.executable, "-I", "-S", _PROXY, str(_template(*imported)), *program]


class Command(subprocess.Popen):
    """A Popen whose signals reach the program, whether or not it was started through a proxy."""

    @cached_property
    def program(self):
        """The psutil.Process that does the work."""
        return wait_until(lambda: _program_behind(self.pid, self.args))

    def send_signal(self, number):
        with suppress(psutil.NoSuchProcess):
            if self.poll() is None:
                self.program.send_signal(number)

    def __exit__(self, kind, *rest):
        if kind:  # a failed test must not wait for a command that waits for it
            self.kill()
        return super().__exit__(kind, *rest)


def family(process):
    """A psutil.Process and its descendants, with the programs and families behind any proxies."""
    found = [process]
    for child in process.children(recursive=True):
        found.append(child)
        with suppress(psutil.Error):
            if (program := _program_behind(child.pid, child.cmdline())) not in (None, child):
                found += family(program)
    return found


def _program_behind(pid, command):
    """None for a proxy whose program has yet to start. Any other process is its own program."""
    if _PROXY not in command:
        return psutil.Process(pid)
    note = Path(command[command.index(_PROXY) + 1], str(pid))
    return psutil.Process(int(text)) if note.exists() and (text := note.read_text()) else None


@cache
def _template(*imported):
    """Start a template, and return the folder of its socket. It ends when this process does."""
    folder = Path(tempfile.mkdtemp(prefix="arena-forks-", dir=_ENVIRONMENT.get("TMPDIR", "/tmp")))
    atexit.register(shutil.rmtree, folder)
    template = subprocess.Popen(
        [sys.executable, "-P", _HERE / "template.py", folder, *imported],
        cwd=folder,
        env=_ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )
    atexit.register(template.communicate)
    if (said := template.stdout.readline()) != "Ready.\n":
        template.stdin.close()
        raise RuntimeError(f"The template did not start cleanly:\n{said}{template.stdout.read()}")
    return folder
