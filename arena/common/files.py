"""Reading and writing files, with text as people save it and errors in one line."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.common.errors import ArenaError, warn
from arena.common.text import quote

_FIRST_READ_BYTES = 64 * 1024
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# One for each alphabet, since a list of names is too short to tell the Latin ones apart.
_CODE_PAGES = ["cp1252", "cp1251", "cp1253", "cp1255", "cp1256"]


def encoding_of(start: bytes) -> str:
    """Return the form of Unicode of a stream that starts with these bytes; four are enough."""
    encoding = json.detect_encoding(start)
    return "utf-8-sig" if encoding == "utf-8" else encoding


def decode(content: bytes, file: Path | str) -> str:
    """Return a file's text with plain newlines. Warns if its encoding is a guess that matters."""
    from charset_normalizer import from_bytes  # not above: every bot's process imports this module

    if not (matches := from_bytes(content, cp_isolation=_UNICODE + _CODE_PAGES, threshold=1)):
        raise ArenaError(f"{file} is not text, or its encoding cannot be told. Save it as UTF-8.")
    # The library breaks a tie by the code page's name, which makes zébra Cyrillic.
    match = min(matches, key=lambda m: (m.chaos, -m.coherence, m.encoding in _CODE_PAGES[1:]))
    if b"\0" not in content:  # it ranks emoji below the same bytes as Cyrillic
        match = next((each for each in matches if each.encoding == "utf_8"), match)
    text = with_plain_newlines(str(match))
    if not (match.bom or match.encoding == "utf_8" or text.isascii()):
        guessed = next(line for line in text.split("\n") if not line.isascii())
        warn(
            f"{file} was taken to be {match.encoding}, which gives {quote(guessed)}. "
            "If any letter comes out wrong, save the file as UTF-8 with a byte order mark."
        )
    return text


def with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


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
    return decode(read_bytes(path, limit), path)


def sha256_of(path: Path) -> str:
    import hashlib  # not above: it would load OpenSSL into every bot's process

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    with writing(path):
        path.write_text(text, encoding=encoding, newline="")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Explain a failure to write a file or a folder."""
    try:
        yield
    except OSError as error:
        raise ArenaError(cannot("write", path, error)) from error


@contextmanager
def writing_into(folder: Path, variable: str) -> Iterator[None]:
    """Explain a failure to write into a folder of the user's, which a variable can move."""
    try:
        yield
    except OSError as error:
        raise ArenaError(
            f"Cannot write to {folder}: {error.strerror}. "
            f"Set {variable} to a folder that you can write to."
        ) from error


def cannot(verb: str, path: Path, error: OSError) -> str:
    return f"Cannot {verb} {path}: {(error.strerror or str(error)).lower()}."
