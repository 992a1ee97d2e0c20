"""Choices that must not depend on the order of entry."""

from collections import Counter
from collections.abc import Iterable, Sequence

from arena.common.seeds import derive_seed
from arena.tournament.stages import Pairing, Rules, Stage


def draw_lots(rules: Rules, names: Iterable[str], *occasion: int | str) -> list[str]:
    """The names in an order that only the seed and the occasion decide."""
    return sorted(names, key=lambda name: (derive_seed(rules.seed, *occasion, name), name))


def seat_fairly(
    rules: Rules, pairs: Iterable[tuple[str, str]], number: int, earlier: Sequence[Stage]
) -> tuple[Pairing, ...]:
    """One round's pairings, each started by the bot that has started fewer, or else by lot."""
    starts: Counter[str] = Counter()
    for stage in earlier:
        for pairing in stage.pairings:
            starts[pairing.first] += 1
            starts[pairing.second] -= 1
    seated = (
        sorted(draw_lots(rules, pair, "seat", number), key=starts.__getitem__) for pair in pairs
    )
    return tuple(Pairing(first, second, rules.games, number) for first, second in seated)
