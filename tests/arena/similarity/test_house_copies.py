"""Which bots are copies of a house bot, and which are not."""

import ast
import re
from pathlib import Path

import pytest

from arena.games import GAMES
from arena.packages.discovery import find_each
from arena.packages.source import house_file
from arena.similarity.house_copies import copies_in, copies_of, imports_of
from arena.similarity.statements import shapes_by_function
from tests.support.bots import FIRST_LINE
from tests.support.hand_ins import lay_out, notebook, pasted

DOTS = GAMES["dots"]
HONEST = re.findall(
    r"== (\w+)\n(.*?)(?=\n== |\Z)", Path(__file__).with_name("honest_bots.txt").read_text(), re.S
)
TUTORIAL = (Path(__file__).parents[3] / "docs/authors/tutorial.md").read_text("utf-8")


def found(game, *texts):
    files = {f"{number}.py": shapes_by_function(text) for number, text in enumerate(texts)}
    return {copy.bot: copy for copy in copies_in(files, game)}


def disguised(text):
    """With other names, no type hints on arguments, and an idle line after every line."""
    tree = ast.parse(text)
    own = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    own |= {n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    own |= {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
    idle = ast.parse("idle = [len(str(n)) for n in range(3) if n > 5]").body[0]
    for node in list(ast.walk(tree)):
        for field in ("id", "name", "arg", "attr"):
            if getattr(node, field, None) in own - set(dir(list) + dir(dict) + dir(str)):
                setattr(node, field, f"my_{getattr(node, field)[::-1]}")
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(getattr(node, "body", None), list):
            node.body = [each for statement in node.body for each in (statement, idle)]
    return ast.unparse(tree)


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("dots", "chain-analysis"),
        ("boggle", "greedy"),
        ("scrabble", "strategist"),
        ("wordsearch", "greedy"),
    ],
)
def test_a_copy_is_found_whole_with_other_names_and_idle_lines(game, name):
    text = pasted(name, game)
    plain, hidden = found(GAMES[game], text)[name], found(GAMES[game], disguised(text))[name]
    assert (plain.share, plain.taken) == (1, 1)
    assert hidden.taken >= 0.95 and 0.5 < hidden.share < 1


def test_a_copy_is_found_with_a_file_for_each_function():
    parts = [ast.unparse(node) for node in ast.parse(pasted("chain-analysis")).body]
    qualified = [re.sub(r"(?<!def )\b(open_link|cheapest_link)\(", r"net.\1(", p) for p in parts]
    [copy] = found(DOTS, *qualified).values()
    assert (copy.bot, copy.taken) == ("chain-analysis", 1) and len(copy.files) > 8


def test_a_part_of_the_solver_is_master_and_one_borrowed_function_is_no_copy():
    [copy] = found(DOTS, house_file("arena.solver.kernel.proof").read_text()).values()
    assert copy.bot == "master" and copy.share > 0.9 and copy.taken < 0.2
    assert not found(DOTS, house_file("bots.offers").read_text().partition("def take_all")[0])


@pytest.mark.parametrize(("game", "text"), HONEST, ids=len)
def test_a_bot_of_the_same_strategy_is_no_copy(game, text):
    assert shapes_by_function(text) and not found(GAMES[game], text)


def test_the_tutorial_the_starters_and_the_helpers_are_no_copy():
    steps = re.findall("```python\n(.*?)```", TUTORIAL, flags=re.S)
    assert len(steps) >= 6 and not found(DOTS, *steps)
    helpers = ("bots.helpers", "bots.chains", "bots.scrabble.plays", "bots.scrabble.lines")
    for game in GAMES.values():
        modules = (game.starter, *game.other_starters.values(), "bots.board", *helpers)
        given = [house_file(module).read_text() for module in modules]
        assert not found(game, *given)


@pytest.mark.parametrize(
    ("files", "holder"),
    [
        ({"bot.py": "{copy}W = [" + "0.25, " * 200_000 + "]\n" + "# idle\n" * 100_000}, "bot.py"),
        ({"bot.py": FIRST_LINE, "lib/brain.py": "{copy}"}, "lib/brain.py"),
        ({"bot.py": f"{FIRST_LINE}exec(open('a.txt').read())", "a.txt": "{copy}"}, "a.txt"),
        ({"bot.ipynb": None}, "bot.ipynb"),
    ],
    ids=["padded", "module", "text", "notebook"],
)
def test_a_copy_is_found_wherever_in_a_package_it_is(tmp_path, files, holder):
    copy = pasted("chain-analysis")
    texts = {name: t.replace("{copy}", copy) if t else notebook(copy) for name, t in files.items()}
    lay_out(tmp_path / "team", texts)
    [bot] = find_each([str(tmp_path / "team")], DOTS)
    [each] = copies_of(bot, DOTS)
    assert (each.bot, each.taken, each.files) == ("chain-analysis", 1, [holder])


@pytest.mark.parametrize(("old", "new"), [("def ", "def\t"), ("    ", "\t"), ("\n", "\r\n")])
def test_a_copy_is_found_whatever_its_white_space(tmp_path, old, new):
    lay_out(tmp_path / "team", {"bot.py": pasted("chain-analysis").replace(old, new)})
    [bot] = find_each([str(tmp_path / "team")], DOTS)
    assert [(each.bot, each.taken) for each in copies_of(bot, DOTS)] == [("chain-analysis", 1)]


@pytest.mark.parametrize(
    ("line", "imported"),
    [
        ("from bots.chain_analysis import calculate_move as other", ["chain-analysis"]),
        ("from bots import master, search", ["chain-analysis", "master"]),
        ("import arena.solver.engine", ["master"]),
        ("import arena; arena.solve", ["master"]),
        ("__import__('bots.network')", ["chain-analysis"]),
        ("from bots import find_chains; import arena.learn  # not bots.master", []),
    ],
)
def test_an_import_is_found_in_the_code_that_plays(tmp_path, line, imported):
    files = {"bot.py": f"import brain\n{FIRST_LINE}", "brain.py": line}
    lay_out(tmp_path / "team", files | {"train.py": "from arena import solve"})
    [bot] = find_each([str(tmp_path / "team")], DOTS)
    assert [(each.bot, each.files) for each in imports_of(bot, DOTS)] == [
        (name, ["brain.py"]) for name in imported
    ]
