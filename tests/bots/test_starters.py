"""The bots that `arena new` writes."""

import importlib
import random

import pytest

from arena.games import GAMES
from tests.support.words import gamestate_for


def scores_against_itself(game, options, seed):
    """Any invalid move raises."""
    calculate_move = importlib.import_module(game.starter).calculate_move
    random.seed(seed)
    for settings in game.settings_to_try(game.settings_from_options(options)):
        state = game.new_state(settings, seed)
        while state.mover is not None:
            played = state.play(calculate_move(gamestate_for(state, state.mover)))
        yield state.scores, played.move


def test_the_dots_starter_finishes_every_board_of_the_check():
    boxes = [sum(scores) for scores, _ in scores_against_itself(GAMES["dots"], {}, 1)]
    assert boxes == [25, 18, 18, 1]


def test_the_boggle_starter_reads_along_the_rows():
    [(_, words)] = scores_against_itself(GAMES["boggle"], {"board": "qitx/zzzz/word/zzzz"}, 1)
    assert words == ["QUIT", "WORD"]


@pytest.mark.parametrize("name", ["scrabble", "wordsearch"])
def test_a_starter_scores(name):
    [(scores, _)] = scores_against_itself(GAMES[name], {}, 1)
    assert min(scores) > 0
