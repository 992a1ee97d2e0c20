"""A bot's report of one move, and its limits. A report never costs a bot its move."""

import math
import operator
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

import orjson

Report = dict[str, bool | int | float | str | None]

MAX_NAMES = 16
MAX_NAME_LENGTH = 40
MAX_TEXT_BYTES_A_MOVE = 100_000
"""For what a bot's process sends, which must fit a message."""
MAX_TEXT_BYTES_A_GAME = 32_000
"""For each confined seat, as JSON. Numbers do not count, so they are kept to the end."""
MAX_OWN_TEXT_BYTES_A_GAME = 24_000_000
"""For any other seat. With two of them, a game is still a line that a log can hold."""
TOKENS = ("input_tokens", "output_tokens")
"""A bot that reports one of these asks a language model, and pays for each of its answers."""
CUT = "[cut]"
_LARGEST_EXACT = 2**53


def fitted(facts: Mapping[str, object], room: int = MAX_TEXT_BYTES_A_MOVE) -> Report:
    """Return the facts as numbers, and as `room` bytes of text at most. A cut is marked."""
    report: Report = {}
    for name, fact in list(islice(facts.items(), MAX_NAMES)):
        plain = _plain(fact)
        if isinstance(plain, str):
            plain = _cut(plain, room)
            room -= _bytes_of(plain)
        report[name[:MAX_NAME_LENGTH].encode(errors="replace").decode()] = plain
    if len(facts) > MAX_NAMES:
        report.popitem()
        report[CUT] = f"more than {MAX_NAMES} names"
    return report


def has_tokens(report: Mapping[str, object] | None) -> bool:
    return bool(report and any(type(report.get(name)) is int for name in TOKENS))


def joined(earlier: Report | None, later: Report | None, refusal: str = "") -> Report | None:
    """Return the report of a turn in which a bot was asked again.

    The later one counts, unless the earlier was paid for: then tokens add up, and texts follow on.
    """
    if not (earlier and has_tokens(earlier)):
        return later
    report = dict(earlier)
    for name, fact in (later or {}).items():
        before = report.get(name)
        if isinstance(before, str) and isinstance(fact, str):
            fact = f"{before}\n\n[{f'Asked again. {refusal}'.strip()}]\n\n{fact}"
        elif name.endswith("_tokens") and type(before) is int and type(fact) is int:
            fact += before
        report[name] = fact
    return report


class ReportRoom:
    """What is left of the text that one seat may report in a game."""

    def __init__(self, text_bytes: int = MAX_TEXT_BYTES_A_GAME) -> None:
        self._left = text_bytes

    def take(self, facts: Mapping[str, object]) -> Report:
        """Return a move's report, cut to fit."""
        report = fitted(facts, self._left)
        self._left -= sum(_bytes_of(fact) for fact in report.values() if isinstance(fact, str))
        return report


def _plain(fact: Any) -> bool | int | float | str | None:
    """Return a fact as JSON can hold it. Anything else becomes text, such as `inf` or `[1, 2]`."""
    if fact is None or isinstance(fact, bool | str):
        return fact
    with suppress(Exception):  # it may be of any class, such as numpy's
        if abs(whole := operator.index(fact)) <= _LARGEST_EXACT:
            return whole
    with suppress(Exception):
        if math.isfinite(fact):
            return float(fact)
    with suppress(Exception):
        return str(fact)
    return f"a {type(fact).__name__}"


def _cut(text: str, room: int) -> str:
    room = max(room, 0)
    kept = text[:room].encode(errors="replace").decode()
    while (size := _bytes_of(kept)) > room:
        kept = kept[: len(kept) * room // size]
    return kept if len(kept) == len(text) else kept + CUT


def _bytes_of(text: str) -> int:
    return len(orjson.dumps(text)) - len('""')
