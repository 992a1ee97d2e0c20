import runpy
import shutil
import traceback
from pathlib import Path

import pytest

import arena
from arena.common.errors import ArenaError
from arena.games import find_game
from arena.packages.discovery import find_bots, find_each, found_again
from tests.support.bots import FIRST_LINE
from tests.support.hand_ins import HELPER, WITH_HELPER, in_canvas, lay_out, notebook, zipped

DOTS = find_game("dots")
RETURNS_X = "def calculate_move(gamestate):\n    return x"


def bot_of(tmp_path, *cells, **more):
    lay_out(tmp_path, {"ann.ipynb": notebook(*cells, **more)})
    return find_each(["ann.ipynb"], DOTS, tmp_path)[0]


def answer(tmp_path, *cells):
    return runpy.run_path(bot_of(tmp_path, *cells).target)["calculate_move"](None)


@pytest.mark.parametrize(
    ("cell", "x"),
    [
        ("%matplotlib inline\n!echo it's (\nx = 1\nlen?\npip install numpy", 1),
        ("if True:\n    !pip install a \\\n      b\nfound = !ls\nx = 1", 1),
        ("%%time\nx = 1", 1),
        ("%time x = 1", 1),
        ("  x = 1\n  x += 1", 2),
        ('x = """a\n%b\n!c"""\n%pwd', "a\n%b\n!c"),
        ("x = (7\n% 4)", 3),
        ("x = 1 + \\\n  1; y = 3", 2),
        ('x = []\nfor _ in "a":\n\tx.append("""b\n c""")', ["b\n c"]),
        ("from __future__ import annotations\nx: Unknown = 1", 1),
        ("try:\n    import google.colab\n    x = 1\nexcept ImportError:\n    x = 2", 2),
        ("import not_installed as plt\nplt.plot()\nx = 1\ndisplay(x)", 1),
        ("x = [1]\nawait f()\nx.append(input())\nexit()", [1]),
        ("x = '/content/drive/My Drive/ai/' + 'w'", "./w"),
    ],
)
def test_what_only_a_notebook_allows_does_not_break_the_bot(tmp_path, cell, x):
    assert answer(tmp_path, "import os", cell, RETURNS_X) == x


def test_experiments_may_fail_and_test_games_are_not_played(tmp_path, capsys):
    cells = (
        "x = []",
        "%%bash\nrm -r x",
        "to do: make it better",
        RETURNS_X,
        "def calculate_move(gamestate:\n    half written",
        "calculate_move(undefined)\nx.append('trained')",
        "import arena\ndef test():\n    x.append('played')\n    arena.play(calculate_move)",
        "for game in range(1000):\n    test()",
        "def train(n, ask=False):\n    x.append(n)\n    if ask:\n        input().show()",
        "for game in range(2):\n    train(game)",
    )
    assert answer(tmp_path, *cells) == ["trained", 0, 1]
    assert "Cell 6 failed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        (["x = 0", "%%time\n" + RETURNS_X + " / 0"], "return x / 0  # cell 2, line 3"),
        (["import os\nimport missing as x", RETURNS_X], "import missing as x  # cell 1, line 2"),
        (["x = 0", RETURNS_X + " +"], "return x +  # cell 2, line 2"),
        (["def x(:", RETURNS_X], "def x(:  # cell 1, line 1"),
    ],
)
def test_a_failure_of_the_bot_shows_its_cell(tmp_path, cells, shown):
    with pytest.raises((ZeroDivisionError, ImportError, SyntaxError)) as failure:
        answer(tmp_path, *cells)
    assert shown in "".join(traceback.format_exception(failure.value))


@pytest.mark.parametrize(
    "cells",
    [
        ["%%writefile helper.py\n" + HELPER, WITH_HELPER],
        ["%%writefile /content/ann.py\nimport os", "%%writefile -a ann.py\n" + FIRST_LINE],
        ["%%writefile ../ann.py\n" + FIRST_LINE, "from ann import calculate_move"],
        ["%run beside.py", "calculate_move = pick"],
        ["import beside\nassert open(f'w{1}.txt').read() == '1'\ncalculate_move = beside.pick"],
    ],
)
def test_files_that_it_writes_or_has_beside_it_are_found(tmp_path, cells):
    lay_out(tmp_path, {"ann.ipynb": notebook(*cells), "beside.py": HELPER, "w1.txt": "1"})
    assert arena.play(tmp_path / "ann.ipynb", "random", boxes="2x2").result.reason == "completed"
    assert not (tmp_path / "ann.py").exists()


def test_a_loose_notebook_takes_what_it_names_but_no_classmates_work(tmp_path):
    cells = notebook(
        "import bob, cy, helper\nnames = 'w.txt', 'bob.py', 'cy', 'di.zip'", FIRST_LINE
    )
    files = {"ann.ipynb": cells, "helper.py": "open('book.txt')", "w.txt": "", "book.txt": ""}
    files |= {"bob.py": FIRST_LINE, "cy/mine.py": FIRST_LINE, "di.zip": zipped({}), "diary.txt": ""}
    ann = find_bots(["."], DOTS, lay_out(tmp_path, files)).bots[0]
    taken = {path.name for path in Path(ann.root).iterdir()}
    assert taken == {"ann.py", "helper.py", "w.txt", "book.txt"}


def test_its_version_follows_its_code_and_not_its_outputs(tmp_path):
    first = bot_of(tmp_path, FIRST_LINE, output="1").version
    assert bot_of(tmp_path, FIRST_LINE, output="2").version == first
    assert bot_of(tmp_path, FIRST_LINE.replace("0", "-1"), output="1").version != first


def test_a_notebook_without_the_function_says_what_it_has(tmp_path):
    with pytest.raises(ArenaError, match="defines calculate_mov, but not calculate_move"):
        bot_of(tmp_path, "!ls\ndef calculate_mov(gamestate): pass")


def test_other_parameters_in_a_zip_are_a_change(tmp_path):
    def hand_in(depth):
        files = {"bot.py": FIRST_LINE, "bot.toml": f"[params]\ndepth = {depth}"}
        lay_out(tmp_path, {"ann.zip": zipped(files)})

    hand_in(1)
    bots = find_each(["ann.zip", "deep=ann.zip:depth=9"], DOTS, tmp_path)
    assert found_again(bots)[1] == []
    hand_in(2)
    assert found_again(bots)[1] == ["ann", "deep"]


def test_copies_are_made_again_and_changes_are_noticed(tmp_path, monkeypatch):
    def hand_in(text):
        export = in_canvas({"cy": {"bot.py": text}, "di": {"bot.py": FIRST_LINE}})
        files = {"ann.ipynb": notebook(text), "bob.zip": zipped({"a/bot.py": text})}
        lay_out(tmp_path, files | {"all.zip": zipped(export), "ed/x.ipynb": notebook(text)})

    monkeypatch.setenv("ARENA_PACKAGES", str(tmp_path / ".cache"))
    hand_in(FIRST_LINE)
    bots = find_each(["ann.ipynb", "x=bob.zip:d=1", "ed"], DOTS, tmp_path)
    bots += find_bots(["all.zip"], DOTS, tmp_path).bots
    shutil.rmtree(tmp_path / ".cache")
    assert found_again(bots) == (bots, [])
    hand_in(FIRST_LINE.replace("0", "-1"))
    assert found_again(bots)[1] == ["ann", "x", "ed", "cy"]
    hand_in(FIRST_LINE)
    (tmp_path / "bob.zip").unlink()
    assert found_again(bots)[1] == ["x"]
