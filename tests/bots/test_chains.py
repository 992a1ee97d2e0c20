from itertools import pairwise

import pytest

from bots import boxes_completed, find_chains, state_after
from tests.support.bot_positions import all_but, gamestate_of, position, random_game

RING = [[[1, 0], [1, 1]], [[1, 1], [2, 1]], [[1, 1], [1, 2]], [[0, 1], [1, 1]]]
CORRIDOR = [[[x, 0], [x, 1]] for x in range(4)]


def chains_of(state):
    return find_chains(gamestate_of(state)["Squares"])


def test_an_empty_board_has_no_chains():
    assert chains_of(position((4, 4))) == []


def test_a_chain_runs_from_end_to_end():
    (chain,) = chains_of(all_but((4, 2), CORRIDOR))
    assert (chain.boxes, chain.lines) == ([[0, 0], [1, 0], [2, 0]], CORRIDOR)
    assert (len(chain), chain.is_loop, chain.is_open) == (3, False, False)


def test_an_open_chain_starts_at_the_box_on_offer():
    (chain,) = chains_of(all_but((4, 2), CORRIDOR[:3]))
    assert (chain.boxes[0], chain.lines, chain.is_open) == ([2, 0], CORRIDOR[2::-1], True)


def test_a_loop_has_one_line_for_each_box():
    (loop,) = chains_of(all_but((3, 3), RING))
    assert (len(loop), loop.is_loop, loop.is_open) == (4, True, False)
    assert sorted(loop.lines) == sorted(RING)


def test_an_opened_loop_is_a_chain():
    (chain,) = chains_of(all_but((3, 3), RING[1:]))
    assert (len(chain), len(chain.lines), chain.is_loop, chain.is_open) == (4, 3, False, True)


@pytest.mark.parametrize("seed", range(5))
def test_chains_hold_each_box_with_two_or_three_sides_once(seed):
    for state, _ in random_game((6, 5), seed):
        squares = gamestate_of(state)["Squares"]
        chains = find_chains(squares)
        expected = [sides[0][0] for sides, _ in squares if sum(s[2] for s in sides) in (2, 3)]
        assert sorted(box for chain in chains for box in chain.boxes) == expected
        assert list(map(len, chains)) == sorted(map(len, chains))
        for chain in chains:
            assert all(abs(x - x2) + abs(y - y2) == 1 for (x, y), (x2, y2) in pairwise(chain.boxes))


@pytest.mark.parametrize("seed", range(3))
def test_each_line_of_an_open_chain_completes_a_box_in_turn(seed):
    for state, _ in random_game((5, 5), seed):
        for chain in (chain for chain in chains_of(state) if chain.is_open):
            gamestate = gamestate_of(state)
            for line in chain.lines:
                assert boxes_completed(line, gamestate["Squares"])
                gamestate = state_after(line, gamestate)
