"""Reading text files as people save them: with a BOM, CRLF, or in UTF-16 from a Windows shell."""

import codecs
from pathlib import Path

from arena.errors import ArenaError

_FIRST_READ_BYTES = 64 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(start: bytes) -> str:
    """The encoding of a text file that starts with these bytes; four are enough."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if start[1:4:2] == b"\0\0" and start[0]:
        return "utf-16-le"
    if start[0:4:2] == b"\0\0" and start[1]:
        return "utf-16-be"
    return "utf-8-sig"


def decode(content: bytes) -> str:
    """Text with plain newlines. What is not Unicode is taken as Windows' own encoding."""
    encoding = encoding_of(content[:4])
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text = content.decode("cp1252" if encoding == "utf-8-sig" else encoding, "replace")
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
    return decode(read_bytes(path, limit))


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    try:
        path.write_text(text, encoding=encoding, newline="")
    except OSError as error:
        raise ArenaError(cannot("write", path, error)) from error


def cannot(verb: str, path: Path, error: OSError) -> str:
    return f"Cannot {verb} {path}: {(error.strerror or str(error)).lower()}."
