"""The start of a bot's process."""

import gc
import json
import os
import socket
import sys
from contextlib import suppress

from arena.runner.adapters.base import adapter_for
from arena.runner.child import streams
from arena.runner.child.session import Session
from arena.runner.launch import LAUNCH_VARIABLE, LIMITS_VARIABLE, Launch

_PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    limits = None
    if LIMITS_VARIABLE in os.environ:
        from arena.runner.child.confinement import confine  # POSIX only

        limits = confine()
    else:
        _adopt_orphans()
    _let_the_referee_finish()
    orders = json.loads(os.environ.pop(LAUNCH_VARIABLE))  # orjson refuses a non-UTF-8 path
    with suppress(ConnectionError):
        connection = socket.socket(fileno=orders["socket"])
        connection.set_inheritable(False)
        adapter = adapter_for(Launch(**orders["bot"]), has_own_process=True)
        sys.argv = [str(adapter.file or "")]
        session = Session(connection, adapter, streams.take_over(adapter.report_so_far), limits)
        gc.freeze()  # a full collection on the move clock then has only the bot's objects to visit
        session.run(orders["name"])
    os._exit(0)  # without waiting for threads that the bot left running


def _adopt_orphans() -> None:
    """Keep all that the bot starts below this process, so that its time counts as the bot's."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _let_the_referee_finish() -> None:
    """Keep a waking bot from taking the core of the referee that woke it, with other games waiting.

    This policy leaves the bot's share of the processor as it is.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


if __name__ == "__main__":
    main()
