"""From a word as it was typed to its letters in the grid, one to a cell."""

import re
import unicodedata
from collections.abc import Iterable

from arena.common.errors import ArenaError
from arena.common.text import quote, without_accents

_TAKES_NO_CELL = re.compile("[\\s.'\u2018\u2019\u2010-\u2014\u00ad_-]")


def spell_all(entries: Iterable[str]) -> dict[str, str]:
    """Each word's letters, with its label for the list under the grid. A repeat counts once."""
    labels: dict[str, str] = {}
    for entry in entries:
        label = unicodedata.normalize("NFC", " ".join(entry.split()).upper())
        letters = without_accents(_TAKES_NO_CELL.sub("", label))
        if stray := [character for character in letters if not character.isalnum()]:
            raise ArenaError(
                f"{quote(entry)} holds {quote(stray[0])}, which cannot fill a cell. "
                "Use letters and digits; spaces, hyphens and apostrophes take no cell."
            )
        if len(letters) < 2:
            raise ArenaError(f"{quote(entry)} is too short to hide. Use two letters or more.")
        labels.setdefault(letters, label)
    return labels
