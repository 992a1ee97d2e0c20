"""The exact search against a plain minimax and against the answer keys."""

import json
import math
import random
import threading

import pytest

from arena.games.dots.board import board_of
from arena.solver.engine import Engine, OutOfReach
from arena.solver.kernel.links import EMPTY_KEY, FIELD, KEY_BITS, LOOP, key_part, make_link
from arena.solver.position import Position
from bots import safe_move
from tests.support.bot_positions import line_values, play, position, random_game
from tests.support.solving import DATA, answer_key, position_of


@pytest.fixture(scope="module")
def engine():
    return Engine()


def minimax_of_every_position(board):
    """The value of each set of open lines, as a list indexed by the set's bits."""
    boxes = [sum(1 << line for line in sides) for sides in board.sides_of]
    lines = [(1 << line, [boxes[box] for box, _ in near]) for line, near in enumerate(board.beside)]
    values = [0]
    for undrawn in range(1, 1 << len(lines)):
        worths = []
        for bit, beside in lines:
            if undrawn & bit:
                taken, rest = sum(box & undrawn == bit for box in beside), values[undrawn ^ bit]
                worths.append(taken + rest if taken else -rest)
        values.append(max(worths))
    return values


@pytest.mark.parametrize("dots", [(2, 2), (3, 2), (2, 4), (5, 2), (3, 3), (4, 3)])
def test_agrees_with_minimax_on_every_position(engine, dots):
    empty = Position.empty(*dots)
    for undrawn, value in enumerate(minimax_of_every_position(board_of(*dots))):
        lines = frozenset(line for line in empty.open_lines if undrawn >> line & 1)
        assert engine.value(Position(empty.layout, lines), value) == value


@pytest.mark.parametrize("dots", [(4, 4), (5, 5), (8, 3)])
@pytest.mark.parametrize("seed", range(10))
def test_agrees_with_minimax_on_each_line_of_an_endgame(engine, dots, seed):
    state = play(dots, [safe_move.calculate_move] * 2, seed, until_lines_left=13)
    here = position_of(state)
    found = [engine.line_value(here, line) for line in sorted(here.open_lines)]
    assert found == [value for _, value in line_values(state)]


def test_a_best_line_is_always_among_the_candidates(engine):
    for seed in range(40):
        for state, _ in random_game((5, 4), seed):
            here = position_of(state)
            if len(here.open_lines) <= 22:
                best = max(engine.line_value(here, line) for line in here.open_lines)
                assert engine.line_value(here, engine.best_line(here, best)) == best


def test_solved_positions(engine):
    for case in answer_key("solved-positions"):
        here = position_of(position(case["dots"], case["moves"]))
        assert engine.value(here) == case["value"]
        assert case["values"] == [
            [here.layout.as_move(line), engine.line_value(here, line)]
            for line in sorted(here.open_lines)
        ]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("megabytes", [1, 64])
def test_deep_positions_whether_or_not_the_table_overflows(megabytes, threads):
    engine = Engine(megabytes, threads)
    for case in answer_key("deep-positions"):
        assert engine.value(position_of(position(case["dots"], case["moves"]))) == case["value"]


def test_empty_boards(engine):
    published = json.loads((DATA / "published-figures.json").read_text())
    for size, value in published["empty_board_margin"]["values"].items():
        columns, rows = map(int, size.split("x"))
        if columns * rows <= 12:
            assert engine.value(Position.empty(columns + 1, rows + 1)) == value, size


def test_a_mirror_image_of_a_large_position_is_not_solved_again():
    case, engine = answer_key("deep-positions")[-1], Engine()
    mirrored = [[dot[::-1] for dot in move] for move in case["moves"]]
    assert engine.value(position_of(position((6, 6), case["moves"]))) == case["value"]
    nodes = engine.nodes
    assert engine.value(position_of(position((6, 6), mirrored))) == case["value"]
    assert engine.nodes - nodes < 10 < nodes


def test_a_margin_of_hundreds_of_boxes(engine):
    """Thirty rows, each one chain of 30: the opener gets two boxes of all but the last."""
    empty = Position.empty(31, 31)
    across = [line for line, (start, end) in enumerate(empty.layout.lines) if start[1] == end[1]]
    assert engine.value(empty.after(*across)) == 2 * 2 * 29 - 900


def test_a_search_that_was_cut_off_spoils_no_later_one(engine):
    case = random.Random(1).choice(answer_key("deep-positions"))
    engine.stop_at = -math.inf
    with pytest.raises(OutOfReach):
        engine.value(Position.empty(6, 6))
    engine.stop_at = math.inf
    assert engine.value(position_of(position(case["dots"], case["moves"]))) == case["value"]


def test_threads_share_a_hard_question_and_end_with_its_time():
    engine, before = Engine(threads=2), threading.active_count()

    def stop_once_helped():
        if engine.nodes > engine.prover.search["nodes"]:
            raise OutOfReach

    engine.mind_the_time = stop_once_helped
    with pytest.raises(OutOfReach):
        engine.value(Position.empty(6, 6))
    assert threading.active_count() == before


def test_a_huge_position_is_out_of_reach_at_once(engine):
    with pytest.raises(OutOfReach):
        engine.value(Position.empty(31, 31))


def sets_of(links, boxes, key=EMPTY_KEY):
    """The key of each set of these links, with repeats, that has at most so many boxes."""
    yield key
    for at, link in enumerate(links):
        if (left := boxes - (link & FIELD)) >= 0:
            yield from sets_of(links[at:], left, key + key_part(link) & KEY_BITS)


def test_no_two_sets_of_long_chains_and_loops_share_a_key():
    links = [*range(3, 37), *(make_link(LOOP, LOOP, length) for length in range(4, 37, 2))]
    keys = list(sets_of(links, 36))
    assert len(set(keys)) == len(keys)
