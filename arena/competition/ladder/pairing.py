"""Who should play whom on the ladder. Pure."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter

from arena.packages.source import BotSource
from arena.ratings.elo import expected_score

_NEIGHBOURS = 6
"""On each side in the order of rating: how far a seeker looks among the others."""
_CLOSE_ELO = 300
_REPEAT_WORTH = 0.3
_ELO_PER_DEVIATION = math.pi / math.sqrt(3) * 400 / math.log(10)
_RATING = attrgetter("rating")


@dataclass(eq=False)
class Candidate:
    """A bot that may be paired, with all that decides when and against whom."""

    bot: BotSource
    rating: float
    deviation: float
    last_opponent: str | None = None
    is_impatient: bool = False
    """Whether it has waited long enough to take any opponent."""
    wants_anchor: bool = False
    """Whether it is due a house bot, which keeps its rating tied to the scale."""
    rests_until: float = -math.inf
    """Until then it seeks no game, but is still there for those that do."""
    turn: tuple[float, ...] = ()
    """The seeker with the lowest chooses first."""
    boss: str | None = None
    """The one level that it may be paired with."""
    boss_at: float = math.inf
    """From then on it seeks that boss, even while it rests."""


def pair_up(
    seekers: Iterable[Candidate],
    everyone: Sequence[Candidate],
    anchors: Sequence[Candidate],
    is_free: Callable[[BotSource], bool],
    can_play: Callable[[BotSource, BotSource], bool],
    now: float,
) -> Iterator[tuple[BotSource, BotSource]]:
    """Yield pairs as the `seekers` choose in turn. The callbacks are asked anew for each."""
    by_rating, taken = list[Candidate](), set[Candidate]()

    def neighbours(seeker: Candidate, places: range) -> Iterator[Candidate]:
        others = (each for at in places if (each := by_rating[at]) not in taken)
        if anchors and not seeker.wants_anchor:
            # Otherwise a friend that always chose first could keep a bot from the house bots.
            others = (each for each in others if not each.wants_anchor)
        free = (each for each in others if each.bot.name != seeker.bot.name and is_free(each.bot))
        return islice(free, _NEIGHBOURS)

    for seeker in seekers:
        if seeker in taken or not is_free(seeker.bot):
            continue
        by_rating = by_rating or sorted(everyone, key=_RATING)  # most calls find no free seeker
        at = bisect(by_rating, seeker.rating, key=_RATING)
        below, above = range(at - 1, -1, -1), range(at, len(by_rating))
        near = [*neighbours(seeker, below), *neighbours(seeker, above)]
        for choices in _choices(seeker, near, anchors, now):
            if possible := [each for each in choices if can_play(seeker.bot, each.bot)]:
                opponent = max(possible, key=lambda each: worth(seeker, each))
                taken.update((seeker, opponent))
                yield seeker.bot, opponent.bot
                break


def _choices(
    seeker: Candidate, near: list[Candidate], anchors: Sequence[Candidate], now: float
) -> Iterator[list[Candidate]]:
    """Groups of opponents, in order of preference."""
    anchors = [each for each in anchors if not each.bot.level or each.bot.name == seeker.boss]
    if seeker.boss_at <= now:
        yield [each for each in anchors if each.bot.level]
    if seeker.rests_until > now:
        return
    if seeker.wants_anchor and anchors:
        yield [max(anchors, key=lambda each: worth(seeker, each))]
    yield [each for each in near if each.rests_until <= now and _is_good_match(seeker, each)]
    if seeker.is_impatient:
        yield [*near, *anchors]


def _is_good_match(one: Candidate, other: Candidate) -> bool:
    doubt = math.hypot(one.deviation, other.deviation)
    is_close = abs(one.rating - other.rating) < _CLOSE_ELO + doubt
    return is_close and one.last_opponent != other.bot.name


def worth(one: Candidate, other: Candidate) -> float:
    """How much a game would tell: most when either may win and the ratings are uncertain."""
    doubt = math.hypot(one.deviation, other.deviation)
    chance = expected_score((one.rating - other.rating) / math.hypot(1, doubt / _ELO_PER_DEVIATION))
    repeat = _REPEAT_WORTH if one.last_opponent == other.bot.name else 1
    return chance * (1 - chance) * doubt * repeat
