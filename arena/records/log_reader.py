"""Reading match logs: one game a line, or pretty-printed, or wrapped in an array."""

import io
import warnings
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import orjson
from pydantic import ValidationError

from arena.common.errors import ArenaError, LogError
from arena.common.files import cannot, encoding_of
from arena.common.validation import BrokenJson, first_problem, json_objects
from arena.records.record import FORMAT, GameRecord, verify

MAX_CHARACTERS = 64 * 2**20
"""For one line, and for the whole of a log that is not one game a line."""

Warn = Callable[[str], None]


class LogEntry(NamedTuple):
    """One game of a log, not yet checked."""

    path: Path
    line: int
    text: bytes
    """Its JSON, which takes a tenth of the memory of the parsed lists."""

    @property
    def document(self) -> dict[str, Any]:
        document: dict[str, Any] = orjson.loads(self.text)
        return document

    def record(self) -> GameRecord:
        try:
            record = _parse(self)
            verify(record)
        except ArenaError as error:
            raise LogError(f"{self.path}, line {self.line}: {error}") from None
        return record


def read_log(path: str | PathLike[str]) -> Iterator[GameRecord]:
    """Yield the games of a match log, each checked against the rules.

    >>> for game in read_log("games.jsonl"):
    ...     print(game.id, game.result.scores)
    """
    for entry in log_entries(Path(path), warnings.warn):
        yield entry.record()


def log_entries(path: Path, warn: Warn) -> Iterator[LogEntry]:
    try:
        with path.open("rb") as raw:
            encoding = encoding_of(raw.peek(4)[:4])
            yield from _line_by_line(path, io.TextIOWrapper(raw, encoding, "replace"), warn)
    except OSError as error:
        raise LogError(cannot("read", path, error)) from error


def _line_by_line(path: Path, file: TextIO, warn: Warn) -> Iterator[LogEntry]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_CHARACTERS), ""), 1):
        if line.isspace():
            continue
        try:
            document = orjson.loads(line)
        except orjson.JSONDecodeError:
            document = None
        if not isinstance(document, dict):
            rest = line + file.read(MAX_CHARACTERS + 1 - len(line))
            yield from _free_form(path, rest, number, warn)
            return
        yield LogEntry(path, number, line.encode())


def _free_form(path: Path, text: str, line: int, warn: Warn) -> Iterator[LogEntry]:
    if len(text) > MAX_CHARACTERS:
        raise LogError(
            f"{path}, line {line}: this is not one whole game. A log of more than "
            f"{MAX_CHARACTERS // 2**20} MB must hold one game a line."
        )
    try:
        for at, document in json_objects(text, line):
            yield LogEntry(path, at, document)
    except BrokenJson as error:
        if not error.is_cut_off:
            said = f"this is not a game of a match log: {error}."
            raise LogError(f"{path}, line {error.line}: {said}") from None
        warn(f"{path} is cut off in the game at line {error.line}, which is left out.")


def _parse(entry: LogEntry) -> GameRecord:
    version = entry.document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise LogError(
            f"this game is in format {version}, and this arena reads format {FORMAT}. "
            "Upgrade Dots Arena to read it."
        )
    try:
        return GameRecord.model_validate_json(entry.text)
    except ValidationError as error:
        raise LogError(f"this is not a game of a match log: {first_problem(error)}.") from None
