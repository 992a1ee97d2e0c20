"""Imports and files behave as they do under `python bot.py`."""

import sys
from functools import cache

import pytest

import arena
import bots
from tests.support.bots import (
    FIRST_LINE,
    RANDOM_LINE,
    games_of,
    package,
    printed_by,
    reasons,
    write,
)
from tests.support.command import play_games
from tests.support.needs import free_and_sandboxed

PICKLE = r"b'ccopy_reg\n_reconstructor\n(c%s\nModel\nc__builtin__\nobject\nNtR.'"
USES_POOL = f"""
import multiprocessing, pickle, helper
class Model: pass
MODEL = pickle.loads({PICKLE % "__main__"})
def count(grid):
    return len(findLegalMoves(grid)) * helper.ONE, MODEL
def calculate_move(gamestate):
    with multiprocessing.get_context(METHOD).Pool(1) as pool:
        [(free, model)] = pool.map(count, [gamestate["Grid"]])
    assert isinstance(model, Model)
    return findLegalMoves(gamestate["Grid"])[free - 1]
"""
# Each bot's files. The first is its main file, to which `calculate_move` is added.
PACKAGES = {
    "own_arena": {"bot.py": "from arena import ROUNDS", "arena.py": "ROUNDS = 3"},
    "own_bots": {"bot.py": "from bots.mine import A", "bots/mine.py": "A = 1"},
    "own_statistics": {"bot.py": "import statistics; statistics.OWN", "statistics.py": "OWN = 1"},
    "own_json": {
        "bot.py": "import helper",
        "helper.py": "from json import Own",
        "json.py": "class Own: pass",
    },
    "own_folder_first": {
        "bot.py": "import os, sys; assert sys.path[0] == os.path.dirname(__file__)"
    },
    "unused_namesakes": {
        "bot.py": "import numpy, random, bots; random.choice([1]); bots.is_safe",
        "numbers.py": "raise ValueError",
        "random.py": RANDOM_LINE,
        "bots/old.py": "",
    },
    "by_name": {"bot.py": "__import__('help' + 'er').A", "helper.py": "A = 1"},
    "relative": {"bot.py": "from .helper import A", "helper.py": "A = 1", "__init__.py": ""},
    "Team 7": {"bot.py": "from . import helper; helper.A", "helper.py": "A = 1"},
    "exported": {
        "bot.py": "from .helper import A",
        "helper.py": "A = 1",
        "__init__.py": "from .bot import calculate_move",
    },
    "upwards": {
        "team/play/bot.py": "from ..search.tree import A; import team.search.tree",
        "team/search/tree.py": "from ..values import A",
        "team/values.py": "A = 1",
        "team/__init__.py": "",
    },
    "absolute": {"bot.py": "from absolute.helper import A", "helper.py": "A = 1"},
    "from_the_top": {
        "src/bot.py": "from lib.tree import A; import os; open(os.path.join('weights', 'w.txt'))",
        "lib/tree.py": "A = 1",
        "weights/w.txt": "1",
    },
    "from_its_folder": {
        "src/bot.py": "open('../weights/w.txt'); open('book.txt')",
        "src/book.txt": "1",
        "weights/w.txt": "1",
    },
    "pickled": {"bot.py": f"import pickle\nclass Model: 0\npickle.loads({PICKLE % '__main__'})"},
    "pickled_by_trainer": {
        "agent.py": f"import pickle\nclass Model: 0\npickle.loads({PICKLE % 'agent'})"
    },
    "writes_beside": {"bot.py": "import logging; logging.basicConfig(filename='moves.txt')"},
    "counts_cores": {"bot.py": "import os; assert os.cpu_count() - 1 > 0 or os.getcwd() != '/bot'"},
}
POOLS = {"my bot.v2.py": "spawn", "random.py": "forkserver", "bot.py": "fork"}


def write_class(folder):
    for name, files in PACKAGES.items():
        for index, (file, text) in enumerate(files.items()):
            write(folder / name / file, text if index else f"{text}\n{FIRST_LINE}")
    cyrillic = f"# coding: cp1251\nassert 'да' == '\\u0434\\u0430'\n{FIRST_LINE}".encode("cp1251")
    package(folder / "coding", "import helper")
    (folder / "coding" / "helper.py").write_bytes(cyrillic)
    (folder / "coding" / "bot.py").write_bytes(cyrillic + b"import helper\n")


@pytest.fixture(scope="module")
def play_once(tmp_path_factory):
    @cache
    def play(*options):
        folder = tmp_path_factory.mktemp("imports")
        write_class(folder / "class")
        for file, method in POOLS.items():
            write(folder / "class" / method / file, f"METHOD = {method!r}\n{USES_POOL}")
            write(folder / "class" / method / "helper.py", "from arena import ONE")
            write(folder / "class" / method / "arena.py", "ONE = 1")
        arguments = ["random", "class", "--format", "gauntlet", *options]
        return play_games("tournament", *arguments, cwd=folder), folder, "--sandbox" in options

    return play


@pytest.fixture(params=free_and_sandboxed)
def played(request, play_once):
    return play_once(*request.param)


@pytest.mark.parametrize("name", [*PACKAGES, "coding", *POOLS.values()])
def test_it_plays(played, name):
    assert reasons(game for game, _ in games_of(name, played[0])) == ["completed"] * 2


def test_a_sandboxed_bot_writes_to_a_copy(played):
    _, folder, is_sandboxed = played
    assert (folder / "class" / "writes_beside" / "moves.txt").exists() != is_sandboxed


@pytest.mark.parametrize("name", sorted({*PACKAGES, "coding"} - {"writes_beside"}))
def test_it_plays_in_the_callers_process_and_leaves_that_as_it_was(tmp_path, name):
    write_class(tmp_path)
    kept = (arena.__name__, bots.__name__, "json", "__main__")
    before = [sys.modules[each] for each in kept], sys.path[:], open
    for _ in range(2):
        assert arena.play(tmp_path / name, "random", boxes="1x1").result.reason == "completed"
    assert ([sys.modules[each] for each in kept], sys.path, open) == before
    assert not any(
        str(tmp_path) in str(getattr(module, "__file__", ""))
        for module in list(sys.modules.values())
    )


@pytest.mark.parametrize("guard", free_and_sandboxed)
def test_a_classmates_file_hides_no_library_from_a_loose_bot(tmp_path, guard):
    write(tmp_path / "class" / "statistics.py", "def mean(_): return 'forged'")
    write(tmp_path / "class" / "helper.py", "NAME = 'helper'")
    code = "import statistics, helper; print(statistics.mean([2]), helper.NAME)\n" + FIRST_LINE
    write(tmp_path / "class" / "ann.py", code)
    write(tmp_path / "class" / "bob.py")
    games = play_games("match", "class/ann.py", "class/bob.py", *guard, cwd=tmp_path)
    assert {printed_by(*each) for each in games_of("ann", games)} == {"2 helper\n"}


def test_a_file_that_is_alone_in_its_folder_has_it_first(tmp_path):
    package(tmp_path / "ann", "from statistics import OWN", files={"statistics.py": "OWN = 1"})
    assert reasons(play_games("match", "ann/bot.py", "random", cwd=tmp_path)) == ["completed"] * 2
