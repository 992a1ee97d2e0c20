"""The entries of a list of words, as a text editor or a spreadsheet saves it."""

import re
import unicodedata
from typing import NamedTuple

from arena.common.text import without_accents
from arena.games.words import tables

_COMMENT = re.compile(r"^[ \t]*(?:```|#(?![,;\t]\"?words?\b)).*", re.MULTILINE | re.IGNORECASE)
"""Or a Markdown fence; but not the header of a table whose first column is headed `#`."""
_BULLET = re.compile(r"^[ \t]*(?:[0-9]{1,4}[.)]|[-*\u2022])[ \t]+", re.MULTILINE)
_BETWEEN_ENTRIES = re.compile(r"[\n\t,;|]+")
_SPREADSHEET_HINT = re.compile(r"\Asep=.\n")
_LIGATURES = str.maketrans({"\u00c6": "AE", "\u0152": "OE"})


class Entries(NamedTuple):
    """What a list holds."""

    entries: list[str]
    doubt: str | None
    """What was assumed, if the list can be read in another way too."""


def split_entries(text: str) -> Entries:
    """Entries stand one a line, between separators, or in a table. `#` starts a comment."""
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
