"""The opening book that ships, and its folding by symmetry."""

import random

from arena.solver.book import BOOK_FILE, book_lines, folded, read_book, symmetries
from arena.solver.player import ready_player
from arena.solver.position import Position

BOOK = read_book(BOOK_FILE)
EMPTY = Position.empty(6, 6)


def test_there_are_eight_symmetries_and_each_takes_boxes_to_boxes():
    boxes = {frozenset(sides) for sides in EMPTY.layout.sides_of}
    assert len(set(symmetries())) == 8
    for symmetry in symmetries():
        assert {frozenset(symmetry[line] for line in box) for box in boxes} == boxes


def test_each_position_stands_once_and_has_only_safe_lines():
    assert len(BOOK) == len(BOOK_FILE.read_text().splitlines()) > 100
    for drawn, lines in BOOK.items():
        assert drawn == folded(drawn)
        assert lines
        assert set(lines) <= set(EMPTY.after(*drawn).safe_lines)


def test_a_turned_position_has_the_turned_lines():
    for drawn in list(BOOK)[::10]:
        lines = book_lines(EMPTY.after(*drawn), BOOK)
        assert set(BOOK[drawn]) <= set(lines)
        for symmetry in symmetries():
            turned = EMPTY.after(*(symmetry[line] for line in drawn))
            assert book_lines(turned, BOOK) == sorted(symmetry[line] for line in lines)


def test_it_answers_every_first_line_and_knows_no_other_board():
    assert all(book_lines(EMPTY.after(line), BOOK) for line in EMPTY.open_lines)
    assert not book_lines(Position.empty(6, 7), BOOK)


def test_masters_games_follow_the_book_and_still_vary():
    player, openings = ready_player(), set()
    for seed in range(30):
        random.seed(seed)
        first = player.choose(EMPTY, 0, stop_at=0)
        second = player.choose(EMPTY.after(first), 0, stop_at=0)
        assert first in book_lines(EMPTY, BOOK)
        assert second in book_lines(EMPTY.after(first), BOOK)
        openings.add((first, second))
    assert len(openings) >= 8
    assert len({folded(opening) for opening in openings}) > 1
