"""`arena new`, `arena check` and `arena compare`."""

import shlex

import pytest

import arena
from tests.support.bots import FIRST_LINE, write
from tests.support.command import FIXTURE_BOTS, arena_json, refusal, run_arena

PATIENT = ("--move-time", 60, "--seed", 1)


def test_a_new_bot_passes_the_check_and_is_never_overwritten(tmp_path):
    run_arena("new", "mybot.py", cwd=tmp_path)
    shown = run_arena("check", "mybot.py", *PATIENT, cwd=tmp_path).stdout
    for expected in ("6x3 boxes, second seat", "late in the game", "of the 60 s allowed"):
        assert expected in shown
    assert shown.endswith("mybot passed all 10 games.\n")
    write(tmp_path / "mybot.py", "my work")
    assert "exists already" in refusal("new", "mybot.py", cwd=tmp_path)
    assert (tmp_path / "mybot.py").read_text() == "my work"


@pytest.mark.parametrize("house_bot", ["greedy", "chain-analysis"])
def test_a_copy_of_a_house_bot_plays_as_that_bot(tmp_path, house_bot):
    run_arena("new", "copy", "--from", house_bot, cwd=tmp_path)
    records = [
        arena.play(bot, "random", boxes="3x3", seed=1, move_time=60)
        for bot in (tmp_path / "copy.py", house_bot)
    ]
    assert [move.move for move in records[0].moves] == [move.move for move in records[1].moves]


def check(folder, text, *options):
    write(folder / "bot.py", text)
    return arena_json("check", "bot.py", *PATIENT, *options, cwd=folder, status=1)


def test_swapped_coordinates_get_a_hint(tmp_path):
    swapped = FIRST_LINE.replace("return ", "return [dot[::-1] for dot in ").replace("[0]", "[0]]")
    assert "x and y look swapped" in check(tmp_path, swapped)["hint"]


def test_an_invalid_move_fails_even_when_it_is_put_right(tmp_path):
    report = check(tmp_path, (FIXTURE_BOTS / "corrects_itself.py").read_text())
    assert ({each["kind"] for each in report["failures"]}, report["hint"]) == (
        {"invalid_move"},
        None,
    )


def test_a_bug_on_oblong_boards_is_found_and_can_be_replayed(tmp_path):
    square_only = "    assert len(set(gamestate['Dimensions'])) == 1\n    return"
    failures = check(tmp_path, FIRST_LINE.replace("    return", square_only))["failures"]
    assert {each["situation"][:3] for each in failures} == {"6x3", "3x6"}
    replay = run_arena(*shlex.split(failures[0]["replay"])[1:], cwd=tmp_path).stdout
    assert "AssertionError (bot.py, line 2)" in replay


def test_a_bot_that_does_not_load_is_tried_once(tmp_path):
    [failure] = check(tmp_path, "import pandaz")["failures"]
    assert (failure["situation"], failure["kind"]) == ("loading its file", "crash")


def test_a_timeout_is_reported(tmp_path):
    write(tmp_path / "bot.py", "import time\ndef calculate_move(gamestate): time.sleep(600)")
    shown = run_arena("check", "bot.py", "--move-time", "150ms", cwd=tmp_path, status=1).stdout
    assert "It ran out of time" in shown


def compare(folder, *arguments):
    return arena_json("compare", *arguments, "--boxes", "3x3", *PATIENT, cwd=folder)


@pytest.mark.parametrize(("new", "old"), [("safe-move", "random"), ("random", "safe-move")])
def test_the_stronger_bot_is_named_and_play_stops(tmp_path, new, old):
    report = compare(tmp_path, new, old)
    assert report["stronger"] == "safe-move"
    assert report["conclusion"].startswith("safe-move is stronger than random, with 95% confidence")
    assert 2 * sum(report["pairs"]) <= report["games"] < 2000


def test_a_bot_is_not_stronger_than_itself(tmp_path):
    assert compare(tmp_path, "greedy", "greedy")["verdict"] == "no difference"


def test_at_the_limit_it_is_undecided(tmp_path):
    report = compare(tmp_path, "greedy", "random", "--games", 5)
    assert (report["verdict"], report["games"]) == ("undecided", 4)


def test_repeated_pairs_are_no_evidence(tmp_path):
    write(tmp_path / "first.py")
    write(tmp_path / "last.py", FIRST_LINE.replace("[0]", "[-1]"))
    report = compare(tmp_path, "first.py", "last.py", "--opening", 0, "--games", 40)
    assert (report["verdict"], sum(report["pairs"])) == ("undecided", 1)
