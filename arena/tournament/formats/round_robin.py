"""Every bot plays every other."""

from collections.abc import Iterator, Sequence

from arena.tournament.stages import Outcome, Pairing, Rules, Stage, draw_lots

DEFAULT_GAMES = 20


def planned_rounds(rules: Rules, bots: int) -> int:
    return bots if bots % 2 else bots - 1


def planned_pairings(rules: Rules, bots: int) -> int:
    return bots * (bots - 1) // 2


def next_stage(
    rules: Rules, names: Sequence[str], stages: Sequence[Stage], outcomes: Sequence[Outcome]
) -> Stage | None:
    if stages:
        return None
    order = draw_lots(rules, names, "round-robin")
    rounds = planned_rounds(rules, len(order))
    pairings = []
    for turn in range(rounds):
        for low, high in _circle(rounds, turn):
            if high < len(order):
                # By parity, so that each bot starts half of its pairings.
                first, second = (low, high) if (low + high) % 2 else (high, low)
                pairings.append(Pairing(order[first], order[second], rules.games, turn + 1))
    return Stage(tuple(pairings))


def _circle(places: int, turn: int) -> Iterator[tuple[int, int]]:
    """One round's pairs: an odd ring folds at `turn`, which meets the one outside the ring."""
    yield turn, places
    for distance in range(1, places // 2 + 1):
        left, right = (turn - distance) % places, (turn + distance) % places
        yield min(left, right), max(left, right)
