import subprocess
import sys

import numpy as np
import pytest

import arena
from arena.learn import move_of, observe
from tests.support.learning import BOARDS, Oracle


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_bots_see_and_play_what_open_spiel_does(board):
    oracle, rng = Oracle(*board), np.random.default_rng(0)

    def policy(gamestate):
        observation, mask = observe(gamestate)
        assert observation.tolist() == oracle.observation(oracle.state.current_player())
        assert mask.tolist() == oracle.mask.tolist()
        action = rng.choice(np.flatnonzero(mask))
        oracle.state.apply_action(action)
        return move_of(action, gamestate)

    first, second = arena.play(policy, policy, boxes=board).result.scores
    assert oracle.state.is_terminal()
    assert first - second == oracle.state.returns()[0]


@pytest.fixture(scope="module")
def gamestate():
    return arena.play("random", "random", boxes="3x2").gamestate(0)


def test_horizontal_lines_come_first(gamestate):
    assert move_of(5, gamestate) == [[2, 1], [3, 1]]
    assert move_of(np.array(9 + 4 + 3), gamestate) == [[3, 1], [3, 2]]


@pytest.mark.parametrize("action", [-1, 17, 1.0, None, np.array([1, 2])], ids=str)
def test_what_is_no_action_is_named(gamestate, action):
    with pytest.raises(arena.ArenaError, match="On 3x2 boxes, give a whole number from 0 to 16"):
        move_of(action, gamestate)


def test_what_is_no_gamestate_of_this_game_is_named(gamestate):
    boggle = arena.play("random", "random", game="boggle").gamestate(0)
    for wrong in (None, {}, gamestate["Grid"], gamestate | {"Grid": [1]}, boggle):
        with pytest.raises(arena.ArenaError, match="no gamestate of Dots and Boxes"):
            observe(wrong)


def test_a_trained_bot_imports_no_library_but_numpy():
    code = (
        "import sys, numpy; before = set(sys.modules); import arena; arena.learn.observe\n"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before})"
    )
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(imported) - sys.stdlib_module_names - {"numpy"} == {"arena"}


@pytest.mark.parametrize("name", ["pettingzoo_env", "gymnasium_env"])
def test_without_the_extra_an_environment_says_how_to_get_it(monkeypatch, name):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(arena.ArenaError, match=rf'^{name} needs .* pip install "\.\[learn\]"$'):
        getattr(arena.learn, name)()
