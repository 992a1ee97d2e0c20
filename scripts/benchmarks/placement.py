"""How long a real server takes to place one quick upload, on an empty store and on a huge one.

The time runs from the upload until its rating covers 30 games. Every entrant of the huge store
has an upload that is due a game, so its server is never idle.
"""

import argparse
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import httpx
from hosted import Server
from measuring import Targets, scratch

from arena.competition.ladder.ladder import PLACEMENT_GAMES
from arena.records.record import timestamp
from arena.storage.rows import Upload
from arena.storage.store import Store
from tests.support.competitions import add_teams

SOURCE = "from bots.safe_move import calculate_move\n"
VERSIONS = 5
TARGET = 1.5
_GIVE_UP_SECONDS = 120

# Summaries without their moves, which no rating reads. Every eighth game is against a house bot.
_HISTORY = """
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :games)
INSERT INTO games (
    id, game, seed, fingerprint, winner, name0, version0, name1, version1,
    score0, score1, moves0, moves1, total_ms0, total_ms1, slowest_ms0, slowest_ms1
)
SELECT n, 'dots', n, n, random() & 1,
    'bot' || (n % :entrants), 'v' || ((n - 1) * :versions / :games),
    iif(random() & 7, 'bot' || ((n + 1 + abs(random() % 50)) % :entrants), 'safe-move'),
    'v' || ((n - 1) * :versions / :games), 13, 12, 30, 30, 30, 30, 1, 1
FROM numbers;
INSERT INTO seats (name, game, seat, version, competition, ladder)
SELECT name0, id, 0, version0, 1, 1 FROM games
UNION ALL SELECT name1, id, 1, version1, 1, 1 FROM games ORDER BY 1, 2;
INSERT INTO standings (ladder, name, version, wins, draws, losses, rated_after, counted, last_game)
SELECT 1, name, version, sum(winner = seat), 0, sum(winner != seat), count(*), count(*), max(id)
FROM seats JOIN games ON id = seats.game GROUP BY name, version;
UPDATE standings SET estimate = 1500 + random() % 100;
UPDATE standings SET rating = estimate - 50, low = estimate - 60, high = estimate + 60;
UPDATE next_game SET id = :games + 1
"""


def fill(path: Path, games: int, entrants: int) -> None:
    """Add a history to the store that a server has just made."""
    names, content = [f"bot{number}" for number in range(entrants)], SOURCE.encode()
    version, package = f"v{VERSIONS - 1}", ("hash", "bot.py", len(content))
    with Store(path) as store:
        add_teams(store, 1, *names)
        for name in names:
            upload = Upload(0, name, version, timestamp(), *package, "passed")
            store.entries.add_upload(1, upload, content)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("PRAGMA cache_size = -500000")
        for statement in _HISTORY.split(";"):
            file.execute(statement, {"games": games, "entrants": entrants, "versions": VERSIONS})


def seconds_to_place(server: Server, name: str) -> float:
    with httpx.Client(base_url=f"{server.url}/api", trust_env=False, timeout=60) as http:
        token = http.post("/bots", json={"name": name}).raise_for_status().json()["token"]
        began, signed = time.perf_counter(), {"Authorization": f"Bearer {token}"}
        http.put(f"/bots/{name}/source", content=SOURCE, headers=signed).raise_for_status()
        while (seconds := time.perf_counter() - began) < _GIVE_UP_SECONDS:
            row = http.get(f"/bots/{name}").json()["ladder"]
            if row and row["played"] >= PLACEMENT_GAMES:
                return seconds
            time.sleep(0.2)
    raise SystemExit(f"{name} was not placed within {_GIVE_UP_SECONDS} s.")


def measure(folder: Path) -> tuple[float, float, float]:
    """The seconds to start and to place an upload, and the megabytes of the server itself."""
    began = time.perf_counter()
    with Server(folder) as server:
        start = time.perf_counter() - began
        placed = seconds_to_place(server, f"new{time.time_ns()}")
        return start, placed, server.processes()[0].memory_info().rss / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--entrants", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=3, help="each figure is their median")
    options = parser.parse_args()
    with scratch() as full:
        with Server(full):
            pass
        # The new uploads make up the number, which is all that a server takes.
        fill(full / "arena.db", options.games, options.entrants - options.rounds)
        rounds = []
        for _ in range(options.rounds):
            with scratch() as empty:
                rounds.append((*measure(empty), *measure(full)))
    start, placed, memory, full_start, full_placed, full_memory = map(
        median, zip(*rounds, strict=True)
    )
    print(f"An empty store, and {options.games:,} games of {options.entrants:,} entrants")
    print(f"Starting: {start:.1f} s and {full_start:.1f} s")
    print(f"The server's own process: {memory:.0f} MB and {full_memory:.0f} MB")
    targets, ratio = Targets(), full_placed / placed
    figure = f"Placing an upload: {placed:.1f} s and {full_placed:.1f} s, {ratio:.2f} times"
    targets.report(figure, f"{TARGET} times", ratio <= TARGET)
    targets.exit()


if __name__ == "__main__":
    main()
