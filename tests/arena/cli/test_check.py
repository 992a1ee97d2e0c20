"""`arena check` of bots that think until their deadline: hurrying hides no fault, and adds none."""

import shlex
from textwrap import dedent, indent

import pytest

from tests.support.bots import FIRST_LINE, write
from tests.support.command import arena_json, run_arena

THINKER = """
import pathlib, time
from bots import Board

turns = 0

def calculate_move(gamestate):
    global turns
    turns += 1
    board = Board(gamestate)
    moves = board.legal_moves()
    seconds = gamestate["ResponseDeadline"] / 1000 - time.time()
    time.sleep(max(0, seconds - 0.4))
{fault}
    return board.line((board.captures() or board.safe_moves() or moves)[0])
"""
SMALL = ("--boxes", "3x3")


def check(folder, fault, *options, status=1):
    write(folder / "bot.py", THINKER.format(fault=indent(dedent(fault), "    ")))
    clock = ("--move-time", "600ms", "--concurrency", 4, "--seed", 1)
    return arena_json("check", "bot.py", *clock, *options, cwd=folder, status=status)


def kinds(report):
    return {each["kind"] for each in report["failures"]}


def test_a_sound_bot_is_hurried_unless_it_is_given_its_full_time(tmp_path):
    assert check(tmp_path, "", *SMALL, status=0)["hurried_moves"] >= 8
    assert check(tmp_path, "", "--boxes", "2x1", "--full-time", status=0)["hurried_moves"] == 0


@pytest.mark.parametrize(
    "when_short_of_time", ["return None", "raise TimeoutError", "time.sleep(60)"]
)
def test_a_failure_that_only_hurry_causes_is_none(tmp_path, when_short_of_time):
    fault = f"if turns > 1 and 0.4 < seconds < 0.45: {when_short_of_time}"
    assert check(tmp_path, fault, "--boxes", "2x2", status=0)["failures"] == []


def test_an_overrun_late_in_a_game_is_found_and_can_be_looked_at(tmp_path):
    # In a hurried turn this is late, but well within the true deadline.
    report = check(tmp_path, "if len(moves) < 5: time.sleep(0.75)", *SMALL, "--move-time", 1)
    assert kinds(report) == {"timeout"}
    for command in ("replay", "debug"):
        run_arena(*shlex.split(report["failures"][0][command])[1:], cwd=tmp_path)


def test_an_overrun_on_a_large_board_is_found(tmp_path):
    fault = "if len(moves) > 40: time.sleep(0.5)"
    report = check(tmp_path, fault, "--boxes", "1x1", "--boxes", "8x8")
    assert {(each["kind"], each["situation"][:3]) for each in report["failures"]} == {
        ("timeout", "8x8")
    }


def test_a_crash_that_needs_the_whole_time_is_found(tmp_path):
    assert kinds(check(tmp_path, "assert seconds < 0.5 or turns == 1", *SMALL)) == {"crash"}


def test_a_crash_in_a_hurried_turn_is_found(tmp_path):
    report = check(tmp_path, "assert len(moves) > 4", *SMALL)
    assert kinds(report) == {"crash"} and report["hurried_moves"] > 0


def test_an_invalid_move_in_a_hurried_turn_is_found(tmp_path):
    fault = "if len(moves) in (3, 4) and not gamestate['InvalidMove']: return None"
    assert kinds(check(tmp_path, fault, *SMALL)) == {"invalid_move"}


def test_a_fault_in_what_it_keeps_between_turns_is_found(tmp_path):
    # Asked again in that position, it has forgotten its turns, and answers well.
    assert kinds(check(tmp_path, "assert turns < 3", *SMALL)) == {"crash"}


def test_a_fault_in_what_it_keeps_between_games_is_found(tmp_path):
    fault = f"if turns == 1: pathlib.Path({str(tmp_path / 'notes')!r}).mkdir()"
    report = check(tmp_path, fault, *SMALL)
    assert (kinds(report), len(report["failures"])) == ({"crash"}, 3)


def test_a_fault_in_the_second_seat_is_found(tmp_path):
    report = check(tmp_path, "assert turns > 1 or len(moves) != 23", *SMALL)
    assert [each["situation"] for each in report["failures"]] == ["3x3 boxes, second seat"]


@pytest.mark.parametrize("board", [SMALL, ("--dots", "4x4")], ids=str)
def test_a_board_that_is_named_is_the_only_one(tmp_path, board):
    one_size = "    assert gamestate['Dimensions'] == [4, 4]\n    return"
    write(tmp_path / "bot.py", FIRST_LINE.replace("    return", one_size))
    shown = run_arena("check", "bot.py", *board, "--move-time", 60, cwd=tmp_path).stdout
    assert shown.endswith("bot passed all 4 games.\n")
