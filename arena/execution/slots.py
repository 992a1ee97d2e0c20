"""The one limit on how much runs at once. A job holds a slot in each of some pools."""

import math
from collections import Counter
from collections.abc import Sequence

from arena.games import house_bot_in
from arena.packages.source import BotSource

GAMES, RUNS, CHECKS, BUILDS = "games", "runs", "checks", "builds"
"""A job waits only for others of its pool, so an author need not queue behind a competition."""
GAMES_PER_HOUSE_BOT = 16
"""Against connected bots, which leave it waiting most of the time."""
_CUT_SECONDS = 60

Slots = dict[str, int]
"""The pools in which a job takes a slot, and the size of each."""


def slots_for(
    bots: Sequence[BotSource], pool: str, concurrency: int, house_games: int | None = None
) -> Slots:
    """Return what a job of these bots holds. `house_games` caps all games against connections."""
    # An agent is one process, so a second game would run its clock during the first.
    slots = {bot.target: 1 for bot in bots if bot.is_agent}
    if not any(bot.is_connected for bot in bots) or not all(
        bot.is_connected or bot.is_house for bot in bots
    ):
        return slots | {pool: concurrency}
    # People are slow, so they have pools of their own.
    opponents = "people" if any(bot.is_person for bot in bots) else "bots"
    for bot in bots:
        if bot.is_house and (house_bot := house_bot_in(bot.target)):
            size = concurrency if house_bot.is_heavy else GAMES_PER_HOUSE_BOT
            slots[f"{bot.target} for {opponents}"] = size
            if house_games:
                slots["house bots"] = house_games
    return slots


class Pools:
    """Counts the slots that are taken, and makes a pool smaller while its bots are starved."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()
        self._cuts: dict[str, tuple[float, float]] = {}
        """The size to which each pool is cut, and until when."""

    def have_room(self, slots: Slots, now: float) -> bool:
        return all(self._taken[pool] < self.size(pool, size, now) for pool, size in slots.items())

    def size(self, pool: str, full_size: int, now: float) -> int:
        size, until = self._cuts.get(pool, (0, -math.inf))
        return min(full_size, int(size)) if now < until else full_size

    def take(self, slots: Slots) -> None:
        self._taken.update(slots.keys())

    def give_back(self, slots: Slots) -> None:
        self._taken.subtract(slots.keys())

    def halve(self, slots: Slots, now: float) -> None:
        for pool, size in slots.items():
            self._cuts[pool] = max(1, self.size(pool, size, now) // 2), now + _CUT_SECONDS

    def grow(self, slots: Slots) -> None:
        """Give a pool that was cut one slot back for every four fair games in each of its slots."""
        for pool in slots.keys() & self._cuts.keys():
            size, until = self._cuts[pool]
            self._cuts[pool] = size + 1 / (4 * int(size)), until
