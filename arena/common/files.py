"""Reading and writing files, with text as people save it and errors in one line."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from arena.common.errors import ArenaError

_FIRST_READ_BYTES = 64 * 1024
_WESTERN = "cp1252"
_CODE_PAGES = [_WESTERN, "cp1251", "koi8_r", "cp1253", "cp1255", "cp1256"]
"""One for each alphabet: on a short text the library cannot tell Latin code pages apart."""
_MOST_CHAOS = 0.9
"""The library's default, 0.2, rules out a few words of real Swedish or Portuguese."""
_LEAST_COHERENCE = 0.5


class Decoded(NamedTuple):
    """A file's text, with plain newlines, and how it was arrived at."""

    text: str
    code_page: str | None = None
    """What it was taken to be in, if it is not Unicode."""
    is_garbled: bool = False
    """Whether no code page fits, so that only its ASCII characters can be trusted."""


def encoding_of(start: bytes) -> str:
    """Which form of Unicode a text is in that starts with these bytes; four are enough."""
    encoding = json.detect_encoding(start)
    return "utf-8-sig" if encoding == "utf-8" else encoding


def decode(content: bytes) -> str:
    """The likeliest text, with plain newlines. It never fails."""
    return examine(content).text


def examine(content: bytes) -> Decoded:
    """Like `decode`, for a caller to whom every letter matters."""
    encoding = json.detect_encoding(content)
    try:
        found = Decoded(content.decode(encoding, "strict" if encoding == "utf-8" else "replace"))
    except UnicodeDecodeError:
        found = _in_code_page(content)
    return found._replace(text=found.text.replace("\r\n", "\n").replace("\r", "\n"))


def _in_code_page(content: bytes) -> Decoded:
    from charset_normalizer import from_bytes  # every bot's process imports this module

    matches = from_bytes(
        content, cp_isolation=_CODE_PAGES, threshold=_MOST_CHAOS, preemptive_behaviour=False
    )
    # Western goes first wherever it fits: stored hashes and versions were made from that reading.
    is_western = any(_WESTERN in match.could_be_from_charset for match in matches)
    if not is_western and (best := matches.best()) and best.coherence >= _LEAST_COHERENCE:
        return Decoded(str(best), best.encoding)
    return Decoded(content.decode(_WESTERN, "replace"), _WESTERN, is_garbled=not is_western)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            # A read sets aside all the room that it is asked for, which is slow for a small file.
            content = file.read(_FIRST_READ_BYTES)
            if len(content) == _FIRST_READ_BYTES:
                content += file.read(max(0, limit + 1 - len(content)))
    except OSError as error:
        raise ArenaError(cannot("read", path, error)) from error
    if len(content) > limit:
        raise ArenaError(f"{path} is larger than {limit // 2**20} MB, the limit for such a file.")
    return content


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit))


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    try:
        path.write_text(text, encoding=encoding, newline="")
    except OSError as error:
        raise ArenaError(cannot("write", path, error)) from error


def cannot(verb: str, path: Path, error: OSError) -> str:
    return f"Cannot {verb} {path}: {(error.strerror or str(error)).lower()}."
