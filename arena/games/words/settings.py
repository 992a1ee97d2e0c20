"""The options and settings that word games share, the word list above all."""

import re
from collections.abc import Mapping, Sequence

from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.games.base import Game, Option, Settings
from arena.games.words import english, lists

WORDS_OPTION = Option(
    "words", "FILE", "The word list, plain or gzip. Default: American English.", is_path=True
)
SIZE_OPTION = Option(
    "size",
    "N",
    "Letters along each side. Boggle: 4 (default) or 5. Word search: 5 to 30 (15).",
    is_board=True,
)


class WordGame(Game):
    """A game whose setting `words` is the hash of a word list, which is its one asset."""

    has_secrets = True

    def prepare(self, settings: Settings) -> None:
        lists.prepare(settings["words"])

    def assets(self, settings: Settings) -> Sequence[str]:
        return (settings["words"],)


def numbers_from(options: Mapping[str, str], *names: str) -> dict[str, int]:
    """Read the named options that were given as numbers, under their names as settings."""
    return {
        name.replace("-", "_"): parse_number(options[name], name)
        for name in names
        if name in options
    }


def parse_number(text: str, option: str) -> int:
    """A whole number; a size may also be written as a square, like `5x5`."""
    square = r"(?:\s*[x\u00d7]\s*\1)?" if option == "size" else ""
    found = re.fullmatch(r"([0-9]{1,9})" + square, text.strip().lower())
    if not found:
        kind = "one side of a square" if square else "a whole number"
        raise ArenaError(f"--{option} {quote(text)} is not {kind}. Write it like 5.")
    return int(found[1])


def checked_number(settings: Settings, key: str, default: int, least: int, most: int) -> int:
    value = settings.get(key, default)
    if type(value) is not int or not least <= value <= most:
        raise ArenaError(
            f"--{key.replace('_', '-')} must be from {least} to {most}, not {quote(value)}."
        )
    return value


def checked_list(settings: Settings) -> str:
    digest = settings.get("words", english.DIGEST)
    if not isinstance(digest, str) or not re.fullmatch("[0-9a-f]{32}", digest):
        raise ArenaError(
            f"The setting words must be the hash of a word list, not {quote(digest)}. "
            "Leave it out for the default list."
        )
    return digest


def describe_list(settings: Settings) -> str:
    """A few words to end a description with; none for the default list."""
    return "" if settings["words"] == english.DIGEST else f", list {settings['words'][:8]}"
