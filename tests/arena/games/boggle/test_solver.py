import json

import pytest

from arena.games.boggle.board import parse_board, shake
from arena.games.boggle.rules import points, solve, total
from arena.games.words import lists
from arena.games.words.lexicon import Lexicon
from bots.boggle import greedy
from tests.support.words import ROOT, outside_data


@pytest.fixture
def english():
    return lists.load(lists.store(None))


def test_the_published_totals():
    enable = lists.load(lists.store(str(outside_data("enable2k.txt.gz"))))
    cases = json.loads((ROOT / "tests/data/published-figures.json").read_text())["boggle"]["cases"]
    totals = [total(solve(parse_board(case["board"]), enable, 3)) for case in cases]
    assert totals == [case["points"] for case in cases]


def test_smart_and_ears_are_found_but_ear_is_too_short(english):
    assert "SMART" in solve(parse_board("ATRE/SNAR/UMBD/DANE"), english, 4)
    board = parse_board("EAQE/SRAR/UVKH/MEJO")
    assert "EARS" in solve(board, english, 4)
    assert "EAR" not in solve(board, english, 4)
    assert "EAR" in solve(board, english, 3)


def test_qu_is_one_cell_and_two_letters():
    words = Lexicon(["QUIT", "QIT", "TIQ", "UIT", "QUITQU"])
    assert solve(parse_board("qit/xxx/xxx"), words, 3) == ["QUIT"]


def test_a_board_may_have_no_word(english):
    assert solve(parse_board("x" * 16), english, 4) == []


def test_points_by_length():
    assert [points("A" * length) for length in (3, 4, 5, 6, 7, 8, 17)] == [1, 1, 2, 3, 5, 11, 11]


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_the_referee_and_the_house_bot_agree(english, seed):
    board = shake(4 + seed % 2, seed)
    letters = set("".join(board.faces))
    traced = [w for w in english if len(w) >= 4 and letters.issuperset(w) and board.path_of(w)]
    gamestate = {"Board": board.rows, "MinLength": 4, "WordList": lists.store(None)}
    assert solve(board, english, 4) == traced == greedy.calculate_move(gamestate)
