"""The start of a bot's process."""

import gc
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from arena.runner.brain import Brain
from arena.runner.child import LAUNCH_VARIABLE, streams
from arena.runner.child.session import Session
from arena.runner.child.wire import Wire
from arena.runner.python_brain import PythonBrain
from arena.runner.source import python_file


def main() -> None:
    launch = orjson.loads(os.environ.pop(LAUNCH_VARIABLE))
    brain = _brain_for(launch)
    with suppress(ConnectionError):
        wire = Wire(_connect(launch), launch["port"])
        session = Session(wire, brain, streams.take_over(), launch["folder"])
        gc.freeze()  # a full collection on the move clock then has only the bot's objects to visit
        session.run(launch["name"], launch["token"])
    os._exit(0)  # without waiting for threads that the bot left running


def _brain_for(launch: dict[str, Any]) -> Brain:
    file = python_file(launch["kind"], launch["target"])
    sys.argv = [str(file)]
    return PythonBrain(file, launch["folder"] and Path(launch["folder"]))


def _connect(launch: dict[str, Any]) -> socket.socket:
    connection = socket.socket()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    connection.connect(("127.0.0.1", launch["port"]))
    return connection


if __name__ == "__main__":
    main()
