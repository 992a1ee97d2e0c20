"""A server's games on one Dask worker and on four, and what a game costs the server itself.

The uploads wait rather than compute, so that the workers can share this machine's cores.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from hosted import Cluster, Server
from measuring import Targets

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


def processor_seconds(processes: list[psutil.Process]) -> list[float]:
    seconds = []
    for process in processes:
        with suppress(psutil.Error):
            seconds.append(sum(process.cpu_times()[:2]))
    return seconds


def wait_for(condition: Callable[[], object]) -> None:
    give_up = time.monotonic() + 120
    while not condition():
        if time.monotonic() > give_up:
            raise SystemExit("The cluster did not get going.")
        time.sleep(0.25)


def measure(
    server: Server, scheduler: psutil.Process, workers: int, seconds: float
) -> tuple[float, ...]:
    """Games a second; and the processor time of each for the server's loop, the rest, and Dask."""

    def played() -> int:
        return server.get("/tournaments/t1")["games"]

    def costs() -> tuple[float, ...]:
        loop, *rest = processor_seconds(server.processes())
        return loop, sum(rest), *processor_seconds([scheduler])

    wait_for(lambda: sum(each["jobs"] for each in server.admin("/queue")["workers"]) >= workers)
    warm = played() + workers
    wait_for(lambda: played() >= warm)
    first, before, began = played(), costs(), time.monotonic()
    time.sleep(seconds)
    count, took = played() - first, time.monotonic() - began
    return count / took, *((now - then) / count for now, then in zip(costs(), before, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--move-seconds", type=float, default=0.025)
    parser.add_argument("--games", type=int, default=24, help="about how many each worker plays")
    options, targets = parser.parse_args(), Targets()
    with tempfile.TemporaryDirectory() as name, Cluster(Path(name, "cluster")) as cluster:
        cluster.add_worker()
        with Server(Path(name), "--cluster", cluster.address) as server:
            for team in TEAMS:
                token = server.remote.call("/api/bots", {"name": team})["token"]
                source = BOT.format(seconds=options.move_seconds).encode()
                server.remote.call(f"/api/bots/{team}/source?wait=false", source, token)
            wait_for(lambda: not server.admin("/queue")["uploads"])
            server.admin("/tournaments", {"games": 1000})
            scheduler = psutil.Process(cluster.scheduler.pid)
            seconds = options.games * MOVES * options.move_seconds
            one, *_ = measure(server, scheduler, 1, seconds)
            for _ in range(3):
                cluster.add_worker()
            four, loop, rest, dask = measure(server, scheduler, 4, seconds)
    figure = f"Games a minute: {60 * one:.1f} on one worker, {60 * four:.1f} on four: {four / one:.2f} times"
    targets.report(figure, "3.5 times", four >= 3.5 * one)
    print(
        f"A game costs the server's loop {1000 * loop:.0f} ms, its other processes {1000 * rest:.0f} ms,"
    )
    print(f"and Dask's scheduler {1000 * dask:.0f} ms, with what they spend when idle.")
    # Each worker reports four times a second, so the cost goes by the games at once too.
    print(f"So half of the loop feeds {USABLE_SHARE * 4 / (loop * four):.0f} workers like these.")
    targets.exit()


if __name__ == "__main__":
    main()
