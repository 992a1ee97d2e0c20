import json
import os

import numpy as np
import pytest

import arena
from arena.learn import move_of, observe
from tests.support.command import refusal, run_arena
from tests.support.learning import Oracle
from tests.support.solving import record_of, without_numba


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder with a tournament, in its store and in a log."""
    folder = tmp_path_factory.mktemp("played")
    options = ("--boxes", "3x2", "--games", 2, "--opening", 2, "--move-time", 60, "--seed", 1)
    bots = ("random", "greedy", "safe-move")
    run_arena("tournament", *bots, *options, "--concurrency", 1, "--log", "log.jsonl", cwd=folder)
    return folder


def export(*arguments, cwd):
    """The arrays, and what the command said."""
    said = run_arena("export", *arguments, "--output", "out.npz", cwd=cwd).stderr
    with np.load(cwd / "out.npz") as file:
        return dict(file), " ".join(said.split())


def write_log(folder, *records):
    (folder / "log.jsonl").write_text("".join(f"{record.to_json()}\n" for record in records))
    return "log.jsonl"


def game_on(boxes):
    return arena.play("random", "greedy", boxes=boxes, seed=1)


def test_each_row_is_a_chosen_move_as_its_bot_and_open_spiel_saw_it(played):
    data, said = export("--format", "npz", cwd=played)
    assert said == "Wrote 90 positions of 6 games to out.npz."
    assert data["boxes"].tolist() == [3, 2]
    records = sorted(arena.read_log(played / "log.jsonl"), key=lambda record: record.id)
    rows = iter(range(90))
    for number, record in enumerate(records):
        oracle, empty = Oracle(3, 2), record.gamestate(0)
        lines = [move_of(action, empty) for action in range(17)]
        for at, move in enumerate(record.moves):
            if not move.opening:
                row = next(rows)
                seen = data["observations"][row].tolist()
                assert seen == oracle.observation(move.seat)
                assert seen == observe(record.gamestate(at))[0].tolist()
                assert data["masks"][row].tolist() == oracle.mask.tolist()
                margin = record.result.scores[move.seat] - record.result.scores[1 - move.seat]
                expected = {
                    "actions": lines.index(move.move),
                    "outcomes": np.sign(margin),
                    "margins": margin,
                    "seats": move.seat,
                    "games": number,
                    "game_ids": record.id,
                    "at": at,
                }
                assert {name: data[name][row] for name in expected} == expected
            oracle.state.apply_action(lines.index(move.move))
    assert next(rows, None) is None


def test_a_log_gives_what_the_store_does_and_replaces_an_older_export(played):
    stored, logged = (export(source, cwd=played)[0] for source in ("--all", "log.jsonl"))
    np.testing.assert_equal(logged, stored)
    assert set(export(2, cwd=played)[0]["game_ids"]) == {2}


def test_it_is_narrowed_to_one_bots_moves(played):
    data, _ = export("--bot", "greedy", cwd=played)
    assert set(zip(data["game_ids"], data["at"], strict=True)) == {
        (record.id, at)
        for record in arena.read_log(played / "log.jsonl")
        for at, move in enumerate(record.moves)
        if record.players[move.seat].name == "greedy" and not move.opening
    }


def perfect_margin(state, seat, known):
    """By plain minimax in OpenSpiel."""
    if state.is_terminal():
        return state.returns()[seat]
    key = str(state), state.current_player(), seat
    if key not in known:
        margins = [perfect_margin(state.child(each), seat, known) for each in state.legal_actions()]
        known[key] = max(margins) if state.current_player() == seat else min(margins)
    return known[key]


def test_exact_values_are_those_of_a_full_search(tmp_path):
    log = write_log(tmp_path, game_on("3x1"))
    data, said = export(log, "--values", "--time", "60s", cwd=tmp_path)
    assert said.endswith("Solved 10 of the positions exactly.")
    state, known = Oracle(3, 1).state, {}
    for row, (seat, action) in enumerate(zip(data["seats"], data["actions"], strict=True)):
        best = state.child(data["best_actions"][row])
        assert data["values"][row] == perfect_margin(state, seat, known)
        assert data["values"][row] == perfect_margin(best, seat, known)
        state.apply_action(action)
        assert data["action_values"][row] == perfect_margin(state, seat, known)


def test_what_is_out_of_the_solvers_reach_is_marked(tmp_path):
    data, said = export(write_log(tmp_path, game_on("7x7")), "--values", cwd=tmp_path)
    unsolved = np.isnan(data["values"])
    assert unsolved[0]
    assert (unsolved == np.isnan(data["action_values"])).all()
    assert (unsolved == (data["best_actions"] == -1)).all()
    assert f"Solved {(~unsolved).sum()} of the positions exactly. A longer --time" in said


def test_it_says_what_it_left_out(tmp_path):
    forfeited = record_of((3, 3), [[[0, 0], [1, 0]]])
    boggle = arena.play("random", "random", game="boggle")
    log = write_log(tmp_path, game_on("2x2"), forfeited, game_on("1x2"), boggle)
    assert "several boards, such as 2x2 and 1x2" in refusal(
        "export", log, "--output", "out.npz", cwd=tmp_path
    )
    assert os.listdir(tmp_path) == [log]  # noqa: PTH208
    assert export(log, "--boxes", "2x2", cwd=tmp_path)[1] == (
        "Wrote 12 positions of 1 game to out.npz. Left out 1 game that ended in a forfeit, "
        "1 game on 1x2 boxes, 1 game of Boggle."
    )


def test_a_log_written_by_another_program_gives_the_same_arrays(tmp_path):
    record = game_on("3x2")
    clean, _ = export(write_log(tmp_path, record), cwd=tmp_path)
    game = json.loads(record.to_json())
    for move in game["moves"]:
        move["move"] = [*move["move"][::-1], -1]
    (tmp_path / "other.json").write_text(json.dumps([game], indent=2), encoding="utf-16")
    np.testing.assert_equal(export("other.json", cwd=tmp_path)[0], clean)


def test_a_bad_game_is_named_and_the_older_export_stays(tmp_path):
    good, bad = game_on("2x2"), game_on("2x2")
    export(write_log(tmp_path, good), cwd=tmp_path)
    before = (tmp_path / "out.npz").read_bytes()
    bad.moves[1].move = bad.moves[0].move
    said = refusal("export", write_log(tmp_path, good, bad), "--output", "out.npz", cwd=tmp_path)
    assert "log.jsonl, line 2: move 2 is not legal" in said
    assert (tmp_path / "out.npz").read_bytes() == before


def test_it_does_not_write_over_a_policys_weights(played):
    np.savez(played / "weights.npz", w=[1])
    assert "is not an export" in refusal("export", "--output", "weights.npz", cwd=played)
    with np.load(played / "weights.npz") as weights:
        assert list(weights) == ["w"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--format npz", "needs an --output whose name ends in .npz"),
        ("--format npy --output a.npy", "Did you mean npz?"),
        ("--format jsonl --output a.npz", "no name for a match log"),
        ("--bot greedy", "--bot is for training data"),
        ("--time 1s --output a.npz", "Add --values"),
        ("--bot gredy --output a.npz", "Did you mean greedy?"),
        ("--boxes 5x5 --output a.npz", "left out 6 games on 3x2 boxes"),
        ("missing.jsonl --output a.npz", "Cannot read missing.jsonl"),
        ("--output missing/a.npz", "Cannot write missing/a.npz"),
    ],
)
def test_a_mistake_gets_one_line(played, arguments, cause):
    assert cause in refusal("export", *arguments.split(), cwd=played)
    assert not list(played.glob("a.*"))


def test_only_the_values_need_the_engine(played, tmp_path):
    options = {"cwd": played, "env": os.environ | without_numba(tmp_path)}
    command = ("export", "--output", tmp_path / "a.npz")
    assert 'pip install ".[engine]"' in refusal(*command, "--values", **options)
    assert "Wrote 90 positions" in run_arena(*command, **options).stderr
