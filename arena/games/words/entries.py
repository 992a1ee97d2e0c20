"""The entries of a list of words, as a text editor or a spreadsheet saves it."""

import re
import unicodedata

from arena.text import without_accents

_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_BULLET = re.compile(r"^[ \t]*(?:[0-9]{1,4}[.)]|[-*\u2022])[ \t]+", re.MULTILINE)
_BETWEEN_ENTRIES = re.compile(r"[\n\t,;|]+")
_AROUND_AN_ENTRY = ' "\u00a0\u201c\u201d\ufeff\u200b\x1a'
_SPREADSHEET_HINT = re.compile(r"\Asep=.\n")
_LIGATURES = str.maketrans({"\u00c6": "AE", "\u0152": "OE"})


def split_entries(text: str) -> list[str]:
    """Entries stand one a line, or between commas, semicolons or tabs. `#` starts a comment."""
    text = _BULLET.sub("", _COMMENT.sub("", _SPREADSHEET_HINT.sub("", text)))
    entries = (entry.strip(_AROUND_AN_ENTRY) for entry in _BETWEEN_ENTRIES.split(text))
    return [entry for entry in entries if entry]


def as_tiles(entry: str) -> str | None:
    """An entry in the letters A to Z, its accents dropped; None if it cannot be spelt so."""
    word = entry.upper()
    if not word.isascii():
        word = without_accents(unicodedata.normalize("NFKD", word)).translate(_LIGATURES)
    return word if word.isascii() and word.isalpha() else None
