"""Withheld house bots: an entrant may play them, but neither import nor read them."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from arena.games import GAMES
from arena.packages.inspection import own_modules
from arena.packages.source import Sandbox, house_file
from arena.runner.sandbox.container import Container
from arena.storage.store import Store
from arena.tournament.stored import StoredTournament
from tests.support.bots import FIRST_LINE, games_of, printed_by, reasons, write
from tests.support.command import ROOT, play_games, refusal, run_arena
from tests.support.needs import needs_sandbox

WITHHOLD = ["--sandbox", "--withhold", "master", "--withhold", "chain-analysis"]
IMPORTS = {
    "from bots.master import calculate_move": "master",
    "from bots import chain_analysis": "chain-analysis",
    "import bots.search": "chain-analysis",
    "from arena import solve": "master",
    "from arena.solver.kernel import proof": "master",
}
SEARCHES = """
import json, os, sys
marks = [name[::-1] for name in (b"kniht_ot_sdnoces", b"hcraeShguoR", b"reyalp_ydaer")]
found = []
for top in {tops!r}:
    for folder, _, names in os.walk(top):
        for path in (os.path.join(folder, name) for name in names):
            if any(mark in open(path, "rb").read() for mark in marks):
                found.append(path)
print(json.dumps(found))
"""


def details_of(name, games):
    return reasons(game for game, _ in games_of(name, games))


@needs_sandbox
def test_each_way_to_import_fails_with_the_reason_and_the_house_bot_still_plays(tmp_path):
    for number, statement in enumerate(IMPORTS):
        write(tmp_path / "class" / f"bot{number}.py", f"{statement}\n{FIRST_LINE}")
    honest = "import arena, bots.chains\narena.play\nfrom bots.safe_move import calculate_move"
    write(tmp_path / "class" / "honest.py", honest)
    arguments = ["chain-analysis", "class", "--format", "gauntlet", "--concurrency", 2]
    games = play_games("tournament", *arguments, *WITHHOLD, cwd=tmp_path)
    assert details_of("honest", games) == ["completed"] * 2
    for number, name in enumerate(IMPORTS.values()):
        for detail in details_of(f"bot{number}", games):
            assert f"is withheld: you may play against {name}, but" in detail
            assert f"(bot{number}.py, line 1)" in detail


@needs_sandbox
def test_a_check_shows_an_author_what_the_course_will_see(tmp_path):
    write(tmp_path / "ann.py", "from bots.scrabble.strategist import calculate_move")
    options = ["--game", "scrabble", "--sandbox", "--withhold", "Strategist, greedy"]
    assert "is withheld" in run_arena("check", "ann.py", *options, cwd=tmp_path, status=1).stdout


@needs_sandbox
def test_a_build_is_denied_too_even_after_one_that_was_not(tmp_path):
    write(tmp_path / "ann" / "bot.py", "from kept import calculate_move")
    write(tmp_path / "ann" / "bot.toml", f"build = 'cp {house_file('bots.greedy')} kept.py'")
    match = ["match", "ann", "random", "--sandbox"]
    assert reasons(play_games(*match, cwd=tmp_path)) == ["completed"] * 2
    assert "is withheld" in reasons(play_games(*match, "--withhold", "greedy", cwd=tmp_path))[0]


@needs_sandbox
@pytest.mark.parametrize("installed", ["as a wheel", "editable", "both", "in a shown folder"])
def test_no_copy_can_be_read(tmp_path, installed):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    for path in os.scandir(sysconfig.get_path("purelib")):
        if not path.name.startswith("__editable__") and path.name not in ("arena", "bots"):
            (packages / path.name).symlink_to(path.path)
    checkout = tmp_path / ("venv/lib/checkout" if "shown" in installed else "checkout")
    roots = {"as a wheel": [packages], "both": [checkout, packages]}.get(installed, [checkout])
    for root in [*roots, checkout / "build" / "lib"]:
        for name in ("arena", "bots"):
            shutil.copytree(ROOT / name, root / name)
        shutil.copy(root / "bots" / "master.py", root / "bots" / "master.py.orig")
    if roots[0] == checkout:
        write(checkout / ".git" / "objects", "ready_player")
    write(tmp_path / "venv" / "lib" / "engine" / "code.bin", "ready_player")
    tops = [str(tmp_path / "venv" / name) for name in ("lib", "lib64")] + [str(checkout), "/bot"]
    write(tmp_path / "ann" / "bot.py", SEARCHES.format(tops=tops) + FIRST_LINE)
    environment = os.environ | {
        # The libraries are linked, so the sandbox must be shown where they really are.
        "ARENA_ASSETS": sysconfig.get_path("purelib"),
        "ARENA_ENGINE_CACHE": str(tmp_path / "venv" / "lib" / "engine"),
        "PYTHONPATH": str(roots[0]),
        "PYTHONDONTWRITEBYTECODE": "",
    }

    def found(*options):
        match = ["match", "ann", "chain-analysis", "--games", "1", "--boxes", "1x1", *options]
        command = [tmp_path / "venv/bin/python", "-m", "arena", *match, "--log", "log.jsonl"]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
        game = json.loads((tmp_path / "log.jsonl").read_text().splitlines()[-1])
        return printed_by(*next(iter(games_of("ann", [game])))).strip()

    assert "master.py" in found("--sandbox")
    assert found(*WITHHOLD) == "[]"


@needs_sandbox
def test_bytecode_that_is_written_later_stays_unseen_and_nothing_can_be_written(tmp_path):
    folder = tmp_path / "libraries" / "bots"
    write(folder / "master.py", "secret")
    write(folder / "greedy.py", "open")
    script = f"echo ready; read go; ls {folder}/__pycache__; cat {folder}/*.py; touch {folder}/x"
    with Container(Sandbox(withhold=("master",)), {}, libraries=str(folder.parent)) as container:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = container.command(["sh", "-c", script])
        with subprocess.Popen(command, pass_fds=container.descriptors, text=True, **pipes) as shell:
            assert shell.stdout.readline() == "ready\n"
            write(folder / "__pycache__" / "master.pyc", "secret")
            printed, complaint = shell.communicate("go\n")
    assert "open" in printed and "is withheld" in printed
    assert "secret" not in printed and "master.pyc" not in printed
    assert "Read-only" in complaint


@needs_sandbox
def test_a_withheld_file_is_not_handed_in_as_the_bots_own(tmp_path):
    write(tmp_path / "ann.py", "import os\nprint(os.listdir())\n'engine'\n" + FIRST_LINE)
    write(tmp_path / "engine" / "code.bin", "compiled")
    environment = os.environ | {"ARENA_ENGINE_CACHE": str(tmp_path / "engine")}
    for options, is_seen in ((["--sandbox"], True), (WITHHOLD, False)):
        games = play_games("match", "ann.py", "random", *options, cwd=tmp_path, env=environment)
        assert ("engine" in printed_by(*next(iter(games_of("ann", games))))) == is_seen


@needs_sandbox
def test_a_config_file_withholds_and_the_stored_tournament_remembers(tmp_path):
    write(tmp_path / "ann.py", "from bots.greedy import calculate_move")
    write(tmp_path / "cup.toml", 'sandbox = true\nwithhold = ["greedy"]')
    games = play_games("tournament", "ann.py", "greedy", "--config", "cup.toml", cwd=tmp_path)
    assert all("is withheld" in detail for detail in details_of("ann", games))
    with Store(tmp_path / "arena.db") as store:
        assert StoredTournament(store, None).plan.bots[0].sandbox == Sandbox(withhold=("greedy",))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--withhold", "master"], "--withhold holds only in the sandbox. Add --sandbox."),
        (["--sandbox", "--withhold", "boss"], "random, greedy, safe-move, chain-analysis, master."),
        ([*WITHHOLD, "--game", "boggle"], 'no house bot "master". Choose from: random, greedy.'),
    ],
)
def test_what_cannot_be_withheld_is_refused(tmp_path, options, message):
    assert refusal("match", "random", "greedy", *options, cwd=tmp_path).endswith(message)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_house_bot_declares_every_module_that_is_no_public_helper(game):
    def imported(file):
        return set(own_modules(file, ROOT, "bots"))

    public = {house_file("bots.words"), *ROOT.glob("bots/**/__init__.py")}
    public = {module for file in public for module in imported(file)}
    for bot in game.house_bots.values():
        declared = {house_file(name) for name in (bot.module, *bot.own_modules) if "bots." in name}
        assert imported(house_file(bot.module)) - public == declared
