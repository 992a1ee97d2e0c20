"""What each game makes of the lines that a person types."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.common.errors import InvalidMove
from arena.games import GAMES
from arena.games.base import Guide
from arena.games.wordsearch.guide import WordSearchGuide
from arena.games.wordsearch.puzzle import Place, Puzzle
from arena.games.wordsearch.state import WordSearchState
from tests.support.words import seen_by_spectator, stored, text_of


def guide_for(name, **chosen):
    game = GAMES[name]
    return game.guide(game.new_state(game.check_settings(chosen), 1), 0)


def boggle(words="SMART DRAB BAND RANT"):
    return guide_for("boggle", board="ATRE/SNAR/UMBD/DANE", words=stored(words))


def wordsearch():
    key = [Place("CAT", (1, 0), (3, 0)), Place("COW", (1, 0), (1, 2))]
    puzzle = Puzzle(["XCAT", "XOXX", "XWXX", "XXXX"], key)
    return WordSearchGuide(WordSearchState(4, lambda: puzzle), 0)


@pytest.mark.parametrize(
    "line",
    [
        "1 2 2 2",
        "2 2 1 2",
        "1,2-2,2",
        "(1, 2) to (2, 2)",
        "[[1, 2], [2, 2]]",
        "1222",
        "12 22",
        "1 2 Right",
        "12r",
        "h 1,2",
        "2 2 left",
        "\uff11 \uff12 r",
    ],
)
def test_a_line_may_be_typed_in_many_ways(line):
    guide = guide_for("dots")
    assert guide.state.play(guide.read(line).move).move == [[1, 2], [2, 2]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("0 0 r", "already drawn"),
        ("1 1 2 2", "diagonal"),
        ("1 1 3 1", "not adjacent"),
        ("1 1 1 1", "same dot twice"),
        ("-1 0 0 0", "off the board"),
        ("0 0 up", "off the board"),
        ("10 0 r", "off the board"),
        ("1 4 d", "look swapped"),
        ("1 1", "only one dot"),
        ("1 1 sideways", '"sideways" is not right, down, left or up'),
        ("1 2 3", "not a pair of dots"),
    ],
)
def test_what_is_no_line_is_refused_with_the_reason(line, message):
    guide = guide_for("dots", dots=[6, 3])
    guide.state.play([[0, 0], [1, 0]])
    with pytest.raises(InvalidMove, match=message):
        guide.read(line)


def test_digits_are_not_split_on_a_large_board():
    guide = guide_for("dots", dots=[13, 13])
    assert guide.read("11 10 d").move == [[11, 10], [11, 11]]
    with pytest.raises(InvalidMove, match="only one dot"):
        guide.read("11 10")


def test_a_move_is_told_with_the_boxes_that_it_takes():
    guide = guide_for("dots", dots=[3, 2])
    lines = ["00r", "10r", "01r", "11r", "00d", "20d", "10d"]
    told = [guide.tell(guide.state.play(guide.read(line).move).move) for line in lines]
    assert told[-2:] == ["draws 2 0 to 2 1", "draws 1 0 to 1 1 and takes two boxes"]


def test_an_accepted_word_shows_its_path():
    guide = boggle()
    reply = guide.read("Smart")
    assert reply.move is None
    assert "SMART is worth 2 points" in text_of(reply.shown)
    path = [text.strip() for row in reply.shown[1:] for text, ink in row if ink == "highlight"]
    assert path == ["[T]", "[R]", "[S]", "[A]", "[M]"]


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("ant", "ANT has fewer than 4 letters"),
        ("dart", "DART is not in the word list"),
        ("zebra", "ZEBRA cannot be traced"),
        ("sm4rt", "not made of the letters"),
        ("SMART", "You have SMART already"),
    ],
)
def test_a_refused_word_gets_the_reason(word, reason):
    guide = boggle("SMART ZEBRA ANT")
    guide.read("smart")
    assert reason in text_of(guide.read(word).shown)
    assert guide.gathered() == ["SMART"]


def test_the_computer_finds_the_remaining_words():
    guide = boggle()
    guide.read("smart, dr\u00e1b")
    assert text_of(guide.debrief()).endswith(
        "2 words that you did not, worth 2 points:\n  BAND RANT"
    )
    guide.read("band rant")
    assert text_of(guide.debrief()) == "You found every word."
    assert text_of(boggle("ZEBRA").debrief()) == "This board holds no word at all."


def test_a_scrabble_move_is_checked_without_being_played():
    guide = guide_for("scrabble", words=stored("CAT"))
    guide.state.racks[0] = "AACEETT"
    before = seen_by_spectator(guide.state)
    with pytest.raises(InvalidMove, match=r"^You cannot do that: TAC is not in the word list\.$"):
        guide.read("tac 7 7 across")
    move = guide.read("cat 7 7 across").move
    assert seen_by_spectator(guide.state) == before
    assert guide.tell(guide.state.play(move).move) == "plays CAT for 10 points"


def test_an_exchange_is_told_without_its_tiles():
    guide = guide_for("scrabble", rules="standard")
    guide.state.racks[0] = "AAEEQVV"
    move = guide.state.play(guide.read("exchange q v v").move).move
    assert guide.tell(move) == "exchanges 3 tiles"


@pytest.mark.parametrize("line", ["cat 1 0", "1,0 CAT", "cat 3 0", "1 0 3 0", "3 0 to 1 0 Cat"])
def test_a_hidden_word_may_be_pointed_at_in_many_ways(line):
    guide = wordsearch()
    assert "[C][A][T]" in text_of(guide.read(line).shown)
    assert guide.gathered() == [{"word": "CAT", "start": [1, 0], "end": [3, 0]}]
    assert "COW: 1 0 to 1 2, down" in text_of(guide.debrief())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cow", "does not say where"),
        ("cow 9 0", "off the grid"),
        ("cows 1 0", "Did you mean COW"),
        ("cow 2 2", r"COW does not start at 2 2\.$"),
        ("cow 0 1", "X, the number along the top, comes first"),
        ("cow 1 0 3 0", "COW does not run from"),
        ("1 0 1 0", "None of the words"),
        ("cat 1 0", "You have CAT already"),
    ],
)
def test_a_wrong_place_is_refused_with_the_reason(line, message):
    guide = wordsearch()
    guide.read("cat 1 0")
    with pytest.raises(InvalidMove, match=message):
        guide.read(line)


def test_the_last_hidden_word_ends_the_turn():
    guide = wordsearch()
    assert guide.read("cat 1 0").move is None
    assert [answer["word"] for answer in guide.read("cow 1 0").move] == ["CAT", "COW"]


def test_a_game_without_a_guide_of_its_own_takes_json():
    guide = Guide(guide_for("dots").state, 0)
    assert guide.read("[[0, 0], [1, 0]]").move == [[0, 0], [1, 0]]
    with pytest.raises(InvalidMove, match="not JSON"):
        guide.read("0 0 r")


PIECES = st.sampled_from(["7", "0", "1", "-1", "cat", "a", "down", "swap", "?", "\u00b2", "\u00df"])


@pytest.mark.parametrize("name", GAMES)
@given(line=st.lists(PIECES | st.text(max_size=3), max_size=5).map(" ".join))
def test_any_line_is_refused_or_leads_to_a_legal_move(name, line):
    guide = wordsearch() if name == "wordsearch" else guide_for(name)
    move = None
    with contextlib.suppress(InvalidMove):
        move = guide.read(line).move
    assert guide.state.mover == 0
    if move is not None:
        assert guide.state.play(move)
