import pytest

from arena.common.errors import ArenaError, InvalidMove
from arena.games.base import Played
from arena.games.wordsearch import WordSearch
from bots.wordsearch import greedy
from tests.support.words import play_out, seen_by_spectator, stored

GAME = WordSearch()


def new_game(seed=1):
    words = stored("APPLE MANGO LEMON")
    return GAME.new_state(GAME.check_settings({"size": 8, "word_count": 3, "words": words}), seed)


def test_both_get_the_same_puzzle_and_a_point_for_each_word():
    state = new_game()
    puzzle = state.gamestate(0)
    apple, lemon, mango = greedy.calculate_move(puzzle)
    state.play([apple, apple, lemon | {"word": "lemon"}, mango])
    assert state.gamestate(1) == puzzle
    backwards = lemon | {"start": lemon["end"], "end": lemon["start"]}
    state.play([apple, backwards, lemon, mango | {"end": [-1, 99]}, apple | {"word": ""}])
    assert state.scores == [3, 1]


def test_nothing_is_given_away_before_the_end():
    state, other = new_game(1), new_game(2)
    assert state.gamestate(1) == {"Grid": None, "Words": None}
    move = state.play(greedy.calculate_move(state.gamestate(0))).move
    other.play([])
    assert seen_by_spectator(state) == seen_by_spectator(other)
    assert (state.scores, state.move_seen_by(1, 0, move)) == ([0, 0], None)


@pytest.mark.parametrize(
    "move", [{}, ["APPLE"], [{"word": "APPLE", "start": [0, 0], "end": [0.5, 4]}]]
)
def test_a_move_of_the_wrong_shape_is_refused(move):
    with pytest.raises(InvalidMove, match="You sent"):
        new_game().play(move)


def test_a_replay_checks_the_noted_puzzle():
    notes = new_game().play([]).notes
    for damaged in (None, notes | {"grid": notes["grid"][1:]}, notes | {"words": ["ZEBRA"]}):
        with pytest.raises(InvalidMove, match="notes must hold"):
            new_game().replay(Played([], damaged))


@pytest.mark.parametrize("size", ["5", "9", "30x30"])
def test_greedy_finds_every_word(size):
    settings = GAME.settings_from_options({"size": size})
    state, _ = play_out(GAME, settings, 4, ["greedy", "greedy"])
    assert state.scores == [settings["word_count"]] * 2


def test_a_short_list_gives_a_short_puzzle(tmp_path):
    (tmp_path / "list").write_text("cat\ndog\n")
    options = {"words": str(tmp_path / "list")}
    assert GAME.settings_from_options(options)["word_count"] == 2
    with pytest.raises(ArenaError, match="has 2 words of 3 to 10 letters"):
        GAME.settings_from_options(options | {"word-count": "3"})
