"""The terminal: its signals, and printing in which other people's text is never obeyed."""

import asyncio
import json
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TextIO

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.prompt import Confirm
from rich.table import Table
from rich.text import Text

from arena.cli import shell
from arena.common.locations import DEFAULT_STORE as DEFAULT_STORE
from arena.common.locations import StoreLocation
from arena.common.text import one_line, printable
from arena.games.base import SEAT_INKS, SEAT_MARKS, Drawing, Ink
from arena.records.record import PlayerRecord

STYLES: dict[Ink, str] = {
    "plain": "",
    "faint": "dim",
    "seat0": "bold bright_blue",
    "seat1": "bold dark_orange",
    "highlight": "bold bright_green",
}
_PIPED_WIDTH = 10_000


class Output(Console):
    """Standard output or standard error, on which no text is taken for markup."""

    def __init__(self, stream: TextIO) -> None:
        width = None if stream.isatty() else _PIPED_WIDTH
        super().__init__(
            stderr=stream is sys.stderr, width=width, markup=False, highlight=False, emoji=False
        )

    def say(self, text: str, style: str = "", *, soft_wrap: bool = False) -> None:
        """Print a line. With `soft_wrap` it is never broken, so that it can be copied."""
        self.print(line(text, style), soft_wrap=soft_wrap)

    def say_block(self, text: str, indent: int = 0) -> None:
        """Print several lines as they are, such as a traceback."""
        self.print(block(text, indent=indent), soft_wrap=True)


out = Output(sys.stdout)
err = Output(sys.stderr)


def line(text: str, style: str = "") -> Text:
    return Text(one_line(text), style)


def in_seat(text: str, seat: int) -> Text:
    return line(text, STYLES[SEAT_INKS[seat]])


def scoreline(players: Sequence[PlayerRecord], scores: Sequence[int]) -> Text:
    return Text("    ").join(
        in_seat(f"{SEAT_MARKS[seat]} {player.name}: {scores[seat]}", seat)
        for seat, player in enumerate(players)
    )


def block(text: str, style: str = "", indent: int = 0) -> Text:
    lines = printable(text).rstrip("\n").split("\n")
    return Text("\n".join(" " * indent + each for each in lines), style)


def picture(drawing: Drawing) -> Text:
    rows = [Text.assemble(*((one_line(text), STYLES[ink]) for text, ink in row)) for row in drawing]
    for row in rows:
        row.rstrip()
    return Text("\n", no_wrap=True, overflow="crop").join(rows)


def new_table(*, collapse_padding: bool = False) -> Table:
    return Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=collapse_padding
    )


def warn(message: str) -> None:
    err.say(f"Warning: {message}", "yellow")


def agrees(question: str) -> bool | None:
    """Ask for a yes or a no. Returns None if nobody is at a terminal to be asked."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return None
    return Confirm.ask(line(question), console=err, default=False)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2))


def command_line(*words: object, db: StoreLocation = DEFAULT_STORE) -> str:
    """A command for the user to type next."""
    store = ["--db", db] if db != DEFAULT_STORE else []
    return shell.join(map(str, ["arena", *words, *store]))


@contextmanager
def progress_bar(*, counts: bool = True) -> Iterator[Progress]:
    """Show a progress bar on stderr, if that is a terminal."""
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        *((MofNCompleteColumn(), TimeRemainingColumn()) if counts else ()),
        console=err,
        transient=True,
        refresh_per_second=5,
        redirect_stdout=False,
        disable=not err.is_terminal,
    ) as progress:
        yield progress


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
