"""How much of its own code each bot shares with each other bot."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from arena.common.errors import ArenaError
from arena.common.text import count
from arena.games.base import Game
from arena.packages.capped import TooLarge
from arena.packages.discovery import find_bots
from arena.packages.submissions import Skipped, absolute
from arena.similarity.fingerprints import NO_RUN, RUN, Fingerprints, Hashes, Mask, fingerprints_of
from arena.similarity.house_copies import Copy, copies_of
from arena.similarity.sources import SourceFile, Submission, read_given, read_submissions

DEFAULT_MIN_SHARE = 0.4
LEAST_TOKENS = 20
"""A bot with no more code of its own than a line or two is not compared."""
SHORT_TOKENS = 200
"""A shorter bot counts as this long beside a long one, which may well hold its few idioms."""


@dataclass(frozen=True, eq=False)
class Compared:
    """A submission, ready to be compared."""

    submission: Submission
    prints: Fingerprints
    own: Mask
    """Which of its tokens are neither given nor common to the class."""

    @property
    def name(self) -> str:
        return self.submission.name


@dataclass(frozen=True)
class Pair:
    """Two bots that share code. Only `b` may be from an archive."""

    a: Compared
    b: Compared
    share: float
    """The larger part of either's own code that the other has too, from 0 to 1."""


@dataclass(frozen=True)
class Ranking:
    """The pairs of a class that share at least `min_share`, most alike first."""

    pairs: list[Pair]
    min_share: float
    compared: int
    skipped: list[Skipped]
    mostly_common: list[str]
    """The bots that have little but common code, as those of a large group with one source do."""
    house_copies: list[tuple[str, Copy]] = field(default_factory=list)
    """Each bot that has the code of one of the strongest house bots, by its name."""
    archived: int = 0
    """How many bots of earlier classes they were compared with, besides each other."""

    @property
    def summary(self) -> str:
        earlier = f" and {self.archived:,} of earlier classes" if self.archived else ""
        pairs = count(len(self.pairs), "pair shares", "pairs share")
        return (
            f"Among {count(self.compared, 'bot')}{earlier}, "
            f"{pairs if self.pairs else 'no pair shares'} at least {self.min_share:.0%} of "
            "one bot's own code."
        )


def compare_bots(
    arguments: Sequence[str],
    starters: Sequence[str],
    game: Game,
    min_share: float,
    on_read: Callable[[int], object] = lambda total: None,
    archives: Sequence[tuple[str, str]] = (),
) -> Ranking:
    """Rank the bots of some BOT arguments. `on_read` is called after each, with their number.

    `archives` are earlier classes, each a label and a BOT argument.
    """
    given = read_given(starters, game)
    found = find_bots(arguments, game)
    earlier, unread = _read_archives(archives, game)
    places = [absolute(Path(argument)) for _, argument in archives]  # may be in the class's folder
    found.bots = [b for b in found.bots if not any(map(Path(b.origin).is_relative_to, places))]
    own, own_unread = read_submissions(found.bots)
    submissions, unread = [*own, *earlier], [*own_unread, *unread]
    if not own or len(submissions) < 2:
        raise ArenaError(
            "There are not two bots to compare, house bots aside. "
            "Give a class's folder or zip, or several bots."
        )
    ranking = rank(submissions, given, min_share, lambda: on_read(len(submissions)))
    copies = [
        (bot.name, copy)
        for bot in found.bots
        for copy in ([] if bot.is_house else copies_of(bot, game))
        if copy.bot in game.strongest_bots and copy.bot not in starters
    ]
    skipped = [*found.skipped, *unread, *ranking.skipped]
    return replace(ranking, skipped=skipped, house_copies=copies)


def _read_archives(
    archives: Sequence[tuple[str, str]], game: Game
) -> tuple[list[Submission], list[Skipped]]:
    submissions, skipped = [], []
    for label, argument in archives:
        found = find_bots([argument], game)
        read, unread = read_submissions(found.bots)
        if not read:
            raise ArenaError(f"The archive {label} has no bot to compare with, house bots aside.")
        submissions += [replace(each, name=f"{label}: {each.name}", archive=label) for each in read]
        skipped += [replace(s, team=f"{label}: {s.name}") for s in (*found.skipped, *unread)]
    return submissions, skipped


def rank(
    submissions: Sequence[Submission],
    given: Sequence[SourceFile],
    min_share: float = DEFAULT_MIN_SHARE,
    on_read: Callable[[], object] = lambda: None,
) -> Ranking:
    """Compare each submission with each other one, leaving out given and common code.

    Those of archives come last. They are not compared with each other, and make no code common.
    """
    read, bots, skipped, mostly_common = [], [], [], []
    for submission in submissions:
        try:
            read.append((submission, fingerprints_of(submission.files)))
        except TooLarge as error:
            skipped.append(Skipped(submission.origin, str(error), submission.name))
        on_read()
    given_runs = fingerprints_of(given).distinct()
    common_runs = _common([each for submission, each in read if submission.archive is None])
    for submission, each in read:
        not_given = ~each.covered_by(given_runs)
        bot = Compared(submission, each, not_given & ~each.covered_by(common_runs))
        if bot.own.sum() >= LEAST_TOKENS:
            bots.append(bot)
        else:
            skipped.append(Skipped(submission.origin, _why_not_compared(bot), bot.name))
        is_mostly_common = not_given.sum() >= LEAST_TOKENS and bot.own.sum() < not_given.sum() / 5
        if is_mostly_common and submission.archive is None:
            mostly_common.append(bot.name)
    current = sum(bot.submission.archive is None for bot in bots)
    pairs = _pairs(bots, current, min_share)
    return Ranking(pairs, min_share, current, skipped, mostly_common, archived=len(bots) - current)


def _pairs(bots: Sequence[Compared], current: int, min_share: float) -> list[Pair]:
    """Return the pairs that have one of the first `current` bots."""
    listed: dict[tuple[int, int], float] = {}
    for one, shares in enumerate(_shares(bots)):
        if one >= current:
            shares[current:] = 0
        for other in np.flatnonzero((shares >= min_share) & (shares > 0)).tolist():
            key = min(one, other), max(one, other)
            listed[key] = max(listed.get(key, 0), float(shares[other]))
    pairs = [Pair(bots[a], bots[b], share) for (a, b), share in sorted(listed.items())]
    return sorted(pairs, key=lambda pair: -pair.share)


def _common(prints: Sequence[Fingerprints]) -> Hashes:
    """The runs that more than ten bots have, and more than a tenth of the class."""
    hashes, bots = np.unique(_joined([each.distinct() for each in prints]), return_counts=True)
    return hashes[bots > max(10, len(prints) / 10)]


def _why_not_compared(bot: Compared) -> str:
    if not bot.submission.files:
        return "it has no code in a language that is compared"
    if len(bot.own) < LEAST_TOKENS:
        return "it is too short to compare"
    return "nearly all its code was given, or is common to the class"


def _shares(bots: Sequence[Compared]) -> Iterator[NDArray[np.float64]]:
    """For each bot, the part of its own code that each other bot has.

    An index leads from a run to the bots that have it, so pairs with nothing alike cost nothing.
    """
    distinct = [bot.prints.distinct() for bot in bots]
    hashes = _joined(distinct)
    order = hashes.argsort()
    numbers = np.arange(len(bots), dtype=np.min_scalar_type(len(bots)))  # small ones sort fastest
    hashes, owners = hashes[order], numbers.repeat([len(each) for each in distinct])[order]
    sizes = np.array([bot.own.sum() for bot in bots])
    for number, bot in enumerate(bots):
        shared = _shared_tokens(bot, hashes, owners, len(bots))
        shared[number] = 0
        yield shared / np.maximum(sizes[number], np.minimum(sizes, SHORT_TOKENS))


def _shared_tokens(
    bot: Compared, hashes: Hashes, owners: NDArray[np.integer], bots: int
) -> NDArray[np.float64]:
    """How many of the bot's own tokens lie in a run that each of the owners has."""
    own_before = np.concatenate([[0], bot.own.cumsum()])
    starts = np.flatnonzero(bot.prints.hashes != NO_RUN)
    starts = starts[own_before[starts + RUN] > own_before[starts]]
    first = hashes.searchsorted(bot.prints.hashes[starts])
    matches = hashes.searchsorted(bot.prints.hashes[starts], "right") - first
    # One entry for each run and each bot that has it, sorted by that bot and then by place.
    others = owners[np.arange(matches.sum()) + (first - matches.cumsum() + matches).repeat(matches)]
    order = others.argsort(kind="stable")
    others, starts = others[order], starts.repeat(matches)[order]
    # Runs overlap, so each counts only up to where the next of the same bot starts.
    ends = starts + RUN
    ends[:-1] = np.where(others[1:] == others[:-1], np.minimum(ends[:-1], starts[1:]), ends[:-1])
    return np.bincount(others, own_before[ends] - own_before[starts], bots).astype(float)


def _joined(parts: list[Hashes]) -> Hashes:
    return np.concatenate([np.empty(0, np.uint64), *parts])
