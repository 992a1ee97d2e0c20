"""A prompt at a real terminal, with a shell's editing keys and a timer that ticks."""

import signal
import sys
from collections.abc import Callable

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.console import Console
from rich.text import Text

_TICK_SECONDS = 0.2


class LineEditor:
    """Reads one line after another, and remembers them for the arrow keys."""

    def __init__(self, console: Console) -> None:
        self._console = console
        output = create_output(console.file if console.stderr else None)  # type: ignore[arg-type]
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # one line needs no report of where the cursor is
        keys = KeyBindings()
        keys.add("c-c")(lambda _: signal.raise_signal(signal.SIGINT))
        if sys.platform == "win32":
            keys.add("c-z")(lambda event: event.app.exit(exception=EOFError))
        self._session = PromptSession[str](
            key_bindings=keys, output=output, enable_suspend=True, refresh_interval=_TICK_SECONDS
        )

    async def read(self, label: Callable[[], Text]) -> str:
        """Read a line. The label in front of it is asked for again at every tick."""

        def styled() -> ANSI:
            with self._console.capture() as captured:
                self._console.print(label(), end="", soft_wrap=True)
            return ANSI(captured.get())

        return await self._session.prompt_async(
            styled, handle_sigint=False, set_exception_handler=False
        )
