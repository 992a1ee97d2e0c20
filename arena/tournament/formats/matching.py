"""Pairing everyone off at the least cost. The players are numbered from 0, and even in number."""

import random
from collections.abc import Collection, Mapping

from arena.common.seeds import Seed, derive_seed

Pair = tuple[int, int]  # the lower number first

_LOT_RANGE = 2**30
_PLAN_ATTEMPTS = 60


def cheapest_pairs(players: int, costs: Mapping[Pair, int], seed: int) -> list[Pair]:
    """As many of the allowed pairs as can play at once, at the least cost; ties go by lot."""
    # The lots also make the best matching unique, so that no library or version picks another.
    lots = random.Random(seed)
    ceiling = max(costs.values(), default=0) + 1
    unit = _LOT_RANGE * players
    edges = [
        (a, b, (ceiling - cost) * unit + int(lots.random() * _LOT_RANGE))
        for (a, b), cost in sorted(costs.items())
    ]
    return sorted((min(pair), max(pair)) for pair in _heaviest_matching(players, edges))


def _heaviest_matching(players: int, edges: list[tuple[int, int, int]]) -> set[Pair]:
    # Both libraries are slow to import, and only a Swiss needs one.
    try:
        import rustworkx
    except ModuleNotFoundError:  # as on Windows for Arm
        import networkx  # type: ignore[import-untyped]

        network = networkx.Graph()
        network.add_weighted_edges_from(edges)
        return set(networkx.max_weight_matching(network, maxcardinality=True))
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(players))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def plan_rounds(
    players: int, unplayed: Collection[Pair], rounds: int, seed: Seed
) -> list[list[Pair]] | None:
    """Some way to fill that many rounds from the unplayed pairs, if a short search finds one.

    Once the first round of a plan is played, the same search is sure to find a plan again.
    """
    for attempt in range(_PLAN_ATTEMPTS):
        left = dict.fromkeys(unplayed, 0)
        plan = []
        for _ in range(rounds):
            pairs = cheapest_pairs(players, left, derive_seed(seed, attempt, len(left)))
            if 2 * len(pairs) < players:
                break
            plan.append(pairs)
            for pair in pairs:
                del left[pair]
        else:
            return plan
    return None
