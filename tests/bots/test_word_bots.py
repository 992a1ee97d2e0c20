"""The house bots of Boggle and word search."""

import random

import pytest

from arena.games import GAMES
from arena.games.boggle.rules import solve
from arena.games.words import lists
from bots.boggle import greedy as boggle_greedy
from bots.boggle import random_move as boggle_random
from bots.wordsearch import greedy as wordsearch_greedy
from bots.wordsearch import random_move as wordsearch_random
from tests.support.words import gamestate_for, play_out, stored


def new_state(name, seed, **options):
    random.seed(seed)
    return GAMES[name].new_state(GAMES[name].settings_from_options(options), seed)


@pytest.mark.parametrize(("size", "least"), [("4", "3"), ("4", "6"), ("5", "4")])
def test_boggle_greedy_finds_every_word_and_random_only_real_ones(size, least):
    state = new_state("boggle", 2, **{"size": size, "min-length": least})
    every = solve(state.board, lists.load(lists.store(None)), int(least))
    assert boggle_greedy.calculate_move(gamestate_for(state, 0)) == every != []
    assert set(boggle_random.calculate_move(gamestate_for(state, 0))) < set(every)


@pytest.mark.parametrize("bot", [boggle_greedy, boggle_random])
def test_boggle_bots_read_qu_as_two_letters_and_use_no_cell_twice(bot):
    random.seed(1)
    board = [["QU", "I", "X"], ["X", "T", "X"], ["X", "X", "X"]]
    gamestate = {"Board": board, "MinLength": 4, "WordList": stored("QUIT QIT TITI")}
    assert bot.calculate_move(gamestate) == ["QUIT"]


@pytest.mark.parametrize("bot", [boggle_greedy, boggle_random])
def test_boggle_bots_answer_a_board_with_no_word(bot):
    state = new_state("boggle", 1, board="x" * 16)
    assert state.play(bot.calculate_move(gamestate_for(state, 0))).move == []


def test_wordsearch_greedy_reads_in_all_eight_directions():
    grid = ["H.I.B", ".AAA.", "GAXAC", ".AAA.", "F.E.D"]
    words = [f"XA{last}" for last in "IBCDEFGH"]
    answers = wordsearch_greedy.calculate_move({"Grid": grid, "Words": [*words, "XAZ"]})
    ends = [[2, 0], [4, 0], [4, 2], [4, 4], [2, 4], [0, 4], [0, 2], [0, 0]]
    assert answers == [
        {"word": word, "start": [2, 2], "end": end} for word, end in zip(words, ends, strict=True)
    ]


def test_wordsearch_greedy_does_not_wrap_round_an_edge():
    assert wordsearch_greedy.calculate_move({"Grid": ["CTA", "...", "..."], "Words": ["CAT"]}) == []


def test_wordsearch_random_guesses_each_word_from_its_first_letter():
    state = new_state("wordsearch", 3)
    gamestate = gamestate_for(state, 0)
    answers = state.play(wordsearch_random.calculate_move(gamestate)).move
    firsts = [gamestate["Grid"][y][x] for x, y in (answer["start"] for answer in answers)]
    assert firsts == [word[0] for word in gamestate["Words"]]


@pytest.mark.parametrize("name", ["boggle", "wordsearch"])
@pytest.mark.parametrize("names", [("greedy", "random"), ("random", "greedy")])
def test_greedy_beats_random_from_either_seat(name, names):
    random.seed(0)
    game = GAMES[name]
    for seed in range(5):
        state, _ = play_out(game, game.settings_from_options({}), seed, names)
        assert state.winner() == names.index("greedy")
