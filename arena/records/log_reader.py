"""Reading match logs: one game a line, or pretty-printed, or wrapped in an array."""

import io
import json
import re
import warnings
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import orjson
from pydantic import ValidationError

from arena.common.errors import ArenaError, LogError
from arena.common.files import cannot, encoding_of
from arena.common.validation import first_problem
from arena.records.record import FORMAT, GameRecord, verify

MAX_CHARACTERS = 64 * 2**20
"""For one line, and for the whole of a log that is not one game a line."""
_BETWEEN_GAMES = re.compile(r"[\s,\[\]\0\ufeff]*")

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
    text = text.rstrip("\0 \t\n")
    counted = end = 0
    while (gap := _BETWEEN_GAMES.match(text, end)) and (start := gap.end()) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        if text[start] != "{":
            raise LogError(f"{path}, line {line}: this is not a game of a match log.")
        try:
            document, end = json.JSONDecoder().raw_decode(text, start)
            compact = orjson.dumps(document)
        except json.JSONDecodeError as error:
            if _is_cut_off(text, error):
                warn(f"{path} is cut off in the game at line {line}, which is left out.")
                return
            raise LogError(
                f"{path}, line {line}: this game is broken JSON ({error.msg})."
            ) from None
        except (RecursionError, ValueError, orjson.JSONEncodeError):
            raise LogError(
                f"{path}, line {line}: this is not a game of a match log: it is nested too "
                "deeply, or holds a huge number or broken text."
            ) from None
        yield LogEntry(path, line, compact)


def _is_cut_off(text: str, error: json.JSONDecodeError) -> bool:
    rest = text[error.pos :]
    return "\n" not in rest and (not rest.endswith("}") or error.msg.startswith("Unterminated"))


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
