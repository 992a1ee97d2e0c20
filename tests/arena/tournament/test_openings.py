"""Files of openings, and the set that comes with the arena."""

import json
from collections import Counter

import pytest

import arena
from arena.games import find_game
from arena.tournament.openings import MAX_OPENINGS, Opening, read_openings

GAME = find_game("dots")
SMALL, MIDDLE, LARGE = ({"dots": [side, side]} for side in (4, 5, 6))
CLEAN = ["0,0-1,0 2,1-2,2", "1,1-1,2"]
MOVES = [GAME.read_moves(each) for each in CLEAN]


def read(folder, content, boards=(SMALL,)):
    (folder / "o.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_openings("o.txt", GAME, boards, 0, folder)


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(CLEAN),
        "\ufeff# mine\r\n\r\n0,0-1,0\t2,1-2,2  # good\r\n1,1-1,2\r\n",
        "\n".join(CLEAN).encode("utf-16"),
        '"0,0-1,0";"2,1-2,2"\n"1,1-1,2";\n;\n',
        "(1, 0) \u2013 (0, 0), (2, 1) \u2013 (2, 2)\n1 1 1 2",
        "3x3: 0,0-1,0 2,1-2,2\n5x5: 5,4-5,5\n3 X 3 : 1,1-1,2",
        "\n".join(map(json.dumps, MOVES)),
        json.dumps(MOVES, indent=2),
        json.dumps(CLEAN),
    ],
    ids=range(9),
)
def test_a_file_reads_the_same_however_it_was_typed(tmp_path, content):
    assert read(tmp_path, content) == [Opening(0, each) for each in CLEAN]


def test_a_line_is_for_the_board_that_it_names_or_else_for_all(tmp_path):
    openings = read(tmp_path, "5x5: 5,4-5,5\n0,0-1,0\n3x3:", (SMALL, LARGE))
    assert [(each.board, each.moves) for each in openings] == [
        (1, "5,4-5,5"),
        (0, "0,0-1,0"),
        (1, "0,0-1,0"),
        (0, ""),
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "has no opening for 3x3 boxes"),
        ("5x5: 0,0-1,0", "no opening for 3x3 boxes. It has some for 5x5 boxes"),
        ("My openings\n0,0-1,0", "line 1: .My. is no part of a move.*A comment starts with #"),
        ("0,0-1,0\n0,0-1,0 2,1", "line 2: it has 6 numbers, but each move takes four"),
        ("0,0-1,0 1,0-0,0", "line 1: move 2 is not legal on 3x3 boxes"),
        ("5,4-5,5", "move 1 is not legal on 3x3 boxes"),
        ("first: 0,0-1,0", "only a board may stand before a colon"),
        (json.dumps(MOVES)[:-1] + ",]", "line 1: its brackets do not hold one opening"),
        (json.dumps(CLEAN)[:-1] + ",]", "no valid JSON list"),
        ("[[\n[[0, 0], [1, 0]],\n[[2, 1], [2, 2]],\n]]", "no valid JSON list"),
        ("0,0-1,0\n" * (MAX_OPENINGS + 1), "more than 10,000 openings"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, content, words):
    with pytest.raises(arena.ArenaError, match=words):
        read(tmp_path, content)


def test_the_balanced_set_is_shuffled_by_the_seed():
    one, again, other = (read_openings("balanced", GAME, [LARGE], seed) for seed in (1, 1, 2))
    assert one == again != other and set(one) == set(other)
    every = set(read_openings("balanced", GAME, [SMALL, MIDDLE, LARGE], 0))
    assert Counter(each.board for each in every) == {0: 100, 1: 100, 2: 200}


def test_balanced_openings_end_within_a_box_under_perfect_play():
    for opening in read_openings("balanced", GAME, [SMALL], 0)[:20]:
        state = GAME.state_after(SMALL, 0, GAME.read_moves(opening.moves))
        assert abs(arena.solve(state.gamestate(state.mover), seconds=None).value) == 1
