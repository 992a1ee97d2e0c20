import subprocess
import sys

from tests.support.bots import reasons
from tests.support.command import play_games
from tests.support.learning import write_the_manuals_learner


def test_the_manuals_script_trains_a_package_that_plays(tmp_path):
    write_the_manuals_learner(tmp_path, rounds=2)
    subprocess.run([sys.executable, "train.py"], cwd=tmp_path, check=True)
    games = play_games("match", "learner", "greedy", cwd=tmp_path, boxes="3x3")
    assert reasons(games) == ["completed"] * 2
