import random
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

import arena
from bots import findLegalMoves, greedy
from tests.support.bots import FIRST_LINE, write
from tests.support.command import FIXTURE_BOTS


def first_line(gamestate):
    return findLegalMoves(gamestate["Grid"])[0]


def slow(gamestate):
    time.sleep(0.02)
    return first_line(gamestate)


def lines(record):
    return [move.move for move in record.moves]


def test_functions_and_names_play():
    record = arena.play(greedy.calculate_move, "random", boxes=(3, 2))
    assert [player.name for player in record.players] == ["greedy", "random"]
    assert (len(record.moves), sum(record.result.scores)) == (17, 6)


async def test_it_works_inside_a_running_event_loop():
    assert arena.play(first_line, first_line, boxes="1x1").result.winner == 1


def test_a_seed_repeats_and_the_callers_generator_is_left_alone():
    before = random.getstate()
    games = [arena.play(FIXTURE_BOTS / "uses_numpy.py", "random", seed=seed) for seed in (1, 1, 2)]
    assert lines(games[0]) == lines(games[1]) != lines(games[2])
    assert random.getstate() == before


def test_a_bots_exception_comes_through():
    folder, path = Path.cwd(), list(sys.path)
    with pytest.raises(KeyError, match="Gird"):
        arena.play(FIXTURE_BOTS / "raises.py", "random")
    assert (Path.cwd(), sys.path) == (folder, path)


def test_a_deadline_is_enforced_only_on_request(monkeypatch):
    assert arena.play(slow, slow, boxes="1x1", move_time="5ms").result.reason == "timeout"
    monkeypatch.setattr("arena.authoring.play.DEFAULT_MOVE_MS", 5)
    assert arena.play(slow, slow, boxes="1x1").result.reason == "completed"


def test_invalid_moves_forfeit_as_in_a_tournament():
    result = arena.play(lambda gamestate: None, "random").result
    assert (result.reason, result.winner) == ("invalid_move", 1)


def test_two_files_get_their_own_helpers_and_an_edit_counts_at_once(tmp_path, capsys):
    for name in ("ann", "bob"):
        bot = FIRST_LINE.replace(
            "    return", "    import helper\n    print(helper.NAME)\n    return"
        )
        write(tmp_path / name / "bot.py", bot)
    for names in (["ann", "bob"], ["ANN", "BOB"]):
        for name in names:
            write(tmp_path / name.lower() / "helper.py", f"NAME = {name!r}")
        arena.play(tmp_path / "ann", tmp_path / "bob", boxes="1x1")
        assert capsys.readouterr().out.split() == names * 2
    assert "helper" not in sys.modules


def test_a_record_gives_the_gamestate_that_the_bot_saw_with_a_fresh_deadline():
    seen = []

    def remembers(gamestate):
        seen.append(gamestate)
        return first_line(gamestate)

    record = arena.play(remembers, remembers, boxes="2x2", opening=2)
    asked_at = time.time() * 1000
    for at, gamestate in enumerate(seen, 2):
        again = record.gamestate(at)
        assert again.pop("ResponseDeadline") >= asked_at + 999
        assert again == {key: gamestate[key] for key in gamestate if key != "ResponseDeadline"}


def test_a_record_draws_itself():
    picture = ElementTree.fromstring(arena.play("random", "random", boxes="2x2")._repr_svg_())
    assert len(picture.findall("{*}path")) == 12


def test_a_word_game_plays_too():
    assert arena.play("greedy", "random", game="boggle", min_length=3).result.reason == "completed"


@pytest.mark.parametrize(
    ("bot", "options", "message"),
    [
        ("random", {"box": "3x3"}, "Did you mean boxes?"),
        ("gredy", {}, "Did you mean greedy?"),
        (random, {}, "Give its calculate_move function"),
        (FIXTURE_BOTS / "no_function.py", {}, "defines no function calculate_move"),
    ],
)
def test_a_mistake_is_an_arena_error(bot, options, message):
    with pytest.raises(arena.ArenaError, match=message):
        arena.play(bot, "random", **options)


@pytest.mark.parametrize(
    "opening",
    [[[[0, 0], [1, 0]], [[2, 1], [2, 2]]], (((1, 0), (0, 0)), ((2, 1), (2, 2))), "0,0-1,0 2,1-2,2"],
)
def test_a_game_starts_from_the_moves_given(opening):
    record = arena.play("random", "random", opening=opening)
    assert [move.move for move in record.moves if move.opening] == [
        [[0, 0], [1, 0]],
        [[2, 1], [2, 2]],
    ]


def test_a_game_goes_on_from_the_middle_of_another():
    first = arena.play("random", "random", boxes="3x3", seed=1)
    second = arena.play("greedy", "greedy", boxes="3x3", opening=first.moves[:20])
    assert lines(second)[:20] == lines(first)[:20] and second.result.reason == "completed"
    assert [move.seat for move in second.moves[:21]] == [move.seat for move in first.moves[:21]]


@pytest.mark.parametrize(
    ("opening", "words"),
    [
        ([[[0, 0], [1, 0]]] * 2, "In the opening, move 2 is not legal on 1x1 boxes"),
        ([[0, 0], [1, 0]], "move 1 is not legal"),
        ("0,0-1,0 0,0-0,1 0,1-1,1 1,0-1,1", "move 4 ends the game"),
        (1.5, "a whole number or a list of moves"),
    ],
)
def test_a_bad_opening_is_refused_with_the_cause(opening, words):
    with pytest.raises(arena.ArenaError, match=words):
        arena.play("random", "random", boxes="1x1", opening=opening)


def test_a_pair_of_times_is_a_clock_for_each():
    record = arena.play(slow, slow, boxes="1x1", move_time=(60, "5ms"))
    assert [player.move_ms for player in record.players] == [60_000, 5]
    assert (record.result.reason, record.result.winner) == ("timeout", 0)
