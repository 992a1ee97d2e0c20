"""Word lists on disk: the user's files, and their normal form among the arena's assets.

This is the only module of the games that reads or writes anything.
"""

import gzip
import io
import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from arena.common import assets, files
from arena.common.errors import ArenaError, warn
from arena.common.text import quote, without_accents
from arena.games.words import english, tables
from arena.games.words.lexicon import Lexicon

MAX_BYTES = 32 * 2**20
MAX_LETTERS = 50
_GZIP_MARK = b"\x1f\x8b"
_COMMENT = re.compile(r"^[ \t]*(?:```|#(?![,;\t]\"?words?\b)).*", re.MULTILINE | re.IGNORECASE)
"""Or a Markdown fence; but not the header of a table whose first column is headed `#`."""
_BULLET = re.compile(r"^[ \t]*(?:[0-9]{1,4}[.)]|[-*\u2022])[ \t]+", re.MULTILINE)
_BETWEEN_ENTRIES = re.compile(r"[\n\t,;|]+")
_SPREADSHEET_HINT = re.compile(r"\Asep=.\n")
_LIGATURES = str.maketrans({"\u00c6": "AE", "\u0152": "OE"})


def store(file: str | None) -> str:
    """Put a file's list, or the default one, among the assets, and return its hash."""
    if file is not None:
        return _put(read_words(Path(file).expanduser()))
    return english.DIGEST if assets.has(english.DIGEST) else _put(english.english_words())


def prepare(digest: str) -> None:
    """Load a list, and see that bots can too, even if the cache folder was emptied since."""
    lexicon = load(digest)
    if not assets.has(digest):
        _put(lexicon)


@lru_cache(maxsize=4)
def load(digest: str) -> Lexicon:
    if digest == english.DIGEST:
        store(None)
    content = assets.get(digest)
    if assets.digest_of(content) != digest:
        raise ArenaError(f"{assets.folder() / digest} is damaged. Delete it and try again.")
    return Lexicon(content.decode("ascii", "replace").split())


def read_words(path: Path) -> set[str]:
    """The words of a file that can be spelt with tiles. Other entries, like `it's`, are no use."""
    entries = read_entries(path)
    words = {word for word in map(as_tiles, entries) if word and 2 <= len(word) <= MAX_LETTERS}
    unusable = [entry for entry in entries if not (as_tiles(entry) or entry[0].isdigit())]
    if not words or len(unusable) > 2 * len(words):
        raise ArenaError(
            f"{path} is not a list of words: it holds entries like "
            f"{quote((unusable or entries)[0])}. Put one word on each line, in the letters A to Z."
        )
    return words


def read_entries(path: Path) -> list[str]:
    """The entries of a file as they are written. Whatever had to be guessed gets a warning."""
    content = files.read_bytes(path, MAX_BYTES)
    unpacked = _unpacked(content, path) if content.startswith(_GZIP_MARK) else content
    text = files.decode(unpacked, path)
    if "\0" in text:
        raise ArenaError(f"{path} is not text. Save it as plain text, with one word on each line.")
    entries, doubt = split_entries(text)
    if not entries:
        raise ArenaError(f"{path} holds no words. Put one on each line.")
    if doubt:
        warn(f"{path}: {doubt}")
    return entries


def _unpacked(content: bytes, path: Path) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ArenaError(f"{path} is a damaged gzip file. Get a fresh copy of it.") from error
    if len(unpacked) > MAX_BYTES:
        raise ArenaError(f"{path} unpacks to over {MAX_BYTES // 2**20} MB. Use a shorter list.")
    return unpacked


def _put(words: Iterable[str]) -> str:
    return assets.put("".join(f"{word}\n" for word in sorted(words)).encode())


class Entries(NamedTuple):
    """What a list holds."""

    entries: list[str]
    doubt: str | None
    """What was assumed, if the list can be read in another way too."""


def split_entries(text: str) -> Entries:
    """Split a list into entries: by line, by separator, or from a table. `#` starts a comment."""
    text = _BULLET.sub("", _COMMENT.sub("", _SPREADSHEET_HINT.sub("", text)))
    text, doubt = tables.words_only(text)
    entries = (entry.strip(tables.AROUND_A_CELL) for entry in _BETWEEN_ENTRIES.split(text))
    return Entries([entry for entry in entries if entry], doubt)


def as_tiles(entry: str) -> str | None:
    """An entry in the letters A to Z, its accents dropped; None if it cannot be spelt so."""
    word = entry.upper()
    if not word.isascii():
        word = without_accents(unicodedata.normalize("NFKD", word)).translate(_LIGATURES)
    return word if word.isascii() and word.isalpha() else None
