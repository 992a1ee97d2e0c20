"""`exec:COMMAND`: a program in any language, which reads gamestates and prints moves."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from arena.common.errors import BotFailure
from arena.common.text import quote
from arena.protocol.limits import MAX_MESSAGE_BYTES
from arena.protocol.reports import fitted
from arena.runner.adapters.base import BotAdapter
from arena.runner.adapters.sendable import Unsendable
from arena.runner.launch import PARAMS_VARIABLE, Launch
from arena.runner.spawning import how_it_ended, library_variables

_EXIT_SECONDS = 0.2
_REPORT = "report"


class ProgramAdapter(BotAdapter):
    """Runs the program, and keeps it from game to game."""

    def __init__(self, launch: Launch) -> None:
        self._words = shlex.split(launch.target)
        self._folder = Path(launch.top or "", launch.workdir)
        self._variables = {PARAMS_VARIABLE: json.dumps(launch.params or {})}
        self._variables |= library_variables(launch.libraries, os.environ)
        self._program: subprocess.Popen[bytes] | None = None
        self._may_be_out_of_step = False

    def begin(self, start: dict[str, Any]) -> None:
        if self._program is None or self._program.poll() is not None or self._may_be_out_of_step:
            self.close()
            self._start()

    def answer(self, state: dict[str, Any]) -> Any:
        assert self._program is not None and self._program.stdin is not None
        # A line more than was asked for would answer every later question one turn late.
        self._may_be_out_of_step |= state["gamestate"]["InvalidMove"] is not None
        try:
            self._program.stdin.write(orjson.dumps(state["gamestate"]) + b"\n")
            self._program.stdin.flush()
        except OSError:
            raise self._failure("before it answered") from None
        self.report = {}
        while (line := self._read_line("before it answered")).startswith(_REPORT):
            self.report = {**fitted(self.report | _facts_in(line.removeprefix(_REPORT)))}
        try:
            return orjson.loads(line)
        except orjson.JSONDecodeError:
            raise Unsendable(
                f"the line {quote(line)}, which is not JSON. Print only moves to stdout, and "
                "everything else to stderr"
            ) from None

    def close(self) -> None:
        program, self._program = self._program, None
        if program:
            with suppress(OSError), program:
                program.kill()

    def _start(self) -> None:
        self._may_be_out_of_step = False
        program, *arguments = self._words
        if Path(program).name != program:
            program = str(self._folder / program)  # Windows ignores cwd here
        try:
            self._program = subprocess.Popen(
                [program, *arguments],
                cwd=self._folder,
                env=os.environ | self._variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        except OSError as error:
            raise BotFailure(f"Cannot run {self._words[0]}: {error.strerror}.") from None
        while (line := self._read_line("before it printed the line `ready`")) != "ready":
            print(line, file=sys.stderr)  # noqa: T201 - a banner is part of its output

    def _read_line(self, when: str) -> str:
        assert self._program is not None and self._program.stdout is not None
        while line := self._program.stdout.readline(MAX_MESSAGE_BYTES):
            if text := line.decode("utf-8-sig", "replace").strip():
                return text
        raise self._failure(when)

    def _failure(self, when: str) -> BotFailure:
        assert self._program is not None
        try:
            ending = how_it_ended(self._program.wait(_EXIT_SECONDS))
        except subprocess.TimeoutExpired:
            ending = "closed its stdin or stdout"
        self.close()
        return BotFailure(f"The program {ending} {when}.")


def _facts_in(text: str) -> dict[str, object]:
    """Read a report. One that is no JSON object is kept as text, for its author to see why."""
    with suppress(ValueError, RecursionError):
        if isinstance(facts := json.loads(text), dict):  # unlike orjson, it reads Infinity
            return facts
    return {"not a JSON object": text.strip()}
