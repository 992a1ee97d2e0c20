"""Stepping through games in the terminal."""

import asyncio
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Group
from rich.layout import Layout
from rich.text import Text

from arena.analysis import Analysis
from arena.analysis.of_games import known_analysis
from arena.cli.terminal import line, out
from arena.cli.views import game_view
from arena.records import narration
from arena.tournament.chosen_games import Games

_QUIT = ("q", "Q", "escape", "c-d")
_FASTEST, _USUAL, _SLOWEST = 0.025, 0.4, 3.2  # seconds a move
_KEYS = "left/right step  home/end jump  space play  +/- speed  up/down scroll  q quit"
ReadKey = Callable[[float | None], str | None]
"""Waits up to so many seconds, and returns a character, a name like `left` or `c-d`, or None."""


class Viewer:
    """A full-screen replay, stepped through with the keys."""

    def __init__(
        self, games: Games, position: int, at: int, autoplay: bool, analysis: Analysis | None = None
    ) -> None:
        self._games = games
        self._analyses = {position: analysis}
        self._scroll = 0
        self._open(position)
        self._at = at
        self._is_playing = autoplay
        self._seconds = _USUAL

    def run(self) -> None:
        with keyboard() as read_key, out.screen() as screen:
            while True:
                screen.update(self._render())
                key = read_key(self._seconds if self._is_playing else None)
                if key in _QUIT:
                    break
                self._press(key)
        out.print(
            self._title(), *game_view.position(self._record, self._at, self._analysis), sep="\n"
        )

    def _press(self, key: str | None) -> None:
        last = len(self._record.moves)
        targets = {"left": self._at - 1, "right": self._at + 1, "home": 0, "end": last}
        targets |= {"h": self._at - 1, "l": self._at + 1, "g": 0, "G": last}
        if self._analysis and self._analysis.key_move:
            targets["m"] = self._analysis.key_move
        if key is None:
            self._go_to(self._at + 1)
            self._is_playing = self._at < last
        elif key in targets:
            self._is_playing = False
            self._go_to(targets[key])
        elif key == " ":
            self._is_playing = not self._is_playing
            self._go_to(0 if self._is_playing and self._at == last else self._at)
        elif key in ("+", "=", "-"):
            self._seconds = min(max(self._seconds * (2 if key == "-" else 0.5), _FASTEST), _SLOWEST)
        elif key in ("up", "down"):
            self._scroll = max(0, self._scroll + (3 if key == "down" else -3))
        elif key in ("n", "p"):
            self._open((self._position + (1 if key == "n" else -1)) % self._games.size)

    def _open(self, position: int) -> None:
        self._position = position
        self._record = self._games.load(position)
        self._analysis = self._analyses.get(position) or known_analysis(self._games, self._record)
        self._at = self._scroll = 0

    def _go_to(self, at: int) -> None:
        self._at = min(max(at, 0), len(self._record.moves))

    def _title(self) -> Text:
        place = f"  [{self._position + 1} of {self._games.size}]" if self._games.size > 1 else ""
        return line(narration.title(self._record) + place, "bold")

    def _render(self) -> Layout:
        more = ["n/p next or previous game"] if self._games.size > 1 else []
        if self._analysis and self._analysis.key_move:
            more += ["m the losing move" if self._analysis.losing_move else "m the turning point"]
        keys = [_KEYS, "  ".join(more)] if more else [_KEYS]
        body = [
            row
            for text in (self._title(), *game_view.position(self._record, self._at, self._analysis))
            for row in text.wrap(out, out.width, overflow=text.overflow, no_wrap=text.no_wrap)
        ]
        self._scroll = min(self._scroll, max(0, len(body) + len(keys) - out.height))
        layout = Layout()
        layout.split_column(
            Layout(Group(*body[self._scroll :])),
            Layout(Text("\n".join(keys), "dim", no_wrap=True), size=len(keys)),
        )
        return layout


@contextmanager
def keyboard() -> Iterator[ReadKey]:
    from prompt_toolkit.input import create_input  # slow to import, and only a terminal needs it

    terminal, pressed = create_input(), deque[str]()

    async def wait_for_keys(seconds: float | None) -> None:
        is_ready = asyncio.Event()
        with terminal.attach(is_ready.set), suppress(TimeoutError):
            await asyncio.wait_for(is_ready.wait(), seconds)
        pressed.extend(press.key for press in (*terminal.read_keys(), *terminal.flush_keys()))

    def read_key(seconds: float | None) -> str | None:
        if not pressed:
            asyncio.run(wait_for_keys(seconds))
        key = pressed.popleft() if pressed else "c-d" if terminal.closed else None
        if key == "c-c":
            raise KeyboardInterrupt
        if key == "c-z" and hasattr(signal, "SIGTSTP"):
            with terminal.cooked_mode():
                os.kill(os.getpid(), signal.SIGTSTP)
        return key

    with terminal.raw_mode():
        yield read_key
