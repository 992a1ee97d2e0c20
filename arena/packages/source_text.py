"""The text of a bot's Python file."""

import tokenize
from contextlib import suppress
from pathlib import Path

from arena.common.files import decode, read_bytes
from arena.packages.source import MAX_SOURCE_BYTES

TABLE_REMEDY = "keep a large table in a data file, such as .npy or .json, and load that"


def source_text(path: Path) -> str:
    """A file's text as Python reads it. What Python would refuse, `saved_text` reads."""
    text = saved_text(path)  # also refuses a file that is missing or too large
    if "coding" in text[:1000]:
        with suppress(SyntaxError, UnicodeError, OSError), tokenize.open(path) as file:
            return file.read()
    return text


def saved_text(path: Path) -> str:
    """In UTF-8, UTF-16 or Windows-1252. Versions are hashes of this, so it must never change."""
    content = read_bytes(path, MAX_SOURCE_BYTES)
    if b"\0" in content[:8]:
        return decode(content)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
