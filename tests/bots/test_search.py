import math
import random

import pytest

from bots import safe_move
from bots.chains import OUTSIDE, find_exits
from bots.network import LOOP, find_links, open_link
from bots.offers import take_all
from bots.search import UNBOUNDED, ExactSearch, OutOfBudgetError, RoughSearch
from tests.support.bot_positions import gamestate_of, line_values, play

CHAINS = ((3, OUTSIDE, OUTSIDE), (4, LOOP, LOOP), (6, OUTSIDE, OUTSIDE))


def network_of(exits):
    return tuple(link for link, _ in find_links(exits))


def position_with(dots, lines_left, seed):
    return play(dots, [safe_move.calculate_move] * 2, seed, until_lines_left=lines_left)


@pytest.mark.parametrize("seed", range(8))
def test_exact_values_and_bounds_agree_with_brute_force(seed):
    state = position_with((3, 4), 12, seed)
    network = network_of(find_exits(gamestate_of(state)["Squares"]))
    expected = max(value for _, value in line_values(state))
    search = ExactSearch(10**6, math.inf)
    for low in random.Random(seed).sample(range(-7, 7), 14):
        assert (search.value(network, low, low + 1) > low) == (expected > low)
    assert search.value(network, -UNBOUNDED, UNBOUNDED) == expected


@pytest.mark.parametrize("seed", range(30))
def test_opening_a_link_leaves_what_the_board_would(seed):
    squares = gamestate_of(position_with((6, 6), 34, seed))["Squares"]
    links = find_links(find_exits(squares))
    for link, (box, side) in links:
        exits = find_exits(squares)
        if (behind := exits[box].pop(side)) != OUTSIDE:
            del exits[behind][3 - side]
        take_all(exits)
        network = tuple(link for link, _ in links)
        assert open_link(network, link) == (25 - len(exits), network_of(exits))


def test_a_rough_search_knows_what_control_is_worth():
    # The one in control hands back 2 of the first chain and 4 of the loop, and wins 7 to 6.
    assert RoughSearch(100, math.inf).value(CHAINS, -UNBOUNDED, UNBOUNDED) == -1


@pytest.mark.parametrize("kind", [ExactSearch, RoughSearch])
@pytest.mark.parametrize(("nodes", "stop_at"), [(1, math.inf), (100, 0.0)])
def test_a_search_stops_when_its_nodes_or_its_time_run_out(kind, nodes, stop_at):
    with pytest.raises(OutOfBudgetError):
        kind(nodes, stop_at).value(CHAINS, -UNBOUNDED, UNBOUNDED)
    assert kind(nodes, stop_at).best_link(CHAINS, CHAINS) is None
