import itertools

import pytest

from arena.analysis.appraisal import (
    ChanceEstimator,
    appraise,
    chains_in_words,
    control_in_words,
    mover_has_control,
)
from arena.solver.engine import Engine
from arena.solver.position import Position
from tests.support.bot_positions import line_values, lines_left, position, random_game
from tests.support.solving import position_of

NAMES = ("ann", "bob")
FOREVER = 3600


def after(dots, moves):
    state = position(dots)
    for move in moves:
        state.play(move)
    return state


def corridors(columns, rows):
    """A board whose horizontal lines are all drawn: each row is a chain."""
    moves = [[[x, y], [x + 1, y]] for x in range(columns) for y in range(rows + 1)]
    return after((columns + 1, rows + 1), moves)


@pytest.mark.parametrize("seed", range(4))
def test_every_position_of_a_game_is_valued_as_minimax_values_it(seed):
    state = position((3, 3))
    for _, move in random_game((3, 3), seed):
        values, found = line_values(state), appraise(state, NAMES, FOREVER)
        best = max(value for _, value in values)
        assert found.margin == state.scores[0] - state.scores[1] + (-best if state.mover else best)
        assert [found.best, best] in map(list, values)
        assert found.chance == {1: 1, 0: 0.5, -1: 0}[(found.margin > 0) - (found.margin < 0)]
        state.play(move)
    assert appraise(state, NAMES, FOREVER).value.startswith("The game is over: a ")


def test_chains_are_counted_and_control_is_named():
    found = appraise(corridors(5, 3), NAMES, FOREVER)
    assert (found.long_chains, found.loops, found.control) == ([5, 5, 5], [], 1)
    assert found.value == "Perfect play gives a win by 7 for bob."
    assert found.explanation == (
        "The board has 3 long chains (5, 5 and 5 boxes) and no loop, with 0 safe lines left. "
        "bob has control: it can make ann open the first long chain or loop."
    )


def test_whoever_is_offered_a_long_chain_has_control():
    state = corridors(5, 3)
    state.play([[0, 0], [0, 1]])
    found = appraise(state, NAMES, FOREVER)
    assert (found.long_chains, found.control) == ([5, 5], 1)
    assert found.explanation.startswith("After the 5 boxes on offer, the board has 2 long chains")
    assert found.explanation.endswith("hand the last 2 back so that ann must move next.")


def test_a_loop_is_no_chain():
    rim = [line for line in lines_left(position((3, 3))) if [1, 1] not in line]
    assert "no long chain and 1 loop (4 boxes)" in chains_in_words(position_of(after((3, 3), rim)))


def test_an_unsolved_position_gets_an_estimate_and_the_long_chain_rule():
    found = appraise(position((8, 8)), NAMES, 0.01)
    assert (found.margin, found.control) == (None, None)
    assert 0.01 <= found.chance <= 0.99
    assert found.value.startswith("Unsolved. The estimate gives ")
    assert "ann gets it if the board ends with an even number of long chains" in found.explanation


@pytest.mark.parametrize(("long", "short"), list(itertools.product((1, 2, 3), (0, 1, 2))))
def test_the_long_chain_rule_agrees_with_the_search(long, short):
    empty = Position.empty(4, 6)
    # Each row of the top three is a chain of three; a bottom corner is a chain of one.
    rows = [((x, y), (x, y + 1)) for y in range(long) for x in range(4)]
    corners = [((0, 4), (0, 5)), ((0, 5), (1, 5)), ((3, 4), (3, 5)), ((2, 5), (3, 5))][: 2 * short]
    board = Position(empty.layout, frozenset(map(empty.layout.line_number.get, rows + corners)))
    wanted = "even" if "an even number" in control_in_words(board, None, NAMES) else "odd"
    assert mover_has_control(board, float("inf")) == (wanted == ("odd" if long % 2 else "even"))


def test_an_estimate_knows_to_double_deal():
    state = corridors(5, 2)
    for x in range(4):
        state.play([[x, 0], [x, 1]])
    board = position_of(state)
    chance, line = ChanceEstimator(Engine(1)).estimate(board, 0, 0.01)
    assert board.layout.as_move(line) == [[5, 0], [5, 1]]
    assert chance > 0.9
