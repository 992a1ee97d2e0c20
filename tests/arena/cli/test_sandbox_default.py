"""Other people's code runs in the sandbox unless the user says otherwise."""

import os

import pytest

from arena.common.errors import ArenaError
from arena.games import find_game
from arena.packages.discovery import find_bots
from arena.packages.ownership import owned_files
from arena.packages.source import Sandbox
from arena.runner import sandbox
from arena.tournament import options
from arena.tournament.options import SandboxOptions
from tests.support.bots import FIRST_LINE, games_of, reasons, write
from tests.support.command import play_games, refusal, run_arena
from tests.support.hand_ins import lay_out, zipped
from tests.support.needs import needs_sandbox

DOTS = find_game("dots")


@pytest.fixture
def folder(tmp_path):
    team, two = zipped({"bot.py": FIRST_LINE}), {"ann.py": FIRST_LINE, "bob.py": f"{FIRST_LINE}#"}
    files = {
        "all.zip": zipped(two),
        "one.zip": team,
        "inbox/cy.zip": team,
        "own/bot.py": FIRST_LINE,
    }
    lay_out(tmp_path, files | {f"class/{name}": code for name, code in two.items()})
    return tmp_path


@pytest.fixture
def bots(folder, monkeypatch):
    for module in (options, sandbox):
        monkeypatch.setattr(module, "why_unavailable", lambda: None)

    def bots(*arguments, **given):
        return SandboxOptions(**given).apply(find_bots(arguments, DOTS, folder).bots, DOTS)

    return bots


@pytest.mark.parametrize("argument", ["all.zip", "one.zip", "x=one.zip", "inbox", "class"])
def test_an_archive_or_a_folder_of_several_bots_is_sandboxed(bots, argument):
    assert {bot.sandbox for bot in bots(argument)} == {Sandbox()}
    assert {bot.sandbox for bot in bots(argument, no_sandbox=True)} == {None}
    assert {bot.sandbox for bot in bots(argument, sandbox=False)} == {None}


def test_a_bot_named_by_itself_is_not(bots):
    entered = bots("own", "class/ann.py", "greedy", "one.zip", cores=2)
    assert [bot.sandbox for bot in entered] == [None, None, None, Sandbox(cores=2)]


@pytest.mark.parametrize("given", [{"sandbox": True}, {"cores": 2}])
def test_no_option_is_ignored_beside_no_sandbox(bots, given):
    with pytest.raises(ArenaError, match=f"--{min(given)}"):
        bots("class", no_sandbox=True, **given)


def test_a_pattern_of_a_suffix_alone_gets_a_classs_bot_nothing(bots, folder):
    write(folder / "class" / "ann.py", f"FILES = '*.csv', f'w_{{1}}.csv'\n{FIRST_LINE}")
    for name in ("marks.csv", "w_1.csv"):
        write(folder / "class" / name, "")
    assert [file.name for file in owned_files(bots("class")[0])] == ["ann.py", "w_1.csv"]


@pytest.mark.parametrize("command", [["tournament"], ["check"], ["debug", "--puzzle", 1]])
def test_without_a_sandbox_it_is_refused(folder, command):
    environment = {**os.environ, "PATH": str(folder / "nothing")}
    assert "--no-sandbox" in refusal(*command, "one.zip", cwd=folder, env=environment)


def test_a_file_may_turn_it_off_and_the_command_line_on_again(folder):
    write(folder / "cup.toml", 'bots = "class"\nno-sandbox = true\ngames = 1\nboxes = "1x1"')
    environment = {**os.environ, "PATH": str(folder / "nothing")}
    command = ["tournament", "--config", "cup.toml"]
    run_arena(*command, cwd=folder, env=environment)
    assert "The sandbox needs" in refusal(*command, "--sandbox", cwd=folder, env=environment)


@needs_sandbox
def test_a_loose_bot_has_only_what_it_names_and_is_told_how_to_get_more(folder):
    reads = "import helper\nopen('book.txt')\nopen('-'.join(['last', 'term']) + '.csv')\n"
    files = {"ann.py": reads + FIRST_LINE, "helper.py": "", "book.txt": "", "last-term.csv": ""}
    lay_out(folder / "class", files)
    games = play_games("tournament", "class", cwd=folder, games=1)
    [reason] = reasons(game for game, _ in games_of("ann", games))
    assert "No such file or directory: 'last-term.csv'" in reason
    assert "write the name in quotes" in reason.partition("\n")[0]
