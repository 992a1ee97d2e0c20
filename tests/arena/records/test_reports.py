"""`bots.report`, from the bot to the record, the terminal and the site."""

import json
import sys
import time

import numpy as np
import orjson
import pytest

import arena
from arena.authoring.in_process import FunctionAdapter, referee_here
from arena.execution.job import GameJob
from arena.packages.source import BotSource
from arena.protocol.reports import CUT, MAX_NAMES, MAX_TEXT_BYTES_A_GAME, fitted
from arena.records.privacy import redacted
from bots import findLegalMoves, report
from tests.support.bots import games_of, package, write
from tests.support.command import read_games, run_arena


def reporting(**facts):
    def bot(gamestate):
        report(**facts)
        return findLegalMoves(gamestate["Grid"])[0]

    return bot


def test_a_report_stays_with_its_own_move_and_is_its_owners_alone():
    game = arena.play(reporting(depth=3), "random", boxes="2x2", seed=1)
    expected = [None if move.seat else {"depth": 3} for move in game.moves]
    assert [move.report for move in game.moves] == expected
    assert "depth" in redacted(game, [0]).to_json()
    assert '"report"' not in redacted(game, [1]).to_json()


def test_whatever_is_reported_becomes_a_number_or_text():
    class Broken:
        def __str__(self):
            raise ValueError

    facts = {"a": np.int8(3), "b": np.float32(0.5), "c": -np.inf, "d": [1, 2], "e": Broken()}
    facts |= {"f": True, "g": None, "h": 2**70, "\ud800" * 50: "\ud800"}
    expected = {"a": 3, "b": 0.5, "c": "-inf", "d": "[1, 2]", "e": "a Broken"}
    expected |= {"f": True, "g": None, "h": 2.0**70, "?" * 40: "?"}
    game = arena.play(reporting(**facts), "random", boxes="1x1")
    assert json.loads(game.to_json())["moves"][0]["report"] == expected


@pytest.mark.parametrize("letter", ["a", "語", "\0"])
def test_a_confined_bots_text_is_cut_with_a_mark_and_numbers_are_kept_to_the_end(letter):
    bots = [BotSource("ann", "remote", ""), BotSource("bob", "upload", "")]
    spec = GameJob.of(bots, "dots", {"dots": [4, 4], "move_ms": 1000}).spec
    adapter = FunctionAdapter(reporting(why=letter * 10**5, nodes=5))
    game = referee_here(spec, [adapter, adapter], enforce=False)
    assert len(game.to_json().encode()) < 3 * MAX_TEXT_BYTES_A_GAME
    reports = [move.report for move in game.moves if move.seat == 0]
    assert all(each["why"].endswith(CUT) and each["nodes"] == 5 for each in reports)
    kept = len(orjson.dumps("".join(each["why"].removesuffix(CUT) for each in reports))) - 2
    assert MAX_TEXT_BYTES_A_GAME - 10 < kept <= MAX_TEXT_BYTES_A_GAME


def test_the_users_own_bot_keeps_all_its_text():
    game = arena.play(reporting(why="a" * 50_000), "random", boxes="2x2", seed=1)
    assert {len(move.report["why"]) for move in game.moves if move.seat == 0} == {50_000}


def test_a_bot_that_reports_tokens_is_asked_again_three_times_and_they_add_up():
    [forfeit] = arena.play(lambda _: report(output_tokens=5, why="?"), "random").result.forfeits
    assert (forfeit.invalid, forfeit.report["output_tokens"]) == (4, 20)
    assert forfeit.report["why"].count("[Asked again. You sent None") == 3


def test_a_late_answer_in_this_process_keeps_its_report_for_its_owner():
    game = arena.play(lambda _: report(depth=9) or time.sleep(0.1), "random", move_time="10ms")
    [forfeit] = game.result.forfeits
    assert (forfeit.reason, forfeit.report) == ("timeout", {"depth": 9})
    assert "depth" not in redacted(game, [1]).to_json()


def test_a_turn_that_never_ends_keeps_its_report(tmp_path):
    package(
        tmp_path / "late", "import bots, time", "bots.report(why='y' * 80_000); time.sleep(600)"
    )
    options = ("--games", 1, "--boxes", "1x1", "--move-time", "200ms", "--log", "log")
    run_arena("match", "late", "random", *options, cwd=tmp_path)
    [forfeit] = read_games(tmp_path / "log")[0]["result"]["forfeits"]
    assert (forfeit["reason"], forfeit["report"]) == ("timeout", {"why": "y" * 80_000})
    assert "calculate_move" in forfeit["detail"] and "yyy" not in forfeit["detail"]
    assert run_arena("replay", "log", cwd=tmp_path).stdout.count("y") > 80_000


def test_too_many_names_are_cut_with_a_mark():
    kept = fitted({f"n{number}": number for number in range(1000)})
    assert len(kept) == MAX_NAMES and "more than" in kept[CUT] and fitted(kept) == kept


def test_a_file_and_a_program_report_into_the_log_and_the_replay(tmp_path):
    each_move = (
        "bots.report(depth=1, why='\\x1b[31m' + 'x' * 10**6); bots.report(depth=2, value=1.5)"
    )
    package(tmp_path / "file", "import bots", each_move)
    program = """
        import json, sys
        print("ready", flush=True)
        for line in sys.stdin:
            print('report {"nodes": 51000, "value": Infinity}\\nreport {"value": -2}')
            print('report depth=3')
            print(next(each for each in json.loads(line)["Grid"] if each[2] < 0), flush=True)
    """
    command = f'program=exec:"{sys.executable}" "{write(tmp_path / "program.py", program)}"'
    options = ("--games", 1, "--boxes", "2x2", "--move-time", 60, "--log", "log")
    run_arena("match", "file", command, *options, cwd=tmp_path)
    [(game, seat)] = games_of("program", read_games(tmp_path / "log"))
    assert game["result"]["reason"] == "completed"
    for move in game["moves"]:
        if move["seat"] == seat:
            assert move["report"] == {"nodes": 51000, "value": -2, "not a JSON object": "depth=3"}
        else:
            assert (move["report"]["depth"], move["report"]["value"]) == (2, 1.5)
    shown = run_arena("replay", "log", cwd=tmp_path).stdout
    assert "depth 2, value +1.5" in shown and "nodes 51,000, value -2" in shown
    assert "\x1b" not in shown
