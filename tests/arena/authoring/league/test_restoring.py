"""Putting a version's files back loses nothing."""

import json
import shutil
from pathlib import Path

import pytest

from arena.authoring.league.restoring import restore
from arena.common.errors import ArenaError
from tests.support.bots import write
from tests.support.versions import DOTS, edited, find, kept, like

MYBOT, HELPER = Path("mybot.py"), Path("helper.py")


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put_back(bot, label, into=None):
    return restore(bot, label, DOTS, Path("arena.db"), into)


def contents(folder):
    return {path.name: path.read_text() for path in Path(folder).rglob("*") if path.is_file()}


def test_files_that_never_played_are_kept_and_can_be_had_again():
    [first] = edited(MYBOT, "one")
    write(MYBOT, "def calculate_move(: half typed")
    undo = put_back("mybot.py", first[:4]).kept
    assert find("mybot.py")[0].version == first
    assert put_back("mybot.py", "previous").bot.version == undo
    assert MYBOT.read_text() == "def calculate_move(: half typed"


def test_a_package_gets_its_code_and_data_back_and_keeps_its_report():
    old = {"bot.py": like("greedy"), "w.txt": "1", "README.md": "old", "train.py": "old"}
    new = {"bot.py": like("safe_move"), "more.txt": "", "README.md": "new", "train.py": "new"}
    for name, text in old.items():
        write(Path("ann", name), text)
    first = kept("ann")
    shutil.rmtree("ann")
    for name, text in new.items():
        write(Path("ann", name), text)
    restored = put_back("ann", first)
    assert contents("ann") == old | {"README.md": "new", "train.py": "new"}
    assert find("ann")[0].version == first
    put_back("ann", restored.kept)
    assert contents("ann") == new


@pytest.mark.parametrize("typed", ["ann/bot.py", "ann"])
def test_a_file_that_is_part_of_no_version_is_never_overwritten(typed):
    bot, helper = Path("ann/bot.py"), Path("ann/helper.py")
    write(bot, like("greedy") + "import helper")
    write(helper, "N = 1")
    first = kept(typed)
    write(bot, like("greedy"))
    write(helper, "N = 'work that no version imports'")
    before = contents("ann")
    with pytest.raises(ArenaError, match=r"helper.py would be lost"):
        put_back(typed, first)
    assert contents("ann") == before
    put_back(typed, first, into=Path("old"))
    assert find("old")[0].version == first
    with pytest.raises(ArenaError, match="not empty"):
        put_back(typed, first, into=Path("old"))


def test_a_module_that_another_version_has_may_be_replaced():
    versions = []
    for code, number in (("", 0), ("import helper", 1), ("import helper", 2)):
        write(MYBOT, like("greedy") + code)
        write(HELPER, f"N = {number}")
        versions.append(kept("mybot.py"))
    put_back("mybot.py", versions[0])
    assert HELPER.read_text() == "N = 2"
    put_back("mybot.py", versions[1])
    assert HELPER.read_text() == "N = 1"


def test_a_renamed_file_keeps_its_name_and_a_deleted_one_comes_back():
    first, second = edited(MYBOT, "one", "two")
    better = MYBOT.rename("better.py")
    put_back("better.py", first)
    assert "# one" in better.read_text() and not MYBOT.exists()
    better.unlink()
    assert put_back("better.py", second).kept is None
    assert "# two" in better.read_text()


def test_a_notebook_is_left_alone_and_its_code_can_be_written_elsewhere():
    cell = {"cell_type": "code", "source": "def calculate_move(state): return 7"}
    write(Path("nb.ipynb"), json.dumps({"nbformat": 4, "cells": [cell]}))
    first = kept("nb.ipynb")
    with pytest.raises(ArenaError, match="--into"):
        put_back("nb.ipynb", first)
    [module] = put_back("nb.ipynb", first, into=Path("old")).written
    assert "return 7" in module.read_text()
