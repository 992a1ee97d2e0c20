"""Small pieces of wording, and the one way to make other people's text safe to show."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

# Control characters, line separators, direction overrides and lone surrogates; not tab or newline.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_ACCENT = re.compile("[\u0300-\u036f]")


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey instead of showing. Lines stay lines."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """Like `printable`, for a name or a message that must stay on its line."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def without_accents(text: str) -> str:
    """Drop the accents that stand as characters of their own."""
    return _ACCENT.sub("", text)


def has_words(search: str) -> Callable[..., bool]:
    """Return a test of whether some texts have all of a search's words, accents and case aside."""

    def folded(text: str) -> str:
        plain = text if text.isascii() else without_accents(unicodedata.normalize("NFD", text))
        return plain.casefold()

    words = folded(search).split()
    return lambda *texts: all(map(folded(" ".join(texts)).__contains__, words))


def quote(value: Any) -> str:
    """A JSON value as a Python programmer would write it, cut to fit in a sentence."""
    text = (
        one_line(json.dumps(value, ensure_ascii=False)) if isinstance(value, str) else repr(value)
    )
    return shorten(text, 80)


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is probably a slip for."""
    import difflib  # not above: every bot's process imports this module

    return next(iter(difflib.get_close_matches(word.lower(), list(choices), 1, 0.6)), None)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence offering the nearest choice, or all of them when none is near."""
    known = list(choices)
    meant = nearest(word, known)
    return f"Did you mean {meant}?" if meant else f"Choose from: {', '.join(known)}."


def unused_name(wanted: str, uses: dict[str, int]) -> str:
    """`wanted`, with a number if `uses` has it in any letter case. It is then added to `uses`."""
    name = wanted
    while name.casefold() in uses:
        uses[wanted.casefold()] += 1
        name = f"{wanted}-{uses[wanted.casefold()]}"
    uses[name.casefold()] = 1
    return name


def printable_json(text: str) -> str:
    """The same JSON in plain ASCII."""
    return re.sub("[^\0-~]+", lambda found: json.dumps(found[0])[1:-1], text)
