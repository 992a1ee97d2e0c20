"""A version covers what a bot plays with, and nothing else."""

import json
from dataclasses import replace

import pytest

from arena.games import find_game
from arena.packages.discovery import find_each, found_again
from arena.packages.versions import current_version
from tests.support.bots import FIRST_LINE, write

RELEASE_1_VERSION = "731c4df0"
"""What release 1 gives `write_example`'s bot."""


def bot(folder, argument):
    [found] = find_each([argument], find_game("dots"), folder)
    return found


def changes_with(folder, argument, file, text="changed"):
    before = bot(folder, argument)
    write(folder / file, text)
    is_changed = bot(folder, argument).version != before.version
    assert (current_version(before) != before.version) == is_changed
    return is_changed


def write_example(folder):
    write(folder / "bot.py", f"import helper\n{FIRST_LINE}")
    (folder / "helper.py").write_bytes("# coding: cp1251\r\nYES = 'да'\r\n".encode("cp1251"))
    write(folder / "train.py", "import bot")


@pytest.mark.parametrize("argument", ["ann", "ann/bot.py"])
def test_a_bot_of_python_files_keeps_its_version_from_release_1(tmp_path, argument):
    write_example(tmp_path / "ann")
    assert bot(tmp_path, argument).version == RELEASE_1_VERSION


CODE = "# André\u2019s räksmörgås\ndef calculate_move(gamestate):\n    return open('w.txt')\n"
CELLS = json.dumps({"cells": [{"cell_type": "code", "source": CODE}]}, ensure_ascii=False)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    ("argument", "files", "in_release_2"),
    [
        ("ann/bot.py", {"bot.py": CODE}, "48039898"),
        ("ann", {"bot.py": CODE, "bot.toml": '[params]\nstyle = "blåbär"\n'}, "7709561d"),
        ("ann/ann.ipynb", {"ann.ipynb": CELLS}, "717671e7"),
        (
            "exec:sh ann/bot.py",
            {"bot.py": f"import helper\n{CODE}", "helper.py": "# Zoë"},
            "b7205b39",
        ),
    ],
    ids=["file", "package", "notebook", "program"],
)
def test_a_bot_keeps_its_version_however_it_was_saved(
    tmp_path, argument, files, in_release_2, encoding
):
    write(tmp_path / "ann" / "w.txt", "1")
    for name, text in files.items():
        (tmp_path / "ann" / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert bot(tmp_path, argument).version == in_release_2


@pytest.mark.parametrize(
    ("file", "counts"),
    [
        ("weights/w.npy", True),
        ("src/book.json", True),
        ("lib/tree.py", True),
        ("src/train.py", False),
        ("README.md", False),
        ("report.pdf", False),
        ("src/moves.log", False),
        (".git/index", False),
    ],
)
def test_which_files_of_a_package_count(tmp_path, file, counts):
    write(tmp_path / "ann" / "src" / "bot.py", f"from lib import tree\n{FIRST_LINE}")
    for name in ("weights/w.npy", "lib/tree.py"):
        write(tmp_path / "ann" / name, "A = 1")
    assert changes_with(tmp_path, "ann", f"ann/{file}", "A = 2") == counts


@pytest.mark.parametrize(
    ("file", "counts"),
    [("w.npy", True), ("book/a.txt", True), ("level_3.json", True), ("marks.csv", False)],
)
def test_a_loose_files_data_is_what_its_code_names(tmp_path, file, counts):
    names = "'./w.npy', ('book', 'a.txt'), f'level_{3}.json'"
    write(tmp_path / "ann.py", f"FILES = {names}\n{FIRST_LINE}")
    write(tmp_path / "bob.py")
    assert changes_with(tmp_path, "ann.py", file) == counts


@pytest.mark.parametrize(
    ("file", "counts"), [("w.bin", True), ("book.txt", True), ("lib.js", True), ("bob.js", False)]
)
def test_a_programs_data_is_what_it_or_its_command_names(tmp_path, file, counts):
    write(tmp_path / "ann.js", "require('./lib'); read('book.txt')")
    write(tmp_path / "w.bin", "1")
    assert changes_with(tmp_path, "exec:sh ann.js --weights=w.bin", file) == counts


def test_a_folder_of_classes_has_a_version(tmp_path):
    write(tmp_path / "classes" / "Bot.class", "1")
    assert changes_with(tmp_path, "exec:sh -cp classes Bot", "classes/Bot.class")


def test_parameters_and_arguments_count_in_any_order(tmp_path):
    write(tmp_path / "a.py")
    python = [bot(tmp_path, f"a.py{each}").version for each in ("", ":x=1", ":x=2", ":x=1,y=2")]
    programs = [bot(tmp_path, f"exec:sh a.py {each}").version for each in ("1", "2")]
    assert len({*python, *programs}) == 6
    assert bot(tmp_path, "a.py:y=2,x=1").version == python[-1]


def test_a_plan_of_release_1_is_held_to_its_code_alone(tmp_path):
    write_example(tmp_path / "ann")
    write(tmp_path / "ann" / "w.npy", "1")
    old = replace(bot(tmp_path, "ann"), version=RELEASE_1_VERSION)
    house = replace(bot(tmp_path, "greedy"), version="12345678")
    assert found_again([old, house])[1] == []
    write(tmp_path / "ann" / "helper.py", "")
    assert found_again([old, house])[1] == ["ann"]
