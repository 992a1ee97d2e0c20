"""Sets of puzzles, and `arena.take_puzzles`."""

import json
from collections import Counter

import pytest

import arena
from arena.analysis.puzzle_making import PuzzleMaker
from arena.authoring.puzzles.puzzle import GAME
from arena.authoring.puzzles.sets import MAX_PUZZLES, read_puzzles
from bots import greedy
from tests.support.bots import write

SHIPPED = read_puzzles()
PUZZLE = {
    "theme": "capture",
    "boxes": "2x1",
    "moves": "0,0-1,0 0,0-0,1 0,1-1,1",
    "right": "1,0-1,1",
}
LINE = json.dumps(PUZZLE)


@pytest.mark.parametrize(("seed", "size"), [(None, 10), ("a secret", 1)])
def test_a_set_has_as_many_of_each_kind_in_which_only_a_few_right_lines_win(seed, size):
    puzzles = PuzzleMaker().make_set(seed, each=size) if seed else SHIPPED
    assert list(Counter((each.theme, each.depth) for each in puzzles).values()) == [size] * 12
    for puzzle in puzzles:
        assert 0 < len(puzzle.right.split()) <= puzzle.lines_left / 3
        winning = {line for line, margin in puzzle.margins.items() if margin > 0}
        assert winning == set(puzzle.right.split()) and len(puzzle.margins) == puzzle.lines_left


def test_the_shipped_margins_are_the_solvers():
    for puzzle in SHIPPED:
        state = puzzle.state
        lead = state.scores[state.mover] - state.scores[1 - state.mover]
        values = arena.solve(state.gamestate(state.mover), seconds=None).lines
        assert {GAME.write_moves([line]): lead + values[line] for line in values} == puzzle.margins


def test_a_failed_check_shows_the_misses():
    assert arena.take_puzzles(greedy.calculate_move, theme="capture", depth="shallow").score == 1
    report = arena.take_puzzles(greedy.calculate_move, theme="double-deal")
    with pytest.raises(AssertionError, match="greedy solved 0 of 30 puzzles"):
        assert report.score >= 0.5
    assert f"Better is {report.misses[0].puzzle.best}, which wins by" in repr(report)


def test_a_bots_exception_comes_through_and_an_invalid_move_is_a_miss(tmp_path):
    file = write(tmp_path / "set.jsonl", LINE)
    with pytest.raises(ZeroDivisionError):
        arena.take_puzzles(lambda gamestate: 1 / 0, file=file)
    [miss] = arena.take_puzzles(lambda gamestate: "pass", file=file).misses
    assert miss.forfeit.reason == "invalid_move"


def test_a_puzzle_may_be_the_last_move_of_a_game(tmp_path):
    file = write(tmp_path / "set.jsonl", json.dumps(PUZZLE | {"boxes": "1x1"}))
    assert arena.take_puzzles("random", file=file).solved == 1


@pytest.mark.parametrize(
    "content",
    [
        f"\ufeff{LINE}\r\n\r\n{LINE}".encode(),
        f"{LINE}\n{LINE}\n".encode("utf-16"),
        json.dumps([PUZZLE, PUZZLE], indent=2).encode(),
        f"{LINE}\n{json.dumps(PUZZLE | {'right': '(1, 1) (1, 0)'})}".encode(),
    ],
)
def test_a_set_reads_the_same_however_it_was_saved(tmp_path, content):
    (file := tmp_path / "set.jsonl").write_bytes(content)
    puzzles = read_puzzles(file)
    assert [(each.number, each.right) for each in puzzles] == [(1, "1,0-1,1"), (2, "1,0-1,1")]
    assert puzzles[1].accepts(GAME.read_moves("1,1-1,0")[0])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no puzzles"),
        (f"{LINE}\n{LINE[:-9]}", "line 2: this is no puzzle: it is broken JSON"),
        (json.dumps(PUZZLE | {"theme": "chess"}), "line 1: this is no puzzle: theme"),
        (json.dumps(PUZZLE | {"rihgt": ""}), "rihgt"),
        (json.dumps(PUZZLE | {"right": ""}), "right names no line"),
        (json.dumps(PUZZLE | {"right": "0,0-1,0"}), "0,0-1,0 is no line that is left"),
        (json.dumps(PUZZLE | {"moves": "0,0-1,0 0,0-1,0"}), "move 2 is not legal on 2x1 boxes"),
        (f"{LINE}\n" * (MAX_PUZZLES + 1), "more than 2,000 puzzles"),
    ],
    ids=range(8),
)
def test_a_bad_set_is_refused_with_the_cause(tmp_path, text, words):
    with pytest.raises(arena.ArenaError, match=words):
        read_puzzles(write(tmp_path / "set.jsonl", text))
