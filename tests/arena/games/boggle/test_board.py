import pytest

from arena.common.errors import ArenaError
from arena.games.boggle.board import DICE, Board, parse_board, shake
from arena.games.boggle.drawing import draw_board
from tests.support.words import text_of


def comes_from(letters, dice):
    """Whether each letter can be given a die of its own."""
    owner = {}

    def assign(cell, tried):
        for die, faces in enumerate(dice):
            if letters[cell] in faces and die not in tried:
                tried.add(die)
                if die not in owner or assign(owner[die], tried):
                    owner[die] = cell
                    return True
        return False

    return all(assign(cell, set()) for cell in range(len(dice)))


@pytest.mark.parametrize("size", [4, 5])
def test_a_shake_uses_each_die_once_and_puts_any_face_anywhere(size):
    assert [len(die) for die in DICE[size]] == [6] * size * size
    boards = [shake(size, seed).letters for seed in range(1500)]
    assert all(comes_from(letters, DICE[size]) for letters in boards[:50])
    assert len({letters[0] for letters in boards}) == 26
    assert {letters.find("Q") for letters in boards} == set(range(-1, size * size))


@pytest.mark.parametrize(
    "text",
    ["eaqesraruvkhmejo", "EAQE/SRAR/UVKH/MEJO", "EAQuE SRAR UVKH MEJO", "eaque,srar,uvkh,mejo"],
)
def test_a_board_may_be_typed_in_many_ways(text):
    board = parse_board(text)
    assert board == Board("EAQESRARUVKHMEJO")
    assert (board.rows[0], board.vowels) == (["E", "A", "QU", "E"], 7)


def test_q_then_u_are_two_cells_where_that_makes_a_square():
    assert parse_board("quabcdefg").rows[0] == ["QU", "U", "A"]


@pytest.mark.parametrize(("text", "message"), [("abcde", "has 5 letters"), ("abcdefgh1", '"1"')])
def test_what_is_no_board_is_refused(text, message):
    with pytest.raises(ArenaError, match=message):
        parse_board(text)


def test_a_path_is_marked_without_colour():
    board = parse_board("qit/abc/def")
    assert text_of(draw_board(board, board.path_of("QUIT"))).startswith("[Qu][I] [T] \n A ")


def test_a_board_of_one_letter_does_not_hang_the_search():
    assert Board("A" * 25).path_of("A" * 24 + "B") is None
