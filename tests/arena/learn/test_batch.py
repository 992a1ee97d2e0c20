import numpy as np
import pytest

from arena import ArenaError
from arena.learn import BatchEnv
from tests.support.learning import BOARDS, Oracle


@pytest.mark.parametrize("reward", ["win", "boxes"])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_it_agrees_with_open_spiel_after_every_move_of_two_games(board, reward):
    env = BatchEnv(4, board, seed=1, reward=reward)
    oracles = [Oracle(*board) for _ in range(env.count)]
    observations, masks = env.reset()
    for _ in range(2 * masks.shape[1]):
        seats = [oracle.state.current_player() for oracle in oracles]
        assert env.seats.tolist() == seats
        actions = env.sample()
        before = observations, masks
        observations, masks, rewards, done = env.step(actions)
        for game, (oracle, seat) in enumerate(zip(oracles, seats, strict=True)):
            assert before[0][game].tolist() == oracle.observation(seat)
            assert before[1][game].tolist() == oracle.mask.tolist()
            lead = oracle.lead(seat)
            oracle.state.apply_action(actions[game])
            assert rewards[game] == oracle.reward(reward, seat, lead)
            assert done[game] == oracle.state.is_terminal()
            if done[game]:
                oracles[game] = Oracle(*board)


def test_the_arrays_have_the_documented_shapes_and_types():
    env = BatchEnv(3)
    assert [(each.shape, each.dtype) for each in env.step(env.sample())] == [
        ((3, 110), np.int8),
        ((3, 60), np.bool_),
        ((3,), np.float32),
        ((3,), np.bool_),
    ]


def test_the_largest_board_counts_its_boxes_without_overflow():
    env, total = BatchEnv(2, "30x30", reward="boxes"), 0
    for _ in range(2 * 30 * 31):
        *_, rewards, done = env.step(env.sample())
        total += rewards
    assert (total.tolist(), done.tolist()) == ([900, 900], [True, True])


@pytest.mark.parametrize(("reward", "penalty"), [("win", -1), ("boxes", -4)])
def test_a_drawn_line_loses_that_game_alone_and_it_starts_again(reward, penalty):
    env = BatchEnv(2, "2x2", reward=reward)
    empty, _ = env.reset()
    for action in (0, 2, 6):
        env.step([action, action])
    observations, _, rewards, done = env.step([6, 1])
    assert (rewards.tolist(), done.tolist()) == ([penalty, 0], [True, False])
    assert (observations[0] == empty[0]).all()
    assert np.flatnonzero(observations[1, :12] == 0).tolist() == [0, 1, 2, 6]
    assert env.step([7, 7])[0][:, 12:].sum(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([0, 12], "12 is no action. On 2x2 boxes, give a whole number from 0 to 11"),
        ([-1, 0], "-1 is no action"),
        ([0], r"in the shape \(1,\)"),
        ([[0], [1]], r"in the shape \(2, 1\)"),
        ([0.0, 1.0], "are float64"),
        ([True, False], "are bool"),
        (None, "one whole number for each game"),
    ],
)
def test_what_is_no_action_is_refused_and_changes_nothing(actions, cause):
    env = BatchEnv(2, "2x2")
    with pytest.raises(ArenaError, match=cause):
        env.step(actions)
    assert env.step([3, 3])[1].sum(axis=1).tolist() == [11, 11]


@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.uint64])
def test_actions_may_be_of_any_whole_type(kind):
    masks = BatchEnv(2, "1x1").step(np.array([1, 3], kind))[1]
    assert np.argwhere(~masks).tolist() == [[0, 1], [1, 3]]


def test_changing_what_it_returned_does_not_change_its_games():
    env = BatchEnv(2, "1x1")
    for array in (*env.reset(), env.seats):
        array[:] = 0
    assert env.step([0, 0])[1].tolist() == [[False, True, True, True]] * 2


def test_the_seed_decides_the_samples():
    first, again, other = (BatchEnv(20, seed=seed).sample().tolist() for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"count": 0}, "count must be"),
        ({"count": "3x3"}, "count must be"),
        ({"count": 1, "boxes": "big"}, "is not a size"),
        ({"count": 1, "boxes": (31, 2)}, "no board of 31x2"),
        ({"count": 1, "reward": "box"}, "Did you mean boxes"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(ArenaError, match=cause):
        BatchEnv(**arguments)
