"""Environments that are copied in mid-game, the quick opponents, and games from given positions."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

import arena
from arena import ArenaError
from arena.learn import BatchEnv, gymnasium_env, observe, pettingzoo_env
from arena.records.record import verify
from bots import greedy, random_move, safe_move
from tests.support.bots import write

COPIERS = pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))],
    ids=["copy", "pickle"],
)
COUNTING = """
    import random
    turns = []
    def calculate_move(gamestate):
        turns.append(random.randrange(5))
        moves = findLegalMoves(gamestate["Grid"])
        return moves[sum(turns) % len(moves)]
"""


def finish(env):
    seen, is_over = [], False
    while not is_over:
        observation, reward, is_over, *_ = env.step(env.action_masks().argmax())
        seen.append((observation.tolist(), reward))
    verify(env.record)
    return seen, [(move.seat, move.move, move.opening) for move in env.record.moves]


@COPIERS
@pytest.mark.parametrize("opponent", ["greedy", "safe-move", safe_move.calculate_move, None])
def test_a_copy_plays_on_as_the_original_does_and_into_later_games(tmp_path, duplicate, opponent):
    env = gymnasium_env(opponent or write(tmp_path / "bot.py", COUNTING), "3x3", opening=2)
    duplicate(env).reset()
    env.reset(seed=1)
    for _ in range(3):
        env.step(env.action_masks().argmax())
    twin, other = duplicate(env), duplicate(env)
    other.step(np.flatnonzero(other.action_masks())[-1])
    assert finish(twin) == finish(env) != finish(other)
    assert duplicate(env).record.moves == env.record.moves
    assert twin.reset()[1]["seat"] == env.reset()[1]["seat"]
    assert finish(twin) == finish(env)


def test_a_copy_does_not_go_on_against_a_file_that_has_changed(tmp_path):
    env = gymnasium_env(write(tmp_path / "bot.py", COUNTING), "2x2", seat=0)
    env.reset(seed=0)
    saved = pickle.dumps(env)
    write(tmp_path / "bot.py", "from bots.greedy import calculate_move")
    twin = pickle.loads(saved)
    with pytest.raises(ArenaError, match="has changed since this game began"):
        twin.step(0)
    twin.reset()
    finish(twin)
    assert (
        twin.record.players[1].version
        == arena.play("random", tmp_path / "bot.py").players[1].version
    )


@COPIERS
def test_a_pettingzoo_copy_plays_on_as_the_original_does(duplicate):
    def rest(env):
        for _ in env.agent_iter():
            seen, reward, is_over, *_ = env.last()
            yield seen["observation"].tolist(), reward
            env.step(None if is_over else seen["action_mask"].argmax())

    env = pettingzoo_env("3x2", reward="boxes")
    env.reset()
    for action in (0, 3, 9, 10, 5):
        env.step(action)
    assert list(rest(duplicate(env))) == list(rest(env)) != []


@pytest.mark.parametrize("boxes", ["1x1", "4x2", "5x5"])
@pytest.mark.parametrize(("name", "module"), [("greedy", greedy), ("random", random_move)])
def test_a_quick_opponent_makes_the_house_bots_very_moves(name, module, boxes):
    quick, real = (gymnasium_env(bot, boxes, opening=1) for bot in (name, module.calculate_move))
    for seed in range(15):
        for env in (quick, real):
            env.reset(seed=seed)
            env.action_space.seed(seed)
            while not env.step(env.action_space.sample(env.action_masks().view(np.int8)))[2]:
                pass
        assert [move.move for move in quick.record.moves] == [m.move for m in real.record.moves]
        assert quick.record.result == real.record.result


def test_the_action_space_draws_and_refuses_what_discrete_does():
    ours, theirs = gymnasium_env(boxes="1x1").action_space, gymnasium.spaces.Discrete(4, seed=1)
    ours.seed(1)
    for mask in [None, *np.random.default_rng(0).integers(0, 2, (60, 4), np.int8)]:
        assert ours.sample(mask) == theirs.sample(mask)
    for mask in (np.ones(5, np.int8), np.full(4, 2, np.int8), np.ones(4)):
        with pytest.raises((AssertionError, TypeError, ValueError)):
            ours.sample(mask)


@pytest.mark.parametrize("reward", ["win", "boxes"])
def test_a_batch_plays_on_from_given_positions_and_goes_back_to_them(reward):
    env, other = (BatchEnv(32, "3x2", reward=reward) for _ in range(2))
    for _ in range(13):
        start, *_ = env.step(env.sample())
    seats = env.seats
    assert (other.reset(start, seats)[0] == start).all() and 0 < seats.sum() < 32
    for left in (3, 2, 1, 0):
        actions = env.sample()
        ours, theirs = other.step(actions), env.step(actions)
        assert all(map(np.array_equal, ours[0 if left else 2 :], theirs[0 if left else 2 :]))
    assert (ours[0] == start).all() and (other.seats == seats).all() and ours[3].all()
    assert other.reset()[1].all()


def test_a_batch_starts_from_gamestates():
    game = arena.play("greedy", "greedy", boxes="3x2", seed=1)
    gamestates = [game.gamestate(at) for at in (0, 9, 16)]
    seen = [observe(gamestate)[0].tolist() for gamestate in gamestates]
    env = BatchEnv(3, "3x2")
    assert env.reset(gamestates)[0].tolist() == seen
    assert env.reset(gamestates[1])[0].tolist() == env.reset(seen[1])[0].tolist() == [seen[1]] * 3
    with pytest.raises(ArenaError, match="on 2x3 boxes"):
        BatchEnv(3, "2x3").reset(gamestates)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 1, 1, 1, 0],), "6 zeros and ones"),
        (([1, 1, 1, 2, 0, 0],), "6 zeros and ones"),
        (([[1, 1, 1, 1, 0, 0]] * 3,), "Give 2 positions"),
        ((7,), "Give 2 positions"),
        (([[1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 1, 0]],), "position 1, the boxes"),
        (([0, 0, 0, 0, 1, 0],), "the game is over"),
        (([1, 1, 1, 1, 0, 0], 2), "seats must be"),
        ((None, 1), "with positions"),
    ],
)
def test_a_wrong_position_is_named(arguments, cause):
    with pytest.raises(ArenaError, match=cause):
        BatchEnv(2, "1x1").reset(*arguments)
