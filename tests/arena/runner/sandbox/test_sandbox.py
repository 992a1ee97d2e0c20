import json
import os
import shutil
import socket
from types import SimpleNamespace

import pytest

from tests.support.bots import FIRST_LINE, games_of, printed_by, write
from tests.support.command import FIXTURE_BOTS, ROOT, read_games, refusal, run_arena
from tests.support.needs import needs_node, needs_sandbox

INTRUDERS = {
    "reads_elsewhere": "FileNotFoundError",
    "fills_tmp": "No space left on device",
    "fills_its_folder": "No space left on device",
    "connects": "ConnectionRefusedError",
    "uses_4_gb": "MemoryError",
    "spreads_memory": "It used more than 400 MB of memory (--memory).",
    "starts_300_processes": "BlockingIOError",
    "floods_its_socket": "Its process exited with status",
    "hides_memory": "Function not implemented",
}
LOOKS_AROUND = """
import json, os, numpy, helper
def calculate_move(gamestate):
    return findLegalMoves(gamestate["Grid"])[int(numpy.loadtxt("data/first.txt"))]
open("/tmp/scratch", "w").close()
seen = sorted(os.path.join(folder, name) for folder, _, names in os.walk(".") for name in names)
print(json.dumps({"files": seen, "environment": dict(os.environ), "user": os.getuid()}))
"""


def play(folder, *arguments, **popen):
    options = ["--sandbox", "--games", 2, "--boxes", "2x2", "--log", "games.jsonl"]
    run_arena(*arguments, *options, cwd=folder, **popen)
    return read_games(folder / "games.jsonl")


@pytest.fixture(scope="module")
def intrusion(tmp_path_factory):
    root = tmp_path_factory.mktemp("intrusion")
    bots = shutil.copytree(FIXTURE_BOTS.parent / "intruders", root / "class")
    write(bots / "target.txt", str(write(root / "secret.txt", "[[0, 0], [1, 0]]")))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        write(bots / "port.txt", str(listener.getsockname()[1]))
        arguments = ["tournament", "random", bots, "--format", "gauntlet"]
        games = play(root, *arguments, "--memory", "400MB", "--move-time", 60)
        yield SimpleNamespace(games=games, bots=bots, listener=listener)


@needs_sandbox
@pytest.mark.parametrize(("name", "cause"), INTRUDERS.items())
def test_an_intruder_fails_and_the_tournament_goes_on(intrusion, name, cause):
    results = [game["result"] for game, _ in games_of(name, intrusion.games)]
    assert [result["reason"] for result in results] == ["crash", "crash"]
    assert all(cause in result["forfeits"][0]["detail"] for result in results)


@needs_sandbox
def test_the_intruders_left_no_trace(intrusion):
    assert not list(intrusion.bots.glob("*.bin"))
    intrusion.listener.setblocking(False)
    with pytest.raises(BlockingIOError):
        intrusion.listener.accept()


@needs_sandbox
def test_a_bot_sees_what_it_owns_and_nothing_else(tmp_path):
    write(tmp_path / "mine.py", LOOKS_AROUND).chmod(0o600)
    for name in ("helper.py", "data/first.txt", ".env"):
        write(tmp_path / name, "0")
    write(tmp_path / "rival.py")
    write(tmp_path / "classmate" / "bot.py")
    run_arena("match", "random", "random", "--games", 1, "--log", "old.jsonl", cwd=tmp_path)
    environment = {**os.environ, "API_KEY": "hunter2"}
    games = play(tmp_path, "match", "mine.py", "rival.py", "--move-time", 60, env=environment)
    assert [game["result"]["reason"] for game in games] == ["completed"] * 2
    seen = json.loads(printed_by(*games_of("mine", games)[0]).splitlines()[0])
    assert set(seen["files"]) - {"./games.jsonl"} == {
        "./data/first.txt",
        "./helper.py",
        "./mine.py",
    }
    assert "hunter2" not in seen["environment"].values()
    assert seen["user"] != 0 or os.getuid() != 0


@needs_sandbox
def test_a_timeout_is_handled_as_outside(tmp_path):
    shutil.copy(FIXTURE_BOTS / "sleeps.py", tmp_path)
    games = play(tmp_path, "match", "sleeps.py", "random", "--move-time", 2)
    assert [game["result"]["reason"] for game in games] == ["timeout", "completed"]


@needs_sandbox
@needs_node
def test_a_program_plays_in_the_sandbox_without_seeing_its_rival(tmp_path):
    example = (ROOT / "examples" / "bot.js").read_text()
    listing = 'console.error(require("fs").readdirSync(".").join())\n'
    write(tmp_path / "class" / "ann.js", listing + example)
    write(tmp_path / "class" / "bob.js", example)
    bots = ["exec:node class/ann.js", f"exec:node {tmp_path}/class/bob.js"]
    games = play(tmp_path, "match", *bots, "--move-time", 60)
    assert [game["result"]["reason"] for game in games] == ["completed"] * 2
    assert {printed_by(*each) for each in games_of("ann", games)} <= {"ann.js\n", ""}


@pytest.mark.parametrize(
    ("script", "remedy"),
    [(None, "install bubblewrap"), ("#!/bin/sh\necho no namespaces >&2; exit 1", "no namespaces")],
)
def test_without_working_bubblewrap_the_bot_is_never_run(tmp_path, script, remedy):
    write(tmp_path / "bot.py", f"open('ran', 'w')\n{FIRST_LINE}")
    if script:
        write(tmp_path / "bin" / "bwrap", script).chmod(0o755)
    environment = {**os.environ, "PATH": str(tmp_path / "bin")}
    assert remedy in refusal(
        "match", "bot.py", "random", "--sandbox", cwd=tmp_path, env=environment
    )
    assert not (tmp_path / "ran").exists()


@needs_sandbox
def test_a_bot_finds_the_solver_that_was_compiled_into_a_chosen_folder(tmp_path):
    write(tmp_path / "engine" / "compiled.bin", "code")
    looks = "from arena.solver.cache import folders\nprint(*next(folders()).iterdir())\n"
    write(tmp_path / "class" / "mine.py", looks + FIRST_LINE)
    environment = {**os.environ, "ARENA_ENGINE_CACHE": str(tmp_path / "engine")}
    games = play(tmp_path, "match", "class/mine.py", "random", "--move-time", 60, env=environment)
    assert "compiled.bin" in printed_by(*games_of("mine", games)[0])
