"""PostgreSQL beside SQLite: copying a large store either way, its pages, and a quick match."""

import argparse
import statistics
from pathlib import Path

from hosted import Server
from measuring import Targets, scratch, time_arena
from pages import TARGET_MS, TRIES, fill, milliseconds

from arena.storage.store import Store
from tests.support.postgres import Postgres

PATHS = ("/", "/games", "/games?bot=greedy", "/games/1", "/tournaments/t1", "/bots/greedy")
MATCH = ("match", "random", "greedy", "--games", 500)


def measure(kind: str, db: str, folder: Path, targets: Targets) -> None:
    with Server(folder, "--db", db) as server:
        times = {path: [milliseconds(server.url + path) for _ in range(TRIES)] for path in PATHS}
    slowest = max(PATHS, key=lambda path: max(times[path]))
    median, most = statistics.median(times[slowest]), max(times[slowest])
    figure = f"{kind}: the slowest page is {slowest}, median {median:.0f} ms, most {most:.0f} ms"
    targets.report(figure, f"under {TARGET_MS} ms", most < TARGET_MS)
    print(f"{kind}: a match of 500 games takes {time_arena(*MATCH, '--db', db, cwd=folder):.1f} s")
    start = min(time_arena("export", 1, "--db", db, cwd=folder) for _ in range(3))
    print(f"{kind}: a command that reads one game takes {start:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    games, targets = parser.parse_args().games, Targets()
    with scratch() as folder, Postgres(durable=True) as postgres:
        url = postgres.new_database()
        with Store(folder / "arena.db", create=True) as store:
            fill(store, games - games // 5, games // 5)
        print(f"Copying to PostgreSQL: {time_arena('copy', 'arena.db', url, cwd=folder):.1f} s")
        print(f"Copying back: {time_arena('copy', url, 'back.db', cwd=folder):.1f} s")
        measure("SQLite", "back.db", folder, targets)
        measure("PostgreSQL", url, folder, targets)
    targets.exit()


if __name__ == "__main__":
    main()
