"""Ctrl-C and `kill` as a callback on the loop, for commands that wind down in their own way."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Signals:
    was_interrupted: bool = False
    """Whether there was a Ctrl-C, which has an exit status of its own."""


@contextmanager
def on_stop_signals(callback: Callable[[], object]) -> Iterator[Signals]:
    loop, signals = asyncio.get_running_loop(), Signals()

    def handle(number: int, _: object) -> None:
        signals.was_interrupted |= number == signal.SIGINT
        loop.call_soon_threadsafe(callback)

    earlier = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield signals
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
