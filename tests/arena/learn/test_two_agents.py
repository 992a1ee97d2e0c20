import copy

import numpy as np
import pytest
from pettingzoo import test as pettingzoo_tests

from arena.learn import pettingzoo_env
from tests.support.learning import BOARDS, Oracle


# It says these of every game with an action mask but those on a list of its own.
@pytest.mark.filterwarnings(
    "error",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
)
@pytest.mark.parametrize("reward", ["win", "boxes"])
@pytest.mark.parametrize("boxes", ["1x1", "3x2", "5x5"])
def test_it_passes_pettingzoos_api_test(boxes, reward):
    pettingzoo_tests.api_test(pettingzoo_env(boxes, reward=reward), num_cycles=200)


def test_it_passes_pettingzoos_seed_and_render_tests():
    pettingzoo_tests.seed_test(pettingzoo_env)
    pettingzoo_tests.render_test(pettingzoo_env)


@pytest.mark.parametrize("reward", ["win", "boxes"])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_it_agrees_with_open_spiel_after_every_move(board, reward):
    env, oracle = pettingzoo_env(board, reward=reward), Oracle(*board)
    rng, returns = np.random.default_rng(2), [0, 0]
    env.reset()
    for agent in env.agent_iter():
        seen, earned, terminated, truncated, _ = env.last()
        seat = env.possible_agents.index(agent)
        returns[seat] += earned
        assert returns[seat] == oracle.reward(reward, seat, 0)
        assert (terminated, truncated) == (oracle.state.is_terminal(), False)
        assert seen["observation"].tolist() == oracle.observation(seat)
        assert seen["action_mask"].tolist() == oracle.mask.tolist()
        if terminated:
            env.step(None)
            continue
        assert seat == oracle.state.current_player()
        assert not env.observe(env.possible_agents[1 - seat])["action_mask"].any()
        action = rng.choice(oracle.state.legal_actions())
        env.step(action)
        oracle.state.apply_action(action)
    assert returns == [oracle.reward(reward, seat, 0) for seat in (0, 1)]


def test_a_drawn_line_ends_the_game_as_in_pettingzoos_own():
    env = pettingzoo_env("2x2")
    env.reset()
    env.step(3)
    env.step(3)
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, *_ = env.last()
        assert terminated
        env.step(None)
    assert rewards == {"player_0": 0, "player_1": -1}
    env.reset()
    assert env.last()[0]["action_mask"].all()


def test_an_action_outside_the_space_or_before_reset_is_refused():
    env = pettingzoo_env("2x2")
    with pytest.raises(AssertionError, match="reset"):
        env.step(0)
    env.reset()
    with pytest.raises(AssertionError, match="not in action space"):
        env.step(12)


def test_a_search_can_play_on_in_a_copy():
    env = pettingzoo_env("2x2")
    env.reset()
    env.step(0)
    env.last()
    other = copy.deepcopy(env)
    other.step(1)
    assert [each.last()[0]["action_mask"].sum() for each in (env, other)] == [11, 10]
