"""The pace at which `arena check` hurries a bot."""

import pytest

from arena.execution.check_game import Hurry, Pace


def turns(thinks, count=12, spared_turn=99):
    """What a bot is told, and what it uses, turn by turn."""
    pace, seen = Pace(1000, Hurry(1 / 40, spared_turn)), []
    for _ in range(count):
        seen.append((pace.told_ms, used := thinks(pace.told_ms)))
        pace.note(used)
    return seen


def test_a_quick_bot_is_never_hurried():
    assert {told for told, _ in turns(lambda told: 90)} == {1000}


@pytest.mark.parametrize("margin", [30, 100, 600])
def test_a_bot_keeps_its_margin_and_a_little_time_to_think(margin):
    first, *later = turns(lambda told: told - margin)
    assert (first[0], set(later)) == (1000, {(margin + 25, 25)})


def test_a_bot_that_uses_a_share_of_its_time_is_soon_quick():
    used = [used for _, used in turns(lambda told: 0.8 * told - 20)]
    assert min(used) >= 24 and sum(used[1:]) < 600


def test_the_spared_turn_has_the_whole_time():
    seen = turns(lambda told: told - 100, count=5, spared_turn=3)
    assert [told for told, _ in seen] == [1000, 125, 125, 1000, 125]


def test_a_forced_move_does_not_use_up_the_spared_turn():
    times = iter([900, 25, 0, 900, 25])
    seen = turns(lambda _: next(times), count=5, spared_turn=2)
    assert [told for told, _ in seen] == [1000, 125, 1000, 1000, 125]


def test_time_that_other_programs_took_is_no_part_of_a_margin_and_is_not_late():
    pace = Pace(1000, Hurry(1 / 40, 99))
    pace.note(900, starved_ms=800)
    pace.note(300, starved_ms=290)
    assert pace.told_ms == 125


def test_a_bot_that_ignores_its_deadline_gets_its_time_back():
    assert [told for told, _ in turns(lambda told: 900, count=4)] == [1000, 125, 1000, 1000]
