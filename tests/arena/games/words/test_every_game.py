"""What all three word games promise the arena."""

import contextlib
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.common.errors import ArenaError, InvalidMove
from arena.games import GAMES
from arena.games.base import Played
from tests.support.words import play_out, seen_by_spectator

KEYS = """
    action word tiles start end direction grid wrong
    size board min_length words rules check_words word_count
"""
WORDS = st.sampled_from([*KEYS.split(), "play", "exchange", "across", "open", "\ud800"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=8,
)


@pytest.fixture(params=["boggle", "scrabble", "wordsearch"])
def game(request):
    return GAMES[request.param]


def test_defaults_are_the_same_typed_or_sent(game):
    typed = game.settings_from_options({})
    assert game.check_settings({}) == typed == game.check_settings(typed | {"move_ms": 5})
    assert game.assets(typed) == (typed["words"],)
    assert game.has_secrets


def test_a_log_replays_without_the_list(game):
    chosen = game.settings_from_options({})
    state, moves = play_out(game, chosen, 3, ["random", "greedy"])
    assert state.winner() == 1
    again = game.new_state(game.check_settings(chosen | {"words": "0" * 32}), 3)
    again.reveal(moves)
    for played in moves:
        picture = ElementTree.fromstring(again.svg())
        assert not any("style" in part.attrib for part in picture.iter())
        assert "?" not in "".join(picture.itertext())
        again.replay(played)
    assert (again.mover, again.scores) == (None, state.scores)
    assert seen_by_spectator(again) == seen_by_spectator(state)
    with pytest.raises(InvalidMove, match="game is over"):
        again.replay(moves[-1])


def test_preparing_says_when_the_list_is_missing(game):
    with pytest.raises(ArenaError, match="is not in"):
        game.prepare(game.check_settings({"words": "0" * 32}))


@given(move=JSON, notes=st.dictionaries(WORDS, JSON, max_size=2))
def test_any_json_is_a_move_or_changes_nothing(game, move, notes):
    state = game.new_state(game.check_settings({}), 1)
    before = seen_by_spectator(state)
    try:
        state.play(move)
    except InvalidMove:
        assert (state.mover, seen_by_spectator(state)) == (0, before)
    with contextlib.suppress(InvalidMove):
        game.new_state(game.check_settings({}), 1).replay(Played(move, notes))


@given(sent=st.dictionaries(WORDS, JSON, max_size=2))
def test_any_settings_are_playable_or_refused(game, sent):
    try:
        checked = game.check_settings(sent)
    except ArenaError:
        return
    assert game.describe(checked)
    assert game.new_state(checked, 1).mover == 0


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("boggle", {"size": "6"}, "--size must be from 4 to 5, not 6"),
        ("boggle", {"size": "4x5"}, "not one side of a square"),
        ("boggle", {"min-length": "four"}, "not a whole number"),
        ("boggle", {"board": "abcdefghi", "size": "4"}, "Leave out --size"),
        ("boggle", {"words": "no-such-list.txt"}, "Cannot read no-such-list.txt"),
        ("scrabble", {"rules": "standrad"}, "Did you mean standard"),
        ("scrabble", {"check-words": "maybe"}, "yes or no"),
        ("wordsearch", {"size": "9", "word-count": "10"}, "--word-count must be from 1 to 9"),
    ],
)
def test_bad_options_name_the_cause(name, options, message):
    with pytest.raises(ArenaError, match=message):
        GAMES[name].settings_from_options(options)
