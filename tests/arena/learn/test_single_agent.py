import random
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from arena import ArenaError
from arena.learn import gymnasium_env, move_of, observe
from arena.records.record import verify
from tests.support.bots import RANDOM_LINE, package, write
from tests.support.learning import BOARDS, Oracle


def play_first_lines(env, seed=None):
    env.reset(seed=seed)
    while not env.step(env.action_masks().argmax())[2]:
        pass
    return env.record


def moves_in(record):
    return [(move.seat, move.move) for move in record.moves]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"opponent": "random", "boxes": "1x1", "render_mode": "ansi"},
        {"opponent": "safe-move", "boxes": (3, 2), "seat": 1, "opening": 3, "reward": "boxes"},
    ],
    ids=["default", "tiny", "options"],
)
def test_it_passes_gymnasiums_checks_which_include_seeding(arguments):
    with gymnasium_env(**arguments) as env:
        check_env(env)


@pytest.mark.parametrize(("seat", "reward"), [(0, "win"), (1, "win"), (0, "boxes"), (1, "boxes")])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_it_agrees_with_open_spiel_after_every_move(board, seat, reward):
    oracle, rng = Oracle(*board), np.random.default_rng(3)

    def choose(mover):
        assert oracle.state.current_player() == mover
        action = rng.choice(oracle.state.legal_actions())
        oracle.state.apply_action(action)
        return action

    env = gymnasium_env(lambda gs: move_of(choose(1 - seat), gs), board, seat=seat, reward=reward)
    observation, info = env.reset(seed=0)
    while not oracle.state.is_terminal():
        assert observation.tolist() == oracle.observation(seat)
        assert env.action_masks().tolist() == info["action_mask"].tolist() == oracle.mask.tolist()
        lead = oracle.lead(seat)
        observation, earned, terminated, truncated, info = env.step(choose(seat))
        assert earned == oracle.reward(reward, seat, lead)
        assert (terminated, truncated) == (oracle.state.is_terminal(), False)
    assert observation.tolist() == oracle.observation(seat)
    verify(env.record)


def test_a_seed_decides_the_seats_the_openings_and_the_opponents_moves(tmp_path):
    bot = write(tmp_path / "bot.py", RANDOM_LINE)

    def games(seed):
        with gymnasium_env(bot, "2x2", opening=2) as env:
            records = [play_first_lines(env, None if game else seed) for game in range(8)]
        random.random()  # the learner's own draws must not matter
        assert {record.players[0].name for record in records} == {"agent", "bot"}
        assert all(sum(move.opening for move in record.moves) == 2 for record in records)
        return [moves_in(record) for record in records]

    assert games(1) == games(1) != games(2)


def test_it_leaves_the_learners_generators_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    play_first_lines(gymnasium_env("random", "2x2"))
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_the_opponent_may_be_a_package_with_data(tmp_path):
    top = "PLACE = int(open('place.txt').read())"
    move = "return findLegalMoves(gamestate['Grid'])[PLACE]"
    bot = package(tmp_path / "last", top, move, {"place.txt": "-1"})
    with gymnasium_env(bot, "1x1", seat=1) as env:
        assert env.reset()[1]["action_mask"].tolist() == [1, 1, 1, 0]


def test_the_opponent_may_be_a_program(tmp_path):
    program = """
        import json, sys
        print("ready", flush=True)
        for line in sys.stdin:
            print(next(each for each in json.loads(line)["Grid"] if each[2] < 0), flush=True)
    """
    command = f'exec:"{sys.executable}" "{write(tmp_path / "program.py", program)}"'
    with gymnasium_env(command, "2x2") as env:
        env.reset()  # a game that is given up must not put it out of step
        assert [play_first_lines(env).result.reason for _ in range(2)] == ["completed"] * 2


@pytest.mark.parametrize(("reward", "penalty"), [("win", -1), ("boxes", -4)])
def test_a_drawn_line_loses_the_game(reward, penalty):
    env = gymnasium_env("random", "2x2", reward=reward)
    env.reset(seed=0)
    action = env.action_masks().argmax()
    assert env.step(action)[4]["illegal_action"] is False
    _, earned, terminated, _, info = env.step(action)
    assert (earned, terminated, info["illegal_action"]) == (penalty, True, True)
    assert env.record.result.forfeit_of(info["seat"]).reason == "invalid_move"
    assert play_first_lines(env).result.reason == "completed"


def test_a_step_out_of_order_or_out_of_the_space_gets_gymnasiums_errors():
    env = gymnasium_env("random", "1x1")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    for action in (4, -1, 1.5, None, "1"):
        with pytest.raises(gymnasium.error.InvalidAction, match="from 0 to 3"):
            env.step(action)
    play_first_lines(env)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_the_opponents_exception_comes_through_and_the_next_game_is_whole():
    faults = [KeyError("grid")]

    def opponent(gamestate):
        if faults:
            raise faults.pop()
        return move_of(observe(gamestate)[1].argmax(), gamestate)

    env = gymnasium_env(opponent, "2x2", seat=0)
    with pytest.raises(KeyError, match="grid"):
        play_first_lines(env)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(5)
    assert play_first_lines(env).result.reason == "completed"


def test_an_opponent_without_a_legal_move_is_an_error_and_no_win():
    with pytest.raises(ArenaError, match=r"The opponent lambda forfeited: .*`return` missing"):
        play_first_lines(gymnasium_env(lambda gamestate: None, "2x2"))


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_gymnasium_makes_vectors_of_it(mode):
    spec = gymnasium_env("greedy", "2x2").spec
    options = {"context": "spawn"} if mode == "async" else {}
    envs = gymnasium.make_vec(spec, 2, mode, options)
    try:
        _, infos = envs.reset(seed=0)
        games = 0
        for _ in range(30):
            _, _, terminated, _, infos = envs.step(infos["action_mask"].argmax(axis=1))
            games += terminated.sum()
            assert not infos.get("illegal_action", np.False_).any()
        assert games >= 4
    finally:
        envs.close()


def test_it_draws_the_board(capsys):
    env = gymnasium_env("random", "1x1", seat=0, render_mode="ansi")
    env.reset()
    gymnasium_env("random", "1x1", seat=0, render_mode="human").reset()
    assert capsys.readouterr().out == f"{env.render()}\n\n"
    empty = env.render()
    env.step(0)
    assert env.render() != empty


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"opponent": "gredy"}, "greedy"),
        ({"opponent": 3}, "is no bot"),
        ({"seat": 2}, "seat must be"),
        ({"opening": -1}, "opening must be"),
        ({"opening": 50}, "holds only"),
        ({"move_time": "soon"}, "move_time"),
        ({"render_mode": "rgb_array"}, "ansi, human"),
    ],
)
def test_a_wrong_argument_is_named_at_once(arguments, cause):
    with pytest.raises(ArenaError, match=cause):
        gymnasium_env(**arguments)
