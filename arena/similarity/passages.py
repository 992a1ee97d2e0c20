"""Where two bots are alike: each passage of one, beside its counterpart in the other."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from arena.similarity.fingerprints import NO_RUN, RUN, Mask
from arena.similarity.ranking import Compared, Pair

MOST_PAIRS = 200
"""On one page. A browser is slow to open many more."""
_MOST_PLACES = 8
"""How many places of a run that is repeated are tried as its counterpart."""
_MOST_GAP = 2 * RUN
"""How many tokens that differ may lie within one passage."""


class Line(NamedTuple):
    """A line of code, numbered from 1."""

    number: int
    text: str
    kind: Literal["shared", "discounted", "other"]


class Passage(NamedTuple):
    """Some lines in a row of one file."""

    file: str
    lines: list[Line]


class _Match(NamedTuple):
    a: range
    b: range


def passages_of(pair: Pair) -> list[tuple[Passage, Passage]]:
    """Return each shared passage with its counterpart, in the order of the first bot's code."""
    a, b = _Excerpts(pair.a, pair.b), _Excerpts(pair.b, pair.a)
    matches = _merged(_matches(pair), pair)
    return [
        (a.passage(each.a), b.passage(each.b))
        for each in matches
        if pair.a.own[each.a].any() or pair.b.own[each.b].any()
    ]


def _matches(pair: Pair) -> Iterator[_Match]:
    """From each place in the first bot, the longest stretch that the second has too."""
    a, b = pair.a.prints.hashes.tolist(), pair.b.prints.hashes.tolist()
    places = defaultdict(list)
    for place, run in enumerate(b):
        if run != NO_RUN:
            places[run].append(place)

    def runs_alike(start: int, place: int) -> int:
        count = 0
        while a[start + count] == b[place + count] != NO_RUN:  # every file ends in NO_RUN
            count += 1
        return count

    start = 0
    while start < len(a):
        count = 1
        if found := places.get(a[start]):
            count, place = max((runs_alike(start, each), each) for each in found[:_MOST_PLACES])
            length = count + RUN - 1
            yield _Match(range(start, start + length), range(place, place + length))
        start += count


def _merged(matches: Iterator[_Match], pair: Pair) -> list[_Match]:
    """Join the matches that follow each other closely in both bots, and drop those seen twice."""
    merged: list[_Match] = []
    for match in matches:
        last = merged[-1] if merged else None
        if last and _continues(last.a, match.a, pair.a) and _continues(last.b, match.b, pair.b):
            merged[-1] = _Match(
                range(last.a.start, match.a.stop), range(last.b.start, match.b.stop)
            )
        elif not last or match.a.stop - last.a.stop > RUN // 2:
            merged.append(match)
    return merged


def _continues(first: range, second: range, bot: Compared) -> bool:
    is_near = first.stop < second.stop and second.start - first.stop <= _MOST_GAP
    return is_near and bool(bot.prints.files[first.start] == bot.prints.files[second.start])


class _Excerpts:
    """Cuts passages from one bot's code, and marks what another bot shares of them."""

    def __init__(self, bot: Compared, other: Compared) -> None:
        self._bot = bot
        self._shared = bot.own & bot.prints.covered_by(other.prints.distinct())
        self._texts = [file.text.split("\n") for file in bot.submission.files]

    def passage(self, tokens: range) -> Passage:
        prints = self._bot.prints
        file, lines = prints.files[tokens.start], prints.lines[tokens]

        def lines_with(mask: Mask) -> set[int]:
            return set(lines[mask[tokens]].tolist())

        shared, own = lines_with(self._shared), lines_with(self._bot.own)
        discounted = set(lines.tolist()) - own
        shown = [
            Line(
                line + 1,
                self._texts[file][line],
                "shared" if line in shared else "discounted" if line in discounted else "other",
            )
            for line in range(lines[0], lines[-1] + 1)
        ]
        return Passage(self._bot.submission.files[file].name, shown)
