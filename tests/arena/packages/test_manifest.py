import pytest

from arena.common.errors import ArenaError
from arena.games import find_game
from arena.packages.discovery import find_bots, find_each
from tests.support.bots import write

DOTS = find_game("dots")


def test_an_entry_runs_in_its_folder_and_owns_the_whole_package(tmp_path):
    entry = write(tmp_path / "ann" / "src" / "agent.py")
    write(tmp_path / "ann" / "bot.py")
    write(tmp_path / "ann" / "bot.toml", "name = 'ada'\nentry = 'src\\agent.py'\n[params]\nd = 3")
    [bot] = find_bots(["ann"], DOTS, tmp_path).bots
    assert (bot.name, bot.kind, bot.params) == ("ada", "folder", {"d": 3})
    assert (bot.target, bot.folder) == (str(entry), str(entry.parent))
    assert bot.root == str(tmp_path / "ann")
    assert find_each(["ann/bot.toml"], DOTS, tmp_path) == [bot]


def test_a_wrapped_package_is_built_and_run_beside_its_manifest(tmp_path):
    text = 'build = "make && strip bot"\nrun = "./bot  \\"a b\\""'
    top = write(tmp_path / "class" / "ann" / "final" / "bot.toml", text).parent
    [bot] = find_bots(["class"], DOTS, tmp_path).bots
    assert (bot.name, bot.kind, bot.target) == ("ann", "exec", "./bot 'a b'")
    assert (bot.build, bot.folder, bot.root) == ("make && strip bot", str(top), str(top))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('entri = "bot.py"', 'unknown key "entri". Did you mean entry?'),
        ("name = 3", "name must be text in quotes"),
        ('run = ["./bot"]', "run must be text in quotes"),
        ('build = ""', "build must be text in quotes"),
        ("run = ./bot", '"run = ./bot". Write key = "text"'),
        ("run = “./bot”\nname = 'a'", "straight quotes"),
        ('entry = "src\\agent.py"', "write it with /"),
        ('entry = "../bob/bot.py"', "entry must stay inside the package"),
        ('entry = "/etc/bot.py"', "entry must stay inside the package"),
        ('entry = "link.py"', "entry must stay inside the package"),
        ('entry = "agent.py"', 'entry is "agent.py", but the package has no such file'),
        ('entry = "Bot.java"', "For another language, set run"),
        ('entry = "bot.py"\nrun = "./bot"', "entry and run exclude each other"),
        ('run = "make && ./bot"', "no shell reads its &&"),
        ('run = "./bot \'"', "run cannot be split into words"),
        ('name =\xa0"ada"', "no-break space"),
        ("params = 3", "params must be a table"),
        ("[params]\nday = 2027-01-01", "params.day must be"),
        ("[params]\nc = [nan]", "params.c must be"),
        ('[params]\nd = 1\nrun = "./bot"', "run stands below [params]"),
    ],
)
def test_a_mistake_is_named_and_costs_only_that_team(tmp_path, text, said):
    write(tmp_path / "class" / "ann" / "bot.py")
    write(tmp_path / "class" / "ann" / "bot.toml", text)
    other = write(tmp_path / "class" / "bob" / "bot.py")
    (tmp_path / "class" / "ann" / "link.py").symlink_to(other)
    found = find_bots(["class"], DOTS, tmp_path)
    assert [bot.name for bot in found.bots] == ["bob"]
    [skipped] = found.skipped
    assert said in skipped.reason


def test_only_a_file_that_is_named_and_alone_owns_its_folder(tmp_path):
    write(tmp_path / "mine" / "ann.py")
    write(tmp_path / "mine" / "helper.py", "")
    assert find_each(["mine/ann.py"], DOTS, tmp_path)[0].root == str(tmp_path / "mine")
    assert find_bots(["mine"], DOTS, tmp_path).bots[0].root is None
    write(tmp_path / "mine" / "bob" / "bot.py")
    assert find_each(["mine/ann.py"], DOTS, tmp_path)[0].root is None


@pytest.mark.parametrize(
    ("argument", "name", "params"),
    [
        ("ann:depth=3,c=1.4", "ann", {"depth": 3, "c": 1.4, "fast": True}),
        ("x=ann:fast=False, c=.5", "x", {"depth": 1, "c": 0.5, "fast": False}),
        ("b.py:like=greedy,w=[1,2]", "b", {"like": "greedy", "w": [1, 2]}),
        ("b.py:file=C:\\w.npy", "b", {"file": "C:\\w.npy"}),
        ("C:/b.py:d=1", "b", {"d": 1}),
        ("odd:d=1.py", "odd:d=1", {}),
        ("odd:d=1.py:d=2", "odd:d=1", {"d": 2}),
        ("ann:v2=b.py", "ann:v2", {}),
        ("x=exec:sh -c a:d=1", "x", {}),
    ],
)
def test_parameters_follow_the_bot_and_win_over_its_own(tmp_path, argument, name, params):
    for file in ("ann/bot.py", "b.py", "C:/b.py", "odd:d=1.py"):
        write(tmp_path / file)
    write(tmp_path / "ann" / "bot.toml", "[params]\ndepth = 1\nfast = true")
    [bot] = find_each([argument], DOTS, tmp_path)
    assert (bot.name, bot.params) == (name, params)


@pytest.mark.parametrize(
    ("argument", "said"),
    [
        ("b.py:depth", "sets no parameter"),
        ("b.py:depth=", "sets no parameter"),
        ("b.py:c=1,4", 'Cannot read "1,4" as the parameter c'),
        ("b.py:c=1,c=2", "c is set twice"),
        ("b.py:c=1e999", "too large"),
        ("c.py:depth=3", r"no file or folder \S*c.py\. "),
    ],
)
def test_a_slip_in_parameters_is_named(tmp_path, argument, said):
    write(tmp_path / "b.py")
    with pytest.raises(ArenaError, match=said):
        find_each([argument], DOTS, tmp_path)


def test_one_file_under_several_settings_is_named_after_what_differs(tmp_path):
    write(tmp_path / "b.py")
    bots = find_each(["b.py:c=1,d=2", "b.py:c=1,d=3", "x=b.py:c=2"], DOTS, tmp_path)
    assert [bot.name for bot in bots] == ["b:d=2", "b:d=3", "x"]
