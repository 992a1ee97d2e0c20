"""The Python API in a real Jupyter kernel."""

import nbformat
import psutil
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

import arena
from tests.support.command import ROOT, arena_json
from tests.support.waiting import command_of, wait_until

EXAMPLE = ROOT / "examples" / "notebook.ipynb"

STALLS_IN_GAME_3 = """
import pathlib, time
import arena
from bots import findLegalMoves

def stalls(gamestate):
    while gamestate["GameId"] == 3 and not pathlib.Path("go").exists():
        pathlib.Path("stalled").touch()
        time.sleep(0.05)
    return findLegalMoves(gamestate["Grid"])[0]

arena.match(stalls, "random", games=4, boxes="1x1", move_time=200, concurrency=1)
"""
CRASHES = """
def crashes(gamestate):
    return 1 / 0

print(arena.match(crashes, "random", games=1, boxes="1x1"))
"""


@pytest.fixture(autouse=True)
def without_the_users_jupyter(tmp_path, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "jupyter"))


def test_the_example_runs_and_each_result_draws_itself(tmp_path):
    notebook = nbformat.read(EXAMPLE, 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    more = "from bots import state_after\nstate_after(game.moves[10], game.gamestate(10))", "{1: 2}"
    notebook.cells += map(nbformat.v4.new_code_cell, more)
    NotebookClient(notebook, timeout=240).execute()
    nbformat.write(notebook, tmp_path / "executed.ipynb")

    outputs = [each for cell in notebook.cells for each in cell.get("outputs", ())]
    assert "Traceback" not in "".join(each.get("text", "") for each in outputs)
    assert {each.data["text/plain"] for each in outputs if each.output_type == "display_data"} == {
        ""
    }
    (
        game,
        gamestate,
        values,
        analysis,
        match,
        mistakes,
        comparison,
        tournament,
        games,
        row,
        *more,
    ) = (each.data for each in outputs if each.output_type == "execute_result")
    assert "<iframe" in game["text/html"] and "<iframe" in analysis["text/html"]
    assert "<svg" in gamestate["image/svg+xml"] and "None" not in values["text/plain"]
    for table in (match, mistakes, comparison, tournament, games):
        assert "<td>careful</td>" in table["text/html"]
    assert "thrifty is stronger than careful" in comparison["text/html"]
    assert "'tournament': 't1'" in row["text/plain"]
    assert ["image/svg+xml" in each for each in more] == [True, False]
    assert {game.result.reason for game in arena.games()} == {"completed"}


def test_an_interrupted_cell_keeps_its_games_and_the_kernel_goes_on(tmp_path):
    manager, client = start_new_kernel(startup_timeout=120)
    try:
        client.execute(STALLS_IN_GAME_3)
        wait_until((tmp_path / "stalled").exists)
        kernel = psutil.Process(manager.provisioner.pid)
        started = [each for each in kernel.children() if "arena.runner" in str(command_of(each))]
        manager.interrupt_kernel()
        replies = iter(lambda: client.get_shell_msg(timeout=120), None)
        reply = next(each["content"] for each in replies if each["msg_type"] == "execute_reply")
        assert reply["ename"] == "KeyboardInterrupt"
        assert "2 games saved: arena.games('t1') has them" in "".join(reply["traceback"])
        assert started and not any(map(psutil.Process.is_running, started))

        (tmp_path / "go").touch()
        assert arena_json("resume", "t1", cwd=tmp_path)["games"] == 4
        assert {game.result.reason for game in arena.games("t1")} == {"completed"}

        printed = []
        client.execute_interactive(
            CRASHES,
            timeout=120,
            output_hook=lambda said: printed.append(said["content"].get("text")),
        )
        said = "".join(filter(None, printed))
        assert "division by zero (the cell of crashes, line 2)" in said and "return 1 / 0" in said
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
