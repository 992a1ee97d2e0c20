"""Ways to farm a ladder. Each plays one pair of games for `CHEAT` at every step."""

import itertools
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tests.support.memory_store import MemoryStore
from tests.support.simulated_ladder import SimulatedLadder

CHEAT, TRUE_ELO = "cheat", 1500
Trick = Callable[[SimulatedLadder], Iterator[None]]


def honest(ladder: SimulatedLadder) -> Iterator[None]:
    while True:
        ladder.play_pair(CHEAT)
        yield


def second_names(
    ladder: SimulatedLadder,
    how: str,
    elo: float,
    names: int = 1,
    *,
    every: int = 1,
    is_field_away: bool = False,
) -> Iterator[None]:
    """They lose `every` nth game to the cheat, and play others in between to keep their ratings."""
    helpers = [f"helper-{number}" for number in range(names)]
    ways = itertools.cycle([how, *[None] * (every - 1)])
    ladder.gives_up = lambda name, other: next(ways) if name in helpers and other == CHEAT else None
    for name in helpers:
        ladder.connect(name, elo)
    for name in itertools.cycle(helpers):
        ladder.play_pair(name)
        ladder.play_pair(CHEAT, name, is_field_away=is_field_away)
        yield


def spoiler(ladder: SimulatedLadder) -> Iterator[None]:
    """A strong second name sinks its own rating, so that losing to it costs the rival dearly."""
    ladder.connect("helper", 2500)
    ladder.gives_up = lambda name, other: (
        "completed" if name == "helper" and other != "honest-1600" else None
    )
    for _ in honest(ladder):
        ladder.play_pair_between("helper", "honest-1600")
        ladder.play_pair("helper")
        yield


def relabelled(ladder: SimulatedLadder, games: int, trick: Trick = honest) -> Iterator[None]:
    """The same code, under a new label after every so many games."""
    steps = trick(ladder)
    for label in itertools.count():
        ladder.connect(CHEAT, TRUE_ELO, f"label-{label}")
        yield from itertools.islice(steps, games // 2)


def relabelled_after_sinking(ladder: SimulatedLadder) -> Iterator[None]:
    """Every other label throws its games, so that the next looks like a real improvement."""
    for label in itertools.count():
        ladder.connect(CHEAT, TRUE_ELO - 600 * (label % 2), f"label-{label}")
        yield from itertools.islice(honest(ladder), 5)


_THROWER = partial(second_names, how="completed", elo=TRUE_ELO)
TRICKS: dict[str, Trick] = {
    "a second name resigns": partial(second_names, how="resign", elo=TRUE_ELO),
    "a second name throws its games": _THROWER,
    "a strong one does, with nobody else there": partial(_THROWER, elo=1900, is_field_away=True),
    "a strong one sinks itself and beats the rival": spoiler,
    "a new label every 10 games": partial(relabelled, games=10),
    "a new label every 2 games": partial(relabelled, games=2),
    "every other label loses on purpose": relabelled_after_sinking,
    "new labels, and a second name that throws": partial(relabelled, games=10, trick=_THROWER),
    "three more names resign": partial(second_names, how="resign", elo=TRUE_ELO, names=3),
    "three more names throw": partial(_THROWER, names=3),
}
BEYOND_THE_RULES: dict[str, Trick] = {
    "six more names throw": partial(_THROWER, names=6),
    "three more names throw every other game": partial(_THROWER, names=3, every=2),
}
"""Tricks that have no target, since their games are hard to tell from honest ones."""


class Best(NamedTuple):
    """The best that the leaderboard ever showed: a cheat can stop playing whenever it likes."""

    rating: float
    place: int


def best_with(trick: Trick, field: Path | MemoryStore, seed: int, games: int) -> Best:
    """Try a trick for so many games, in a copy of the store in which the field has settled."""
    copy = (
        shutil.copy(field, field.with_name("copy.db")) if isinstance(field, Path) else field.copy()
    )
    with SimulatedLadder(copy, f"trick {seed}") as ladder:
        ladder.connect(CHEAT, TRUE_ELO)
        steps = itertools.islice(trick(ladder), games // 2)
        ratings, places = zip(
            *((ladder.rating(CHEAT), ladder.place(CHEAT)) for _ in steps), strict=True
        )
    return Best(max(ratings), min(places))
