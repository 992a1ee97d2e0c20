"""A server whose uploads are built and played on Dask workers."""

import json

from tests.support.bots import FIRST_LINE, write
from tests.support.cluster import Cluster
from tests.support.command import run_arena
from tests.support.hand_ins import zipped
from tests.support.hosting import Hosted
from tests.support.needs import needs_sandbox
from tests.support.waiting import wait_until
from tests.support.wire_bot import open_socket

pytestmark = needs_sandbox

# Against the team `stalls`, it stops for good after a few moves.
STALLS = """
import time
def calculate_move(gamestate):
    moves = findLegalMoves(gamestate["Grid"])
    if gamestate["OpponentId"] == "stalls" and len(moves) < 10:
        time.sleep(600)
    return moves[0]
"""


def workers_of(server):
    return server.admin("/queue")["workers"]


def test_uploads_are_built_and_watched_there_and_outlast_workers_and_scheduler(tmp_path):
    with Cluster(tmp_path / "cluster") as cluster:
        unfit = cluster.add_worker(PATH="/nowhere")
        options = "--cluster", cluster.address, "--boxes", "2x2", "--move-time", "900s"
        with Hosted(tmp_path, *options, ARENA_PACKAGES=str(tmp_path / "cache")) as server:
            token = server.register("ada")
            files = {"bot.py": f"open('made')\n{STALLS}", "bot.toml": 'build = "touch made"'}
            path = "/api/bots/ada/source?wait=false"
            assert server.request("PUT", path, token, content=zipped(files)).status_code == 202
            wait_until(lambda: "cannot sandbox, so it gets no entrant's code" in server.output)
            assert [each["status"] for each in server.admin("/queue")["uploads"]] == ["queued"]

            first = cluster.add_worker()
            server.ladder_row("ada", played=2)
            assert len(list(first.cache.glob("builds/*.done"))) == 1
            assert not unfit.cache.exists() and not (tmp_path / "cache" / "builds").exists()

            number = server.admin("/tournaments", {"bots": ["ada", "random"], "games": 30})["id"]
            wait_until(lambda: server.get(f"/tournaments/{number}")["games"])
            first.kill()
            cluster.scheduler.kill()
            wait_until(lambda: server.admin("/queue")["cluster_fault"])
            assert not server.get(f"/tournaments/{number}")["finished"]
            cluster.start_scheduler()
            cluster.add_worker()
            rows = server.finished_tournament(number)["standings"]
            assert [(row["played"], row["forfeits"]) for row in rows] == [(30, {})] * 2

            server.submit("stalls", server.register("stalls"), FIRST_LINE)
            server.admin("/tournaments", {"bots": ["ada", "stalls"], "games": 1})
            [game] = wait_until(
                lambda: [
                    g
                    for g in server.get("/live")["games"]
                    if set(g["players"]) == {"ada", "stalls"}
                ]
            )
            with open_socket(server, f"/ws/live?game={game['id']}") as watching:
                while not json.loads(watching.recv(60))["moves"]:
                    pass
                server.admin("/entrants/ada/ban", {})
                while (news := json.loads(watching.recv(60)))["type"] != "over":
                    pass
            assert news["voided"]
            # It takes the worker's only thread, which the game must have given up.
            assert server.submit("bob", server.register("bob"), FIRST_LINE).status_code == 200


def test_a_worker_of_another_version_is_named_in_one_line(tmp_path):
    write(
        tmp_path / "old" / "dots_arena-1.0.0.dist-info" / "METADATA",
        "Name: dots-arena\nVersion: 1.0.0",
    )
    with Cluster(tmp_path / "cluster") as cluster:
        cluster.add_worker(PYTHONPATH=str(tmp_path / "old"))
        done = run_arena(
            "match", "random", "greedy", "--cluster", cluster.address, cwd=tmp_path, status=2
        )
    assert "has Dots Arena 1.0.0, and this machine 3" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
