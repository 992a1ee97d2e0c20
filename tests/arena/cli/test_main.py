import subprocess
import sys

import pytest

from arena.cli import shell
from arena.cli.main import COMMANDS
from tests.support.command import run_arena

LIST_IMPORTS = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from arena.cli.main import main
main()
"""


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["tornament"]])
def test_the_list_of_commands_imports_none_of_them(arguments):
    command = [sys.executable, "-c", LIST_IMPORTS, *arguments]
    imported = set(subprocess.run(command, capture_output=True, text=True).stderr.split())
    ours = {name.removeprefix("arena.") for name in imported if name.startswith("arena.")}
    common = {f"common.{name}" for name in ("errors", "importing", "locations", "text")}
    assert ours == {"cli", "cli.main", "cli.help_panels", "cli.shell", "common", *common}
    assert not imported & {"fastapi", "numpy", "sqlalchemy", "httpx", "prompt_toolkit"}


def test_the_help_lists_every_command(tmp_path):
    listed = run_arena("--help", cwd=tmp_path).stdout
    assert [name for name in COMMANDS if f" {name} " not in listed] == []


def test_a_doubt_about_a_file_is_one_line_beside_the_result(tmp_path):
    (tmp_path / "words.txt").write_text("otter: an aquatic mammal\nheron: a wading bird\n")
    done = run_arena("wordsearch", "--from", "words.txt", "--json", "--seed", 1, cwd=tmp_path)
    assert done.stderr.startswith("Warning: words.txt: lines like")
    assert done.stderr.splitlines()[1:] == ["Size 5, seed 1."]
    assert "OTTER" in done.stdout and "MAMMAL" not in done.stdout


def test_patterns_are_expanded_as_a_posix_shell_would(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.py", "a.py", "c[1].py", "notes.txt"):
        (tmp_path / name).touch()
    typed = ["*.py", "c[1].p?", "*.zip", "--title", "Why?"]
    expected = ["a.py", "b.py", "c[1].py", "c[1].py", "*.zip", "--title", "Why?"]
    assert shell.expand_patterns(typed) == expected


def test_on_windows_the_command_expands_patterns(tmp_path):
    (tmp_path / "x.jsonl").touch()
    code = (
        "import sys, arena.cli.commands.replay, arena.cli.main as cli;"
        "cli.sys = type('', (), {**vars(sys), 'platform': 'win32'}); cli.main()"
    )
    command = [sys.executable, "-c", code, "replay", "*.jsonl"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert "x.jsonl holds no games" in done.stderr


def test_a_printed_command_is_quoted_for_its_shell():
    words = ["arena", r"C:\bots\a.py", "R&D.db", "my bot.py"]
    assert shell.join(words, "win32") == r'arena C:\bots\a.py "R&D.db" "my bot.py"'
    assert shell.join(words, "linux") == r"arena 'C:\bots\a.py' 'R&D.db' 'my bot.py'"
