"""The levels of `master`, which count nodes and never look at the time."""

import random
import zlib
from itertools import pairwise

import pytest

from arena.games import find_game
from arena.solver.engine import Engine
from arena.solver.levels import LEVELS, LevelPlayer, level_player
from arena.solver.position import Position
from tests.support.bot_positions import position
from tests.support.solving import answer_key, position_of


def game(players, seed, dots=(6, 6)):
    """Yields each position of a game, with the line that was drawn in it."""
    random.seed(seed)
    here, lead, (mover, other) = Position.empty(*dots), 0, players
    while here.open_lines:
        yield here, (line := mover.choose(here, lead))
        lead += here.completes(line)
        if not here.completes(line):
            mover, other, lead = other, mover, -lead
        here = here.after(line)


def lines_of(players, seed):
    return [line for _, line in game(players, seed)]


def test_each_level_sees_more_than_the_one_below_and_is_rated_higher():
    master = find_game("dots").house_bots["master"]
    ratings = master.level_ratings
    assert list(LEVELS) == [*range(1, len(ratings) + 1)]
    assert all(lower < higher for lower, higher in pairwise([*ratings, master.rating]))
    for lower, higher in pairwise(LEVELS.values()):
        assert lower != higher
        assert lower.safe_lines <= higher.safe_lines
        assert lower.nodes <= higher.nodes


def test_a_seed_repeats_a_game_whatever_was_played_before_and_whatever_the_time(monkeypatch):
    fresh = lines_of([LevelPlayer(LEVELS[5]), LevelPlayer(LEVELS[5])], seed=1)
    monkeypatch.setattr("time.perf_counter", lambda: 1e12)
    shared = [LevelPlayer(LEVELS[5])] * 2
    assert lines_of(shared, seed=2) != fresh
    assert lines_of(shared, seed=1) == fresh


def test_a_seed_gives_the_same_game_on_every_machine():
    # A change to the search or the network changes this, and calls for new ratings too.
    lines = lines_of([level_player(7), level_player(4)], seed=1)
    assert zlib.crc32(bytes(lines)) == 0x6F5F6907


def test_a_copy_of_master_says_which_levels_there_are():
    with pytest.raises(ValueError, match="from 1 to 8, not 9"):
        level_player(9)


@pytest.mark.parametrize("seed", range(3))
def test_a_low_level_gives_no_box_away_before_it_begins_to_look_ahead(seed):
    early = [
        (here, line)
        for here, line in game([level_player(2)] * 2, seed)
        if len(here.safe_lines) > LEVELS[2].safe_lines
    ]
    assert len(early) > 15
    assert all(here.is_safe(line) for here, line in early)


def test_a_low_level_makes_no_pointless_sacrifice_in_a_decided_game():
    engine, sacrifices = Engine(4), 0
    for seed in range(8):
        for here, line in game([level_player(1)] * 2, seed):
            if here.safe_lines and not here.offer.boxes and not here.is_safe(line):
                sacrifices += 1
                best_safe = max(engine.line_value(here, safe) for safe in here.safe_lines)
                assert engine.line_value(here, line) >= best_safe
    assert sacrifices > 5


def test_the_top_level_plays_a_best_line_in_the_solved_positions():
    for case in answer_key("solved-positions")[::10]:
        state = position(case["dots"], case["moves"])
        lead = state.scores[state.mover] - state.scores[1 - state.mover]
        line = level_player(8).choose(position_of(state), lead)
        assert [state.board.as_move(line), case["value"]] in case["values"]


@pytest.mark.parametrize("dots", [(2, 2), (2, 10), (11, 11)])
def test_a_level_plays_any_board_to_its_end(dots):
    assert all(line in here.open_lines for here, line in game([level_player(1)] * 2, 1, dots))
