"""What Dots and Boxes offers for checking a bot."""

import pytest

from arena.games import GAMES

DOTS = GAMES["dots"]


def test_the_check_adds_a_wide_a_tall_and_a_tiny_board():
    boards = DOTS.settings_to_try({"dots": [6, 6], "move_ms": 50})
    assert [board["dots"] for board in boards] == [[6, 6], [7, 4], [4, 7], [2, 2]]
    assert {board["move_ms"] for board in boards} == {50}


def test_no_board_is_tried_twice():
    assert len(DOTS.settings_to_try({"dots": [2, 2]})) == 3


@pytest.mark.parametrize(
    ("move", "looks_swapped"),
    [
        ([[0, 3], [0, 4]], True),  # off the board
        ([[0, 0], [1, 0]], True),  # drawn, while its mirror image is not
        ([[0, 2], [0, 3]], False),  # its mirror image is drawn
        ([[0, 0], [1, 1]], False),
        ([[9, 9], [9, 8]], False),
        ("nonsense", False),
    ],
)
def test_the_hint_comes_only_if_the_swapped_move_is_legal(move, looks_swapped):
    state = DOTS.new_state({"dots": [5, 2]}, 0)
    state.play([[0, 0], [1, 0]])
    state.play([[2, 0], [3, 0]])
    assert ("swapped" in (state.hint(move) or "")) == looks_swapped
