"""The part of `soak.py --cluster`: uploads on Dask and PostgreSQL, with each killed in turn."""

import itertools
import subprocess
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import psutil
from hosted import Cluster, Postgres, Server
from measuring import Targets, scratch, survivors

from arena.common.errors import ArenaError
from arena.common.locations import parse_location
from arena.records.record import GameRecord, verify
from arena.storage.store import Store

TEAMS = [f"team{number}" for number in range(6)]
BOT = """
import time
from bots.greedy import calculate_move as choose

NUMBER = {number}

def calculate_move(gamestate):
    time.sleep(0.01)
    return choose(gamestate)
"""
DRAIN_SECONDS = 180


@dataclass
class Soak:
    """The parts that are killed, and what the server has said that it has."""

    server: Server
    cluster: Cluster
    database: Postgres
    workers: list[subprocess.Popen[bytes]]
    tokens: dict[str, str] = field(default_factory=dict)
    receipts: dict[int, str] = field(default_factory=dict)
    listed: dict[int, list[int]] = field(default_factory=dict)
    """The scores of each game that the site has shown."""
    tournaments: list[str] = field(default_factory=list)
    orphans: int = 0
    output: str = ""

    def kill_server(self) -> None:
        tree = self.server.processes()
        self.server.kill()
        self.output += self.server.output
        self.server.start()
        self.orphans += survivors(tree[1:])

    def kill_worker(self) -> None:
        self._end(self.workers.pop(0))
        self.workers.append(self.cluster.add_worker())

    def kill_scheduler(self) -> None:
        """Dask's workers end with their scheduler, so they are started again as systemd would."""
        self.cluster.scheduler.kill()
        self.cluster.scheduler.wait()
        self.cluster.start_scheduler()
        for _ in list(self.workers):
            self.kill_worker()

    def kill_database(self) -> None:
        self.database.kill()
        time.sleep(3)
        self.database.start()

    def use(self, number: int) -> None:
        """One second of a course. A request that is refused has promised nothing."""
        team, call = TEAMS[number % len(TEAMS)], self.server.remote.call
        with suppress(ArenaError):
            source = BOT.format(number=number).encode()
            receipt = call(f"/api/bots/{team}/source?wait=false", source, self.tokens[team])
            self.receipts[receipt["id"]] = team
        with suppress(ArenaError):
            asked = {"opponent": "safe-move"}
            self.tournaments.append(
                call(f"/api/bots/{team}/matches", asked, self.tokens[team])["id"]
            )
        with suppress(ArenaError):
            self.listed |= {
                game["id"]: game["scores"] for game in self.server.get("/games")["games"]
            }
            if not self.server.admin("/entrants")["running"]:
                self.tournaments.append(self.server.admin("/tournaments", {"games": 2})["id"])

    def waiting(self) -> int:
        """How many jobs are still in the queue, once it has had time to empty."""
        give_up = time.monotonic() + DRAIN_SECONDS
        while True:
            queue = self.server.admin("/queue")
            left = len(queue["uploads"]) + len(queue["tournaments"])
            if not left or time.monotonic() > give_up:
                return left
            time.sleep(1)

    def stop(self) -> None:
        tree = self.server.processes()
        self.server.stop()
        self.output += self.server.output
        self.orphans += survivors(tree[1:])
        for worker in self.workers:
            self._end(worker)

    def _end(self, worker: subprocess.Popen[bytes]) -> None:
        tree = []
        with suppress(psutil.Error):
            tree = psutil.Process(worker.pid).children(recursive=True)
        worker.kill()
        worker.wait()
        self.orphans += survivors(tree)


def soak_cluster(seconds: float, rounds: int, targets: Targets) -> None:
    with (
        scratch() as folder,
        Postgres() as database,
        Cluster(folder / "cluster", forked=False) as cluster,
    ):
        url, workers = database.new_database(), [cluster.add_worker() for _ in range(2)]
        options = "--cluster", cluster.address, "--db", url, "--boxes", "3x3", "--move-time", "5s"
        with Server(folder, *options, ARENA_PACKAGES=str(folder / "cache")) as server:
            soak = Soak(server, cluster, database, workers)
            soak.tokens = {t: server.remote.call("/api/bots", {"name": t})["token"] for t in TEAMS}
            kills = [
                soak.kill_server,
                soak.kill_worker,
                soak.kill_scheduler,
                soak.kill_database,
            ] * rounds
            numbers = itertools.count()
            for kill in kills:
                until = time.monotonic() + seconds / len(kills)
                while time.monotonic() < until:
                    soak.use(next(numbers))
                    time.sleep(1)
                kill()
            _check(soak, url, len(kills), targets)


def _check(soak: Soak, url: str, kills: int, targets: Targets) -> None:
    stuck, call = soak.waiting(), soak.server.remote.call
    statuses = Counter(
        call(f"/api/bots/{team}/uploads/{number}", None, soak.tokens[team])["status"]
        for number, team in soak.receipts.items()
    )
    tournaments = [soak.server.get(f"/tournaments/{each}") for each in soak.tournaments]
    soak.stop()
    with Store(parse_location(url)) as store:
        games = {
            each.id: each for each in map(GameRecord.model_validate_json, store.games.log_lines())
        }
    for game in games.values():
        verify(game)
    lost = sum(
        n not in games or list(games[n].result.scores) != shown for n, shown in soak.listed.items()
    )
    lost += sum(each["games"] != each["planned_games"] for each in tournaments)
    doubled = len(games) - len({(game.seed, game.players[0].name) for game in games.values()})
    forfeits = [(game.id, each.reason) for game in games.values() for each in game.result.forfeits]
    print(f"{len(games):,} games, {len(tournaments)} tournaments and matches, and {kills} kills")
    targets.report(f"Uploads: {dict(statuses)}", "all passed", statuses.keys() == {"passed"})
    targets.report(f"Games lost, or tournaments cut short: {lost}", "0", not lost)
    targets.report(f"Games doubled: {doubled}", "0", not doubled)
    targets.report(f"Jobs stuck: {stuck}", "0", not stuck)
    targets.report(f"Forfeits: {forfeits[:10] or 0}", "0", not forfeits)
    targets.report(f"Processes left behind: {soak.orphans}", "0", not soak.orphans)
    tracebacks = soak.output.count("Traceback")
    targets.report(f"Tracebacks in its output: {tracebacks}", "0", not tracebacks)
    if tracebacks:
        print(soak.output[soak.output.index("Traceback") :][:4000])
