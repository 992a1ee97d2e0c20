"""Each round, bots meet others on about the same points."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from arena.common.score import Score
from arena.common.seeds import derive_seed
from arena.tournament.formats import round_robin
from arena.tournament.formats.matching import Pair, cheapest_pairs, plan_rounds
from arena.tournament.stages import Outcome, Rules, Stage, draw_lots, seat_fairly

DEFAULT_GAMES = 2
_LOOKAHEAD_ROUNDS = 6


def planned_rounds(rules: Rules, bots: int) -> int:
    if rules.rounds is not None:
        return rules.rounds
    # As many as a knockout needs to find a winner, and two more to sort the places behind.
    return min((bots - 1).bit_length() + 2, round_robin.planned_rounds(rules, bots))


def planned_pairings(rules: Rules, bots: int) -> int:
    return planned_rounds(rules, bots) * (bots // 2)


def bye_points(rules: Rules) -> float:
    """The points for a bye, which counts as winning every game of the round.

    In the only round it counts as a draw, since a bot that never plays must not win outright.
    """
    return rules.games / 2 if rules.rounds == 1 else float(rules.games)


def is_over(rules: Rules, names: Sequence[str], rounds_played: int) -> bool:
    return rounds_played >= planned_rounds(rules, len(names)) or len(names) - len(rules.banned) < 2


def next_stage(
    rules: Rules, names: Sequence[str], stages: Sequence[Stage], outcomes: Sequence[Outcome]
) -> Stage | None:
    number = len(stages) + 1
    if is_over(rules, names, len(stages)):
        return None
    # Bots go by their place in `order`. A bye is a pairing with the place after the last.
    order = [name for name in draw_lots(rules, names, "swiss") if name not in rules.banned]
    bots = len(order)
    points = _half_points(rules, order, stages, outcomes)
    met = _times_met(order, stages)
    costs = _costs(points, met)
    pairs = cheapest_pairs(bots + bots % 2, costs, derive_seed(rules.seed, "swiss", number))
    pairs = _avoid_dead_end(rules, bots, len(stages), met, pairs)
    games = sorted(
        ((a, b) for a, b in pairs if b < bots), key=lambda pair: -points[pair[0]] - points[pair[1]]
    )
    return Stage(
        seat_fairly(rules, [(order[a], order[b]) for a, b in games], number, stages),
        byes=tuple(order[a] for a, b in pairs if b == bots),
    )


def _half_points(
    rules: Rules, order: list[str], stages: Sequence[Stage], outcomes: Sequence[Outcome]
) -> list[int]:
    byes = Counter(name for stage in stages for name in stage.byes)
    scores = defaultdict[str, Score](Score)
    for outcome in outcomes:
        for seat, name in enumerate(outcome.names):
            outcome.add_to(scores[name], seat)
    return [round(2 * (scores[name].points + byes[name] * bye_points(rules))) for name in order]


def _times_met(order: list[str], stages: Sequence[Stage]) -> Counter[Pair]:
    place = {name: index for index, name in enumerate(order)}
    met: Counter[Pair] = Counter()
    for stage in stages:
        for pairing in stage.pairings:
            if pairing.first in place and pairing.second in place:
                a, b = sorted((place[pairing.first], place[pairing.second]))
                met[a, b] += 1
        met.update((place[name], len(order)) for name in stage.byes if name in place)
    return met


def _costs(points: list[int], met: Counter[Pair]) -> dict[Pair, int]:
    """Each pair's cost. Worst is a rematch, then a bye for a bot with more points, then a gap."""
    bots, lowest = len(points), min(points)
    spread = max(points) - lowest + 1
    # Each unit outweighs all the lesser costs of a round together.
    bye_unit = bots * spread**2
    rematch_unit = bye_unit * (spread + 1)
    costs = {
        (a, b): met.get((a, b), 0) ** 2 * rematch_unit + (points[a] - points[b]) ** 2
        for a, b in combinations(range(bots), 2)
    }
    if bots % 2:
        fewest = min(met[bot, bots] for bot in range(bots))
        for bot in range(bots):
            if met[bot, bots] == fewest:
                costs[bot, bots] = (points[bot] - lowest) * bye_unit
    return costs


def _avoid_dead_end(
    rules: Rules, bots: int, rounds_played: int, met: Counter[Pair], best: list[Pair]
) -> list[Pair]:
    """The best pairs, unless they would force a rematch in a later round and others would not."""
    players = bots + bots % 2
    fresh_rounds = min(planned_rounds(rules, bots), players - 1)
    left = fresh_rounds - rounds_played
    # While everyone has half the field still to meet, a round can always be paired (Dirac).
    if fresh_rounds <= players // 2 or not 1 < left <= _LOOKAHEAD_ROUNDS:
        return best
    unplayed = {pair for pair in combinations(range(players), 2) if not met[pair]}
    if plan_rounds(players, unplayed.difference(best), left - 1, rules.seed):
        return best
    plan = plan_rounds(players, unplayed, left, rules.seed)
    return plan[0] if plan else best
