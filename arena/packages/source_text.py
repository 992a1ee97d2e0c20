"""The text of a bot's files. Every Python bot's process imports this module, so keep it light."""

import tokenize
from contextlib import suppress
from pathlib import Path

from arena.common.files import encoding_of, read_bytes, with_plain_newlines

FUNCTION_NAMES = ("calculate_move", "calculateMove")
MAX_SOURCE_BYTES = 64 * 2**20
TABLE_REMEDY = "keep a large table in a data file, such as .npy or .json, and load that"


def source_text(path: Path) -> str:
    """Return a file's text as Python reads it. What Python would refuse, `saved_text` reads."""
    text = saved_text(path)  # also refuses a file that is missing or too large
    if "coding" in text[:1000]:
        with suppress(SyntaxError, UnicodeError, OSError), tokenize.open(path) as file:
            return file.read()
    return text


def saved_text(path: Path, limit: int = MAX_SOURCE_BYTES) -> str:
    """Return the text of a package's file in UTF-8, UTF-16 or Windows-1252.

    Versions are hashes of this, so it must never change, as a library's guesses may.
    """
    content = read_bytes(path, limit)
    if (encoding := encoding_of(content)) != "utf-8-sig":
        return with_plain_newlines(content.decode(encoding, "replace"))
    try:
        return with_plain_newlines(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return with_plain_newlines(content.decode("cp1252", "replace"))
