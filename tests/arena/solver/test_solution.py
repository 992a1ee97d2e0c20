import pytest

import arena
from tests.support.bot_positions import all_but, gamestate_of, lines_left, position
from tests.support.solving import answer_key


@pytest.mark.parametrize("case", answer_key("solved-positions")[:8])
def test_gives_the_value_of_the_position_and_of_each_line(case):
    solution = arena.solve(gamestate_of(position(case["dots"], case["moves"])), seconds=None)
    assert solution.value == case["value"]
    assert [solution.best, case["value"]] in case["values"]
    lines = [[[list(start), list(end)], value] for (start, end), value in solution.lines.items()]
    assert lines == case["values"]


@pytest.mark.parametrize("dots", [(8, 8), (31, 31)])
def test_what_is_out_of_reach_is_none(dots):
    state = position(dots)
    solution = arena.solve(gamestate_of(state), seconds=0.01)
    assert (solution.value, solution.best) == (None, None)
    assert list(solution.lines.values()) == [None] * len(lines_left(state))


def test_a_finished_game():
    solution = arena.solve(gamestate_of(all_but((3, 3), []), seat=0))
    assert (solution.value, solution.best, solution.lines) == (0, None, {})


@pytest.mark.parametrize(
    "gamestate",
    [
        None,
        {},
        {"Dimensions": [3, 3]},
        {"Dimensions": [99, 99], "Grid": []},
        {"Dimensions": [2, 2], "Grid": [[[0, 0], [1, 1], -1]]},
    ],
)
def test_anything_else_is_refused(gamestate):
    with pytest.raises(arena.ArenaError):
        arena.solve(gamestate)
