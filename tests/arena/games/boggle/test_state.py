import json

import pytest

from arena.common.errors import InvalidMove
from arena.games.base import Played
from arena.games.boggle import Boggle
from tests.support.words import seen_by_spectator, stored, text_of


def new_game(board="ATRE/SNAR/UMBD/DANE", seed=1):
    words = stored("SMART RANT BAND DRAB RAN ZEBRA TART")
    return Boggle().new_state(Boggle().check_settings({"board": board, "words": words}), seed)


def test_a_word_that_both_found_scores_for_neither():
    state = new_game()
    state.play(["smart", "SMART ", "rant"])
    state.play(["RANT", "band"])
    assert state.scores == [2, 1]
    assert state.gamestate(1)["MyWords"] == {"scored": ["BAND"], "shared": ["RANT"], "wrong": {}}


def test_wrong_words_score_nothing_and_are_logged():
    state = new_game()
    played = state.play(["ran", "zebra", "tart", "snar", "a\x1b<b>"])
    assert played.notes["wrong"] == {
        "RAN": "has fewer than 4 letters",
        "ZEBRA": "cannot be traced on the board",
        "TART": "cannot be traced on the board",
        "SNAR": "is not in the word list",
        "A\\X1B<B>": "is not made of the letters A to Z",
    }
    state.play([])
    assert (state.scores, state.winner()) == ([0, 0], None)
    assert "A\\X1B&lt;B&gt;" in state.svg()


@pytest.mark.parametrize("move", ["SMART", None, [["SMART"]], ["A"] * 5001])
def test_only_a_list_of_words_is_a_move(move):
    with pytest.raises(InvalidMove, match="You sent"):
        new_game().play(move)


def test_nothing_is_given_away_before_the_end():
    state, other = new_game(None, seed=1), new_game(None, seed=2)
    assert state.gamestate(0)["Board"] != other.gamestate(0)["Board"]
    assert state.gamestate(1) == other.gamestate(1)
    assert text_of(state.draw_for(1)) == text_of(other.draw_for(1))
    state.play(["SMART"])
    other.play([])
    assert seen_by_spectator(state) == seen_by_spectator(other)
    assert state.gamestate(1)["Board"] == state.gamestate(0)["Board"]
    assert "SMART" not in json.dumps(state.gamestate(1)) + text_of(state.draw_for(1))
    assert [state.move_seen_by(seat, 0, ["SMART"]) for seat in (0, 1, None)] == [
        ["SMART"],
        None,
        None,
    ]
    state.play([])
    assert state.move_seen_by(1, 0, ["SMART"]) == ["SMART"]


def test_the_first_score_is_secret_too():
    state = new_game()
    state.play(["SMART"])
    assert state.scores == [0, 0]


def test_a_person_gets_a_path_and_the_remaining_words():
    state = new_game()
    assert state.judge("smart") == ("SMART", (4, 9, 6, 2, 1), None)
    assert state.remaining_words(["smart"]) == ["BAND", "DRAB", "RANT"]


@pytest.mark.parametrize(
    "played", [Played(["ZEBRA"]), Played(["SMART"], {"wrong": {"SMART": "is too smart"}})]
)
def test_a_replay_catches_a_false_ruling(played):
    with pytest.raises(InvalidMove, match="noted otherwise"):
        new_game().replay(played)
