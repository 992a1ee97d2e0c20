"""A server's games on one Dask worker and on four, and what a game costs the server itself.

The uploads wait rather than compute, so that the workers can share this machine's cores.
"""

import argparse
import time
from collections.abc import Callable
from typing import NamedTuple

import psutil
from hosted import Cluster, Server
from measuring import Targets, scratch

BOT = """
import time

def calculate_move(gamestate):
    time.sleep({seconds})
    return findLegalMoves(gamestate["Grid"])[0]
"""
TEAMS = [f"team{number}" for number in range(4)]
MOVES = 60
USABLE_SHARE = 0.5
"""Of the server's one loop, which has connections and requests to serve too."""


class Rates(NamedTuple):
    """Each a second. The last two are processor seconds."""

    games: float
    loop: float
    scheduler: float


def wait_for(condition: Callable[[], object]) -> None:
    give_up = time.monotonic() + 120
    while not condition():
        if time.monotonic() > give_up:
            raise SystemExit("The cluster did not get going.")
        time.sleep(0.05)


def measure(server: Server, cluster: Cluster, workers: int, seconds: float) -> Rates:
    processes = psutil.Process(server.process.pid), psutil.Process(cluster.scheduler.pid)

    def played() -> int:
        return server.get("/tournaments/t1")["games"]

    def once_games_end(count: int) -> tuple[float, float]:
        """The games so far and the time, taken just as one ends, so that no part is miscounted."""
        wanted = played() + count
        wait_for(lambda: played() >= wanted)
        return played(), time.monotonic()

    wait_for(lambda: sum(each["jobs"] for each in server.admin("/queue")["workers"]) >= workers)
    first, began = once_games_end(workers)
    before = [sum(each.cpu_times()[:2]) for each in processes]
    time.sleep(seconds)  # in which nothing asks the server anything
    spent = [sum(each.cpu_times()[:2]) - then for each, then in zip(processes, before, strict=True)]
    last, ended = once_games_end(1)
    return Rates((last - first) / (ended - began), *(each / seconds for each in spent))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--move-seconds", type=float, default=0.025)
    parser.add_argument("--games", type=int, default=24, help="about how many each worker plays")
    options, targets = parser.parse_args(), Targets()
    with scratch() as folder, Cluster(folder / "cluster", forked=False) as cluster:
        cluster.add_worker()
        with Server(folder, "--cluster", cluster.address) as server:
            for team in TEAMS:
                token = server.remote.call("/api/bots", {"name": team})["token"]
                source = BOT.format(seconds=options.move_seconds).encode()
                server.remote.call(f"/api/bots/{team}/source?wait=false", source, token)
            wait_for(lambda: not server.admin("/queue")["uploads"])
            server.admin("/tournaments", {"games": 1000})
            seconds = options.games * MOVES * options.move_seconds
            one = measure(server, cluster, 1, seconds)
            for _ in range(3):
                cluster.add_worker()
            four = measure(server, cluster, 4, seconds)
    figure = f"Games a minute: {60 * one.games:.1f} on one worker, {60 * four.games:.1f} on four"
    ratio = four.games / one.games
    targets.report(f"{figure}, or {ratio:.2f} times", "3.5 times", ratio >= 3.5)
    games, loop, scheduler = (many - few for many, few in zip(four, one, strict=True))
    print(f"One more game costs the server {1000 * loop / games:.0f} ms of processor,", end=" ")
    print(f"and Dask's scheduler {1000 * scheduler / games:.0f} ms.")
    workers = 1 + (USABLE_SHARE - one.loop) / (loop / 3)
    print(f"So half of the server's loop feeds {workers:.0f} threads with games as short as these.")
    targets.exit()


if __name__ == "__main__":
    main()
