import json
from collections import Counter

import pytest

from arena.common.errors import InvalidMove
from arena.games.scrabble.board import PREMIUMS, check_placement, score_of, words_made
from arena.games.scrabble.tiles import ALL_TILES, value_of
from tests.support.words import outside_data

CAT = {(7, 7): "C", (8, 7): "A", (9, 7): "T"}


def test_the_standard_set():
    assert (len(ALL_TILES), value_of(ALL_TILES), ALL_TILES.count("?")) == (100, 187, 2)
    assert Counter("".join(PREMIUMS)) == {"T": 8, "D": 17, "t": 12, "d": 24, ".": 164}
    assert tuple(map("".join, zip(*PREMIUMS, strict=True))) == PREMIUMS


def test_all_166_recorded_scores():
    scores, recorded = [], []
    for line in outside_data("scrabble-scores.jsonl").read_text().splitlines():
        board = {}
        for play in json.loads(line)["plays"]:
            new = {(x, y): letter for x, y, letter in play["tiles"]}
            check_placement(board, new, start_on_centre=False)
            scores.append(score_of(words_made(board, new), new))
            recorded.append(play["score"])
            board |= new
    assert len(scores) == 166
    assert scores == recorded


@pytest.mark.parametrize(
    ("board", "new", "score"),
    [
        ({}, CAT, 10),
        ({}, CAT | {(7, 7): "c"}, 4),
        (CAT, {(10, 7): "S"}, 6),
        (CAT, {(8, 8): "X", (9, 8): "I"}, 17 + 17 + 2),
        ({}, {(7 + x, 7): letter for x, letter in enumerate("RETAINS")}, 16 + 50),
    ],
)
def test_premiums_blanks_cross_words_and_the_bonus(board, new, score):
    assert score_of(words_made(board, new), new) == score


@pytest.mark.parametrize(
    ("board", "squares", "message"),
    [
        ({}, [(6, 7), (7, 7)], "must start on the centre"),
        ({}, [(7, 7)], "at least two letters"),
        (CAT, [(0, 0), (1, 0)], "touch none"),
        (CAT, [(10, 8)], "touch none"),
        (CAT, [(7, 8), (8, 9)], "one row or one column"),
        (CAT, [(7, 8), (9, 8)], r"gap at \[8, 8\]"),
        (CAT, [(8, 7)], "already holds A"),
        (CAT, [(7, 8), (7, 10**12)], "off the board"),
    ],
)
def test_bad_placements(board, squares, message):
    with pytest.raises(InvalidMove, match=message):
        check_placement(board, dict.fromkeys(squares, "A"), start_on_centre=True)
