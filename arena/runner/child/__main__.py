"""The start of a bot's process."""

import gc
import json
import os
import socket
import sys
from contextlib import suppress
from typing import Any

from arena.runner.adapters.base import adapter_for
from arena.runner.child import LAUNCH_VARIABLE, LIMITS_VARIABLE, streams
from arena.runner.child.session import Session
from arena.runner.child.wire import Wire


def main() -> None:
    if LIMITS_VARIABLE in os.environ:
        from arena.runner.child.confinement import confine  # POSIX only

        confine()
    _let_the_referee_finish()
    launch = json.loads(os.environ.pop(LAUNCH_VARIABLE))  # orjson refuses a non-UTF-8 path
    adapter = adapter_for(launch["kind"], launch["target"], launch["folder"])
    sys.argv = [str(adapter.file or "")]
    with suppress(ConnectionError):
        wire = Wire(_connect(launch), launch["port"])
        session = Session(wire, adapter, streams.take_over(), launch["folder"])
        gc.freeze()  # a full collection on the move clock then has only the bot's objects to visit
        session.run(launch["name"], launch["token"])
    os._exit(0)  # without waiting for threads that the bot left running


def _let_the_referee_finish() -> None:
    """Linux would give a waking bot the core of the referee that woke it, with other games waiting.

    This policy stops that, and leaves the bot's share of the processor as it is.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _connect(launch: dict[str, Any]) -> socket.socket:
    if "socket" in launch:  # a sandbox has no network
        os.set_inheritable(launch["socket"], False)
        return socket.socket(fileno=launch["socket"])
    connection = socket.socket()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    connection.connect(("127.0.0.1", launch["port"]))
    return connection


if __name__ == "__main__":
    main()
