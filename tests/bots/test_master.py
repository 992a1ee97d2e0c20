import copy
import os
import subprocess
import sys
import time

import pytest

from bots import chain_analysis, master, random_move, safe_move
from tests.support.bot_positions import gamestate_of, lines_left, play, position
from tests.support.command import arena_json
from tests.support.solving import answer_key, without_numba

HOUR = 3_600_000


def hurried(move_ms):
    def calculate_move(gamestate):
        deadline = time.time() * 1000 + move_ms
        return master.calculate_move({**gamestate, "ResponseDeadline": deadline})

    return calculate_move


def test_plays_a_best_line_in_every_solved_position_without_using_its_hour():
    for case in answer_key("solved-positions"):
        gamestate = gamestate_of(position(case["dots"], case["moves"]), move_ms=HOUR)
        before = copy.deepcopy(gamestate)
        assert [master.calculate_move(gamestate), case["value"]] in case["values"]
        assert gamestate == before


@pytest.mark.parametrize("seed", range(3))
def test_gets_at_least_the_value_of_the_empty_board(seed):
    assert play((4, 4), [chain_analysis.calculate_move, hurried(HOUR)], seed).scores[1] >= 6


@pytest.mark.parametrize("dots", [(2, 2), (2, 10), (10, 2), (5, 8), (13, 13)])
@pytest.mark.parametrize("move_ms", [-1000, 8])
def test_plays_whole_games_legally_even_past_its_deadline(dots, move_ms):
    for opponent in (safe_move, random_move):
        state = play(dots, [hurried(move_ms), opponent.calculate_move], seed=1)
        assert sum(state.scores) == (dots[0] - 1) * (dots[1] - 1)


@pytest.mark.parametrize("lines", [1860, 1000, 900, 700, 300])
def test_plays_on_the_largest_board(lines, largest_game):
    state = position((31, 31), largest_game[: 1860 - lines])
    assert master.calculate_move(gamestate_of(state, move_ms=50)) in lines_left(state)


@pytest.fixture(scope="module")
def largest_game():
    state = play((31, 31), [hurried(0)] * 2, seed=1)
    return [state.board.as_move(line) for line in state.drawn]


@pytest.mark.parametrize("left_ms", [1, 10, 100, 1000, HOUR])
def test_keeps_time_to_spare(left_ms):
    seconds = master.seconds_to_think(gamestate_of(position((6, 6)), move_ms=left_ms))
    assert seconds * 1000 <= max(0.92 * left_ms - 19, 0.26 * left_ms)


def test_plays_a_match_in_its_own_process(tmp_path):
    options = ["--boxes", "2x2", "--games", 2, "--move-time", "60s", "--start-time", "200s"]
    first, _ = arena_json("match", "master", "random", *options, cwd=tmp_path)["standings"]
    assert first["name"] == "master"
    assert first["wins"] >= 1


def test_without_the_extra_it_imports_and_then_says_how_to_get_it(tmp_path):
    code = "from bots import master; print('imported'); master.calculate_move({})"
    done = subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, **without_numba(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stdout == "imported\n"
    assert "master needs the engine extra" in done.stderr
    assert ".[engine]" in done.stderr


def test_declines_the_end_of_a_chain_to_keep_control_of_a_large_board():
    rows = [[[x, y], [x + 1, y]] for x in range(30) for y in range(31)]
    taken = [[[x, 0], [x, 1]] for x in range(29)]
    gamestate = gamestate_of(position((31, 31), rows + taken), move_ms=HOUR)
    assert master.calculate_move(gamestate) == [[30, 0], [30, 1]]
