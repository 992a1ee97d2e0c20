"""Large bots that hold their weights as a literal arrive, while other teams hand in small ones."""

import argparse
import random
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
from hosted import Server, served_course
from measuring import Targets

BOT = "\ndef calculate_move(gamestate):\n    return findLegalMoves(gamestate['Grid'])[0]\n"
SMALL_TEAMS = 100
PAUSE_SECONDS = 0.5


def large_bot(number: int, megabytes: float) -> bytes:
    """Every other one has a list of numbers, and the rest a table keyed by position."""
    chance = random.Random(number)
    items = (
        f"({chance.randrange(99)}, {key}): {chance.gauss():.4f}"
        if number % 2
        else f"{chance.gauss():.4f}"
        for key in range(1000)
    )
    row = (", ".join(items) + ",\n").encode()
    opening, closing = (b"{", b"}") if number % 2 else (b"[", b"]")
    return b"W = " + opening + row * int(megabytes * 2**20 / len(row)) + closing + BOT.encode()


def measure(server: Server, count: int, megabytes: float, targets: Targets) -> None:
    teams = [(team["name"], team["token"]) for team in server.admin("/invites", {})["teams"]]
    large, small = teams[:count], teams[count:]
    bodies = [large_bot(number, megabytes) for number in range(count)]
    process, receipts = psutil.Process(server.process.pid), list[float]()
    with (
        httpx.Client(base_url=server.url, trust_env=False, timeout=600) as http,
        ThreadPoolExecutor(count + 1) as threads,
    ):

        def send(team: tuple[str, str], body: bytes, wait: bool = False) -> float:
            began, headers = time.monotonic(), {"Authorization": f"Bearer {team[1]}"}
            path = f"/api/bots/{team[0]}/source?wait={wait}"
            http.put(path, content=body, headers=headers).raise_for_status()
            return time.monotonic() - began

        def problem_of(team: tuple[str, str]) -> str | None:
            headers = {"Authorization": f"Bearer {team[1]}"}
            uploads = http.get(f"/api/bots/{team[0]}/entry", headers=headers).json()["uploads"]
            is_settled = uploads and uploads[0]["status"] in ("passed", "failed")
            return (uploads[0]["message"] or "It passed.").splitlines()[0] if is_settled else None

        def peak_memory() -> int:
            peak = 0
            while not problems:
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.02)
            return peak

        send(small[0], BOT.encode(), wait=True)  # the server's workers start
        before, began, problems = process.memory_info().rss, time.monotonic(), Counter[str | None]()
        peak, sending = threads.submit(peak_memory), threads.map(send, large, bodies)
        try:
            while not all(map(problem_of, large)) and time.monotonic() - began < 600:
                number = len(receipts) + 1
                receipts.append(send(small[number % len(small)], f"N = {number}{BOT}".encode()))
                time.sleep(PAUSE_SECONDS)
        finally:
            problems.update(map(problem_of, large))
    print(f"{count} uploads of {megabytes:g} MB: the last receipt after {max(sending):.1f} s,")
    print(f"and every verdict after {time.monotonic() - began:.0f} s:")
    for problem, times in problems.items():
        print(f"  {times} x {problem}")
    usual, most = statistics.median(receipts) * 1000, max(receipts) * 1000
    figure = f"{len(receipts)} other receipts: median {usual:.0f} ms, most {most:.0f} ms"
    targets.report(figure, "1,000 ms", most < 1000)
    growth = (peak.result() - before) / 2**20
    targets.report(f"The server's own process grew by {growth:.0f} MB", "100 MB", growth < 100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=10)
    parser.add_argument("--megabytes", type=float, default=40)
    options, targets = parser.parse_args(), Targets()
    names = "".join(f"t{n}\n" for n in range(options.uploads + SMALL_TEAMS))
    with served_course(f"team\n{names}") as server:
        measure(server, options.uploads, options.megabytes, targets)
    targets.exit()


if __name__ == "__main__":
    main()
