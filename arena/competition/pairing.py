"""Who should play whom on the ladder. Pure."""

import math
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from arena.ratings import expected_score

Who = TypeVar("Who")

_NEIGHBOURS = 6
"""On each side in the order of rating: how far a seeker looks among the others."""
_CLOSE_ELO = 300
_REPEAT_WORTH = 0.3
_ELO_PER_DEVIATION = math.pi / math.sqrt(3) * 400 / math.log(10)


@dataclass(eq=False)
class Candidate(Generic[Who]):
    """A bot that may be paired, with all that decides against whom."""

    who: Who
    name: str
    rating: float
    deviation: float
    last_opponent: str | None = None
    is_impatient: bool = False
    """Whether it has waited long enough to take any opponent."""
    wants_anchor: bool = False
    """Whether it is due a house bot, which keeps its rating tied to the scale."""
    is_seeking: bool = True
    """One that is not is still there for those that are."""


def pair_up(
    candidates: Sequence[Candidate[Who]],
    anchors: Sequence[Candidate[Who]],
    can_play: Callable[[Who, Who], bool],
) -> Iterator[tuple[Who, Who]]:
    """The least certain seekers choose first. `can_play` is asked anew after each pair."""
    free = sorted(candidates, key=lambda each: each.rating)
    taken: set[Candidate[Who]] = set()
    seekers = [each for each in candidates if each.is_seeking]
    for seeker in sorted(seekers, key=lambda each: (not each.is_impatient, -each.deviation)):
        if seeker in taken:
            continue
        at = bisect(free, seeker.rating, key=lambda each: each.rating)
        near = free[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
        for choices in _choices(
            seeker, [each for each in near if each.name != seeker.name], anchors
        ):
            if possible := [each for each in choices if can_play(seeker.who, each.who)]:
                opponent = max(possible, key=lambda each: worth(seeker, each))
                taken.update((seeker, opponent))
                free = [each for each in free if each not in taken]
                yield seeker.who, opponent.who
                break


def _choices(
    seeker: Candidate[Who], near: list[Candidate[Who]], anchors: Sequence[Candidate[Who]]
) -> Iterator[list[Candidate[Who]]]:
    """Groups of opponents, in order of preference."""
    if seeker.wants_anchor and anchors:
        yield [max(anchors, key=lambda each: worth(seeker, each))]
    yield [each for each in near if each.is_seeking and _is_good_match(seeker, each)]
    if seeker.is_impatient:
        yield [*near, *anchors]


def _is_good_match(one: Candidate[Who], other: Candidate[Who]) -> bool:
    doubt = math.hypot(one.deviation, other.deviation)
    return abs(one.rating - other.rating) < _CLOSE_ELO + doubt and one.last_opponent != other.name


def worth(one: Candidate[Who], other: Candidate[Who]) -> float:
    """How much a game would tell: most when either may win and the ratings are uncertain."""
    doubt = math.hypot(one.deviation, other.deviation)
    chance = expected_score((one.rating - other.rating) / math.hypot(1, doubt / _ELO_PER_DEVIATION))
    repeat = _REPEAT_WORTH if one.last_opponent == other.name else 1
    return chance * (1 - chance) * doubt * repeat
