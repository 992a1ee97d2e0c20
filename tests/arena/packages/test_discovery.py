from pathlib import Path

import pytest

from arena.common.errors import ArenaError
from arena.games import find_game
from arena.packages.discovery import find_bots, find_each
from arena.packages.ownership import owned_files
from tests.support.bots import FIRST_LINE, write

DOTS = find_game("dots")


def entered(base, *arguments):
    found = find_bots(arguments, DOTS, base)
    return {bot.name: Path(bot.target).name for bot in found.bots}, {
        Path(each.path).name: each.reason for each in found.skipped
    }


def test_every_submission_is_entered_or_skipped_with_the_reason(tmp_path):
    for name in (
        "Ann Lee.py",
        "bob/bot.py",
        "bob/main.py",
        "cy/main.py",
        "di/di/mine.py",
        "bob.py",
    ):
        write(tmp_path / "class" / name)
    for name in (
        "__MACOSX/._bob.py",
        ".DS_Store",
        "ed.zip",
        "flo.ipynb",
        "gus.py",
        "hal/notes.txt",
    ):
        write(tmp_path / "class" / name, "nothing")
    write(tmp_path / "class" / "ida.py", "def calculate_move(:")
    write(tmp_path / "class" / "jo.py", "def calculate_moves(gamestate): pass")
    bots, skipped = entered(tmp_path, "class")
    assert bots == {
        "Ann Lee": "Ann Lee.py",
        "bob": "bot.py",
        "bob-2": "bob.py",
        "cy": "main.py",
        "di": "mine.py",
        "ida": "ida.py",
    }
    assert skipped == {
        "ed.zip": "it is damaged, or is no zip: make or download it again",
        "flo.ipynb": "it is damaged, or is no notebook: save it again as .ipynb",
        "gus.py": "it does not define calculate_move",
        "jo.py": "it defines calculate_moves, but not calculate_move",
        "hal": "it holds no .py file or notebook that defines calculate_move, only notes.txt",
    }


def test_a_folder_with_one_main_file_is_one_bot(tmp_path):
    write(tmp_path / "ann" / "bot.py", f"import helper\n{FIRST_LINE}")
    write(tmp_path / "ann" / "helper.py", "")
    assert entered(tmp_path, "ann") == ({"ann": "bot.py"}, {})


def test_a_house_bot_keeps_its_name(tmp_path):
    write(tmp_path / "random.py")
    assert list(entered(tmp_path, "random.py", "random")[0]) == ["random-2", "random"]


def test_a_name_or_a_path_may_hold_an_equals_sign(tmp_path):
    write(tmp_path / "a=b.py")
    bots = find_each(["a=b.py", "=1+1=greedy", "x=a=b.py"], DOTS, tmp_path)
    assert [bot.name for bot in bots] == ["a=b", "=1+1", "x"]


def test_the_version_follows_the_bots_own_modules(tmp_path):
    write(tmp_path / "bot.py", f"import helper\n{FIRST_LINE}")
    versions = []
    for name, text in [("helper", "A = 1"), ("unrelated", "B = 1"), ("helper", "A = 2")]:
        write(tmp_path / f"{name}.py", text)
        versions += [bot.version for bot in find_each(["bot.py"], DOTS, tmp_path)]
    assert versions[0] == versions[1] != versions[2]


def test_a_folder_of_several_bots_is_not_one_bot(tmp_path):
    write(tmp_path / "class" / "a" / "bot.py")
    write(tmp_path / "class" / "b" / "bot.py")
    with pytest.raises(ArenaError, match="holds 2 bots"):
        find_each(["class"], DOTS, tmp_path)


def test_a_loose_file_in_the_home_folder_owns_only_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write(tmp_path / "diary.txt", "private")
    [bot] = find_each([str(write(tmp_path / "bot.py"))], DOTS)
    assert [path.name for path in owned_files(bot)] == ["bot.py"]


def test_a_link_does_not_bring_in_a_file_from_elsewhere(tmp_path):
    write(tmp_path / "ann" / "bot.py")
    (tmp_path / "ann" / "stolen.txt").symlink_to(write(tmp_path / "secret.txt", "private"))
    [bot] = find_each(["ann"], DOTS, tmp_path)
    assert [path.name for path in owned_files(bot)] == ["bot.py"]
