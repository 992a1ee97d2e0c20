import json

import pytest

from arena.common.errors import InvalidMove
from arena.games.base import Played
from arena.games.scrabble import Scrabble
from arena.games.scrabble.guide import parse_typed
from arena.games.scrabble.tiles import ALL_TILES, tile_for, value_of
from tests.support.words import play_out, seen_by_spectator, stored, text_of

GAME = Scrabble()
PASS, DUMP = {"action": "pass"}, {"action": "dump"}


def new_game(rules="open", rack=None, seed=1):
    words = stored("CAT CATS PASS DUMP AT DOWN")
    state = GAME.new_state(GAME.check_settings({"rules": rules, "words": words}), seed)
    state.racks[0] = rack or state.racks[0]
    return state


def test_pass_is_a_word_when_it_has_a_square():
    state = new_game(rack="AEIPSST")
    assert state.play(parse_typed("pass 7 7 down")).move == {
        "action": "play",
        "tiles": [[7, 7, "P"], [7, 8, "A"], [7, 9, "S"], [7, 10, "S"]],
    }
    assert state.play(parse_typed(" Pass ")).move == PASS
    assert (state.scores, len(state.racks[0]), state.gamestate(0)["BagSize"]) == ([12, 0], 7, 82)


@pytest.mark.parametrize(
    ("rack", "line", "laid"),
    [
        ("?ACT", "CAT 7 7 across", "CAT"),
        ("?ACT", "Cat (7, 7) a", "CAT"),
        ("?ACT", "7,7 h CaT", "CaT"),
        ("?ACT", "7 7 cat down", "CAT"),
        ("?ACT", "across cat 7 7", "CAT"),
        ("DNOW", "down 7 7 across", "DOWN"),
        ("?AT", "cat 7 7 across", "cAT"),
        ("??A", "cAT 7 7 across", "cAt"),
    ],
)
def test_a_blank_is_used_where_asked_for_or_needed(rack, line, laid):
    move = new_game(rack=rack).play(parse_typed(line)).move
    assert "".join(letter for _, _, letter in move["tiles"]) == laid


def test_a_word_may_run_through_tiles_on_the_board():
    state = new_game(rack="ACT")
    state.play(parse_typed("CAT 7 7 across"))
    state.racks[1] = "BS"
    with pytest.raises(InvalidMove, match=r"\[7, 7\] holds C, not B"):
        state.play(parse_typed("BATS 7 7 across"))
    with pytest.raises(InvalidMove, match="AS is not in the word list"):
        state.play(parse_typed("AS 8 7 down"))
    assert state.play(parse_typed("CATS 7 7 across")).move["tiles"] == [[10, 7, "S"]]


@pytest.mark.parametrize(
    "line", ["", "CAT", "CAT 7 7", "CAT 7 7 sideways", "exchange 12", "dump d"]
)
def test_a_line_that_is_no_move_gets_help(line):
    with pytest.raises(InvalidMove, match="Type WORD X Y across"):
        parse_typed(line)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("PASS", "a dict with an action"),
        ({"action": "dump", "word": "DUMP"}, 'is "play"'),
        ({"action": "dump", "tiles": "A"}, "takes no tiles"),
        ({"action": "play", "tiles": []}, "one to seven"),
        ({"action": "play", "tiles": [[7, 7, "A"], [7, 7, "T"]]}, "two tiles lie"),
        ({"action": "play", "tiles": [[7, 7, "a"], [8, 7, "T"]]}, "means a blank"),
        ({"action": "play", "tiles": [[7, True, "A"]]}, "whole numbers"),
        (parse_typed("DUMP 7 7 across"), "lacks DUMP"),
        (parse_typed("TAC 7 7 across"), "TAC is not in the word list"),
        (parse_typed("CAT 6 7 across"), "start on the centre"),
        (parse_typed("CAT 13 7 across"), "runs off the board"),
        (parse_typed("exchange c"), "only dumping the whole rack"),
    ],
)
def test_refusals_say_why_and_change_nothing(move, message):
    state = new_game(rack="AACEETT")
    before = seen_by_spectator(state)
    with pytest.raises(InvalidMove, match=f"You sent .*{message}"):
        state.play(move)
    assert seen_by_spectator(state) == before


def test_classroom_rules_check_only_the_placement():
    state = new_game("classroom", "ACT")
    state.play(parse_typed("TCA 7 7 across"))
    assert state.scores == [10, 0]
    options = {"rules": "Classroom", "check-words": "yes"}
    assert GAME.settings_from_options(options)["check_words"]


def test_standard_rules_let_the_first_word_cover_the_centre():
    state = new_game("standard", "ACT")
    with pytest.raises(InvalidMove, match="must cover the centre"):
        state.play(parse_typed("CAT 4 7 across"))
    state.play(parse_typed("CAT 5 7 across"))
    assert state.scores == [10, 0]


def test_standard_rules_hide_the_racks_and_what_was_exchanged():
    state, other = new_game("standard", seed=1), new_game("standard", seed=2)
    other.racks[1] = state.racks[1]
    kept = state.racks[0][2:]
    move = state.play({"action": "exchange", "tiles": state.racks[0][:2]}).move
    other.play({"action": "exchange", "tiles": list(other.racks[0][:2])})
    assert all(tile in state.racks[0] for tile in kept)
    assert state.racks[0] != other.racks[0]
    assert seen_by_spectator(state) == seen_by_spectator(other)
    assert json.dumps(state.gamestate(1)) == json.dumps(other.gamestate(1))
    assert text_of(state.draw_for(1)) == text_of(other.draw_for(1))
    assert " ".join(state.racks[1]) in text_of(state.draw_for(1))
    assert state.move_seen_by(1, 0, move) == {"action": "exchange", "count": 2}
    state.reveal()
    assert state.view()["racks"] == state.racks
    assert state.gamestate(1)["OppRack"] is None


def test_the_default_rules_show_both_racks():
    state = new_game()
    assert state.gamestate(0)["OppRack"] == state.racks[1]


@pytest.mark.parametrize(
    "moves", [[PASS, PASS], [PASS, DUMP, PASS, PASS], [DUMP] * 6, [DUMP, PASS] * 3]
)
def test_two_passes_or_six_idle_turns_end_the_game(moves):
    state = new_game()
    for move in moves:
        state.play(move)
    assert state.mover is None
    assert state.scores == [-value_of(rack) for rack in state.racks]


def test_going_out_gains_the_other_rack_and_no_tile_is_lost():
    settings = GAME.settings_from_options({})
    state, moves = play_out(GAME, settings, 4, ["greedy", "greedy"])
    out = state.racks.index("")
    left = state.racks[1 - out]
    made = [sum(turn.score for turn in state.turns if turn.seat == seat) for seat in (0, 1)]
    assert state.scores[out] - made[out] == made[1 - out] - state.scores[1 - out] == value_of(left)
    assert sorted([*map(tile_for, state.board.values()), *left]) == list(ALL_TILES)

    again = GAME.new_state(settings, 4)
    for played in moves[:-1]:
        again.replay(played)
    with pytest.raises(InvalidMove, match="the bag holds 0 tiles"):
        again.play(DUMP)


def test_a_replay_still_checks_the_rack():
    with pytest.raises(InvalidMove, match="lacks"):
        new_game().replay(Played({"action": "play", "tiles": [[7, 7, "Z"], [8, 7, "Z"]]}))


def test_the_word_played_is_the_one_along_the_tiles_and_not_the_longest_made():
    state = new_game(rack="ACT")
    state.racks[1] = "ASQ"
    state.play(parse_typed("cat 7 7 across"))
    move = {"action": "play", "tiles": [[10, 6, "A"], [10, 7, "S"]]}
    state.replay(Played(move))
    assert state.tell(move).startswith("plays AS for")
