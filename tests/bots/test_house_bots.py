"""What all four strategies promise, and what the three simple ones add to each other."""

import copy
import random
import runpy
import shutil

import pytest

from bots import (
    boxes_given,
    chain_analysis,
    doesCompleteSquare,
    greedy,
    is_safe,
    random_move,
    safe_move,
)
from tests.support.bot_positions import all_but, gamestate_of, lines_left, play, position

LADDER = [random_move, greedy, safe_move, chain_analysis]
every_bot = pytest.mark.parametrize("bot", LADDER)


@every_bot
@pytest.mark.parametrize("dots", [(2, 2), (2, 10), (10, 2), (3, 3), (4, 7), (9, 9)])
def test_plays_whole_games_legally(bot, dots):
    for seed, opponent in enumerate([bot, random_move]):
        state = play(dots, [bot.calculate_move, opponent.calculate_move], seed)
        assert sum(state.scores) == (dots[0] - 1) * (dots[1] - 1)


@every_bot
def test_leaves_the_gamestate_alone(bot):
    def checked(gamestate):
        before = copy.deepcopy(gamestate)
        move = bot.calculate_move(gamestate)
        assert gamestate == before
        return move

    play((4, 4), [checked, checked], seed=1)


@every_bot
def test_a_copy_of_the_file_repeats_a_seeded_game(bot, tmp_path):
    original = play((6, 6), [bot.calculate_move] * 2, seed=1).drawn
    assert play((6, 6), [bot.calculate_move] * 2, seed=2).drawn != original
    copied = runpy.run_path(str(shutil.copy(bot.__file__, tmp_path / "mybot.py")))
    assert play((6, 6), [copied["calculate_move"]] * 2, seed=1).drawn == original


@pytest.mark.parametrize("rung", [1, 2, 3])
def test_each_bot_beats_the_one_below(rung):
    better, worse = LADDER[rung].calculate_move, LADDER[rung - 1].calculate_move
    wins = 0
    for seed in range(20):
        wins += play((6, 6), [better, worse], seed).scores[0] > 12
        wins += play((6, 6), [worse, better], seed).scores[1] > 12
    assert wins >= 36


def test_random_can_draw_every_line():
    random.seed(1)
    state = position((3, 2))
    drawn = [random_move.calculate_move(gamestate_of(state)) for _ in range(100)]
    assert all(move in drawn for move in lines_left(state))


@pytest.mark.parametrize("bot", [greedy, safe_move])
def test_two_boxes_come_before_one(bot):
    one, two = [[0, 0], [1, 0]], [[2, 0], [2, 1]]
    assert bot.calculate_move(gamestate_of(all_but((4, 2), [one, two]))) == two


@pytest.mark.parametrize("seed", range(10))
def test_safe_move_takes_or_else_gives_the_fewest_boxes(seed):
    random.seed(seed)
    state = position((6, 6))
    while state.mover is not None:
        gamestate = gamestate_of(state)
        squares, moves = gamestate["Squares"], lines_left(state)
        move = safe_move.calculate_move(gamestate)
        if any(doesCompleteSquare(other, squares) for other in moves):
            assert doesCompleteSquare(move, squares)
        elif any(is_safe(other, squares) for other in moves):
            assert is_safe(move, squares)
        else:
            assert boxes_given(move, squares) == min(boxes_given(other, squares) for other in moves)
        state.play(move)
