"""Appending games to a match log."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import orjson

from arena.common.errors import LogError
from arena.common.files import cannot, encoding_of
from arena.records.log_reader import log_entries

_LINE_START = b'{"format":'
_LONGEST_LINE = 4 * 2**20


class LogWriter:
    """A match log that games can be appended to."""

    def __init__(self, path: Path) -> None:
        """Make sure that games can be appended to `path` without harm to what it holds."""
        self.path = path
        try:
            with path.open("a+b") as file:
                if file.seekable() and file.tell():
                    _check_is_log(path)
                    _check_is_utf8(path, file)
                    _end_last_line(file)
        except OSError as error:
            raise LogError(cannot("write", path, error)) from error

    def append(self, lines: Iterable[str]) -> None:
        try:
            with self.path.open("ab") as file:
                for line in lines:
                    # One write a game, so that two commands can share a log.
                    file.write(line.encode() + b"\n")
                    file.flush()
        except OSError as error:
            raise LogError(cannot("write", self.path, error)) from error

    def game_ids(self, tournament: int, seeds: dict[int, int]) -> set[int]:
        """Which of a tournament's games are here. The seeds tell them from another store's."""
        documents = (entry.document for entry in log_entries(self.path, lambda _: None))
        return {
            game["id"]
            for game in documents
            if game.get("tournament") == tournament
            and isinstance(game.get("id"), int)
            and seeds.get(game["id"], -1) == game.get("seed")
        }


def write_log(path: Path, lines: Iterable[str]) -> int:
    """Write a whole log, in place of an older log but of no other file. Returns the count."""
    written = 0
    try:
        if path.is_file():
            _check_is_log(path)
        with path.open("wb") as file:
            for line in lines:
                file.write(line.encode() + b"\n")
                written += 1
    except OSError as error:
        raise LogError(cannot("write", path, error)) from error
    return written


def _check_is_log(path: Path) -> None:
    with suppress(LogError):
        first = next(log_entries(path, lambda _: None), None)
        if first is None or "moves" in first.document:
            return
    raise LogError(f"{path} exists and is not a match log. Name another file.")


def _check_is_utf8(path: Path, file: BinaryIO) -> None:
    file.seek(0)
    if encoding_of(file.read(4)) != "utf-8-sig":
        raise LogError(f"{path} is not UTF-8, so games cannot be added to it. Name a new file.")


def _end_last_line(file: BinaryIO) -> None:
    """Drop the half line that a crash or a full disk left; the store still has that game."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - _LONGEST_LINE))
    last_line = file.read().rpartition(b"\n")[2]
    if not last_line:
        return
    if _LINE_START.startswith(last_line.rstrip(b"\0")[: len(_LINE_START)]):
        try:
            orjson.loads(last_line)
        except orjson.JSONDecodeError:
            file.truncate(size - len(last_line))
            return
    file.write(b"\n")
