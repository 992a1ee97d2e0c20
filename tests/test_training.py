"""Miniature runs of `scripts/training/train.py`, in this process so that they compile once."""

import importlib
import random
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

from arena.solver import book, compiled

SCRIPTS = Path(__file__).parents[1] / "scripts" / "training"
MINIATURE = "--games 2 --visits 20 --test-nodes 3000 --test-pairs 2 --book 3 --book-nodes 5000"


@pytest.fixture(autouse=True)
def solver_files(monkeypatch, tmp_path):
    """Copies of the solver's network and book, for a run to install over."""
    monkeypatch.syspath_prepend(SCRIPTS)
    for module, name in [(compiled, "WEIGHTS_FILE"), (book, "BOOK_FILE")]:
        monkeypatch.setattr(module, name, Path(shutil.copy(getattr(module, name), tmp_path)))


@pytest.fixture
def train(monkeypatch):
    def run(folder, *options):
        monkeypatch.setattr("sys.argv", ["train.py", str(folder), *MINIATURE.split(), *options])
        runpy.run_path(str(SCRIPTS / "train.py"), run_name="__main__")
        return (folder / "fitted-0003.npy").read_bytes()

    return lambda folder, *options: run(folder, "--rounds", "3", *options)


def test_a_seed_repeats_a_run_however_it_is_interrupted(train, tmp_path, monkeypatch):
    straight = train(tmp_path / "straight")
    learner = importlib.import_module("learning").Learner
    fit, fits = learner.fit, []

    def fit_until_ctrl_c(*arguments):
        fits.append(None)
        if len(fits) == 3:
            raise KeyboardInterrupt
        return fit(*arguments)

    monkeypatch.setattr(learner, "fit", fit_until_ctrl_c)
    with pytest.raises(SystemExit, match="The same command goes on"):
        train(tmp_path / "stopped")
    assert train(tmp_path / "stopped") == straight
    assert len(fits) == 5  # the third round again, and the long fit
    assert train(tmp_path / "other", "--seed", "2") != straight


def test_a_run_goes_on_only_with_its_own_settings_and_alone(train, tmp_path):
    train(tmp_path / "run")
    with pytest.raises(SystemExit, match="began with --seed 1 --games 2 --visits 20"):
        train(tmp_path / "run", "--seed", "2")
    with pytest.raises(SystemExit, match="has had 3 rounds"):
        train(tmp_path / "run", "--rounds", "2")
    with FileLock(tmp_path / "run" / "run.lock"), pytest.raises(SystemExit, match="Another run"):
        train(tmp_path / "run")


def test_a_network_that_is_not_shown_to_be_stronger_is_not_installed(train, tmp_path, capsys):
    before = compiled.WEIGHTS_FILE.read_bytes()
    train(tmp_path / "run", "--install")
    assert "The old network is kept" in capsys.readouterr().out
    assert compiled.WEIGHTS_FILE.read_bytes() == before
    made = book.read_book(book.BOOK_FILE)
    assert len(made) == 3
    assert all(lines and drawn == book.folded(drawn) for drawn, lines in made.items())


def test_a_network_that_is_stronger_is_installed(train, tmp_path, monkeypatch):
    contest = importlib.import_module("contest")
    monkeypatch.setattr(contest, "contest", lambda *_: contest.compare([0, 0, 0, 0, 20]))
    assert train(tmp_path / "run", "--install") == compiled.WEIGHTS_FILE.read_bytes()


def test_the_sequential_test_tells_a_trained_network_from_a_blank_one():
    trained, contest = np.load(compiled.WEIGHTS_FILE), importlib.import_module("contest").contest
    random.seed(1)
    assert contest(trained, 0 * trained, nodes=3000, most_pairs=40).verdict == "stronger"


def test_the_gradient_is_the_slope_of_the_loss():
    learning, rng = importlib.import_module("learning"), np.random.default_rng(1)
    weights = learning.random_weights(rng)
    random.seed(1)
    examples = importlib.import_module("self_play").SelfPlay(weights).game(20, 40)
    gradient, _ = learning.Learner(weights).gradient(examples, examples.headers)

    def loss(step):
        return learning.Learner(weights + step).gradient(examples, examples.headers)[1].sum()

    for part in np.array_split(np.arange(len(weights)), 8):
        step = np.zeros_like(weights)
        step[part] = 0.003 * gradient[part] / np.linalg.norm(gradient[part])
        assert loss(step) - loss(-step) == pytest.approx(2 * step @ gradient, rel=0.05)
