"""The first bot plays each of the others."""

from collections.abc import Sequence

from arena.tournament.stages import Outcome, Pairing, Rules, Stage, draw_lots

DEFAULT_GAMES = 20


def planned_rounds(rules: Rules, bots: int) -> int:
    return bots - 1


def planned_pairings(rules: Rules, bots: int) -> int:
    return bots - 1


def next_stage(
    rules: Rules, names: Sequence[str], stages: Sequence[Stage], outcomes: Sequence[Outcome]
) -> Stage | None:
    if stages:
        return None
    pairings = []
    for number, opponent in enumerate(draw_lots(rules, names[1:], "gauntlet"), start=1):
        first, second = (names[0], opponent) if number % 2 else (opponent, names[0])
        pairings.append(Pairing(first, second, rules.games, number))
    return Stage(tuple(pairings))
