"""More clients than a server has open files for: the excess is refused, and the rest goes on.

Each kind of client comes in turn, and comes back a second after it is turned away.
"""

import argparse
import asyncio
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from hosted import SECRET, Server
from measuring import Targets, scratch
from prometheus_client.parser import text_string_to_metric_families
from sockets import Client, free_lines

from arena.common.errors import ArenaError

HOUSE_BOTS = ("random", "greedy", "safe-move", "chain-analysis")
UPLOAD = b"from bots.greedy import calculate_move  # %d\n"


class Bot(Client):
    """It keeps challenging house bots, whose processes cost the server the most files."""

    def __init__(self, number: int, tokens: dict[int, str]) -> None:
        self.number, self.tokens, self.is_in = number, tokens, False

    def on_open(self) -> None:
        self.send("hello", protocol=1, name=f"bot{self.number}", token=self.tokens.get(self.number))

    def on_message(self, message: dict[str, Any]) -> None:
        state = message.get("gamestate", {})
        if message["type"] == "welcome":
            self.is_in = True
            self.tokens.setdefault(self.number, message.get("token", ""))
        if message["type"] == "start":
            self.send("ready", game_id=message["game_id"])
        elif message["type"] == "welcome" or state.get("GameStatus", "RUNNING") != "RUNNING":
            self.send("challenge", opponent=HOUSE_BOTS[self.number % len(HOUSE_BOTS)])
        elif message["type"] == "state" and message["time_left_ms"] is not None:
            turn = {"game_id": message["game_id"], "turn": message["turn"]}
            move = free_lines(state)[0]
            asyncio.get_running_loop().call_later(0.1, lambda: self.send("move", move=move, **turn))


class Crowd:
    """Clients of one kind, and what they were told."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.answers: Counter[str] = Counter()
        self.tokens: dict[int, str] = {}

    async def stay(self, kind: str, number: int) -> None:
        while True:
            with suppress(OSError):
                await getattr(self, kind)(number)
            await asyncio.sleep(1)

    async def bots(self, number: int) -> None:
        bot = await Bot(number, self.tokens).connect(self.port)
        try:
            await bot.closed
        finally:
            self.answers["played" if bot.is_in else "503"] += 1
            bot.transport.abort()

    async def readers(self, _: int) -> None:
        await self._send(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")

    async def idlers(self, _: int) -> None:
        await self._send(b"")

    async def _send(self, request: bytes) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(request)
            self.answers[(await reader.readline())[9:12].decode() or "closed"] += 1
            await reader.read()
        finally:
            writer.close()


def watch(server: Server, team: str, token: str, seconds: float) -> tuple[float, int, int]:
    """Hand in a bot amid the crowd. Returns the slowest health, its games and the peak of files."""
    end, slowest, files, version = time.monotonic() + seconds, 0.0, 0, None
    while (began := time.monotonic()) < end:
        assert server.get("/health")["status"] == "ok"
        slowest = max(slowest, time.monotonic() - began)
        files = max(files, server.processes()[0].num_fds())
        with suppress(ArenaError):  # it may be among the excess
            path = f"/api/bots/{team}/source?wait=false"
            version = version or server.remote.call(path, UPLOAD % len(team), token)
        time.sleep(0.2)
    while True:
        with suppress(ArenaError):
            return slowest, len(server.get(f"/games?bot={team}")["games"]), files


def games_ended(server: Server) -> dict[str, int]:
    metrics = server.remote.fetch("/metrics", secret=SECRET).decode()
    return {
        sample.labels["outcome"]: int(sample.value)
        for family in text_string_to_metric_families(metrics)
        for sample in family.samples
        if sample.name == "arena_games_total"
    }


async def crowd_in(
    server: Server, kind: str, options: argparse.Namespace, targets: Targets
) -> None:
    token = server.remote.call("/api/bots", {"name": f"amid-{kind}"})["token"]
    crowd = Crowd(server.port)
    clients = [asyncio.create_task(crowd.stay(kind, n)) for n in range(options.clients)]
    await asyncio.sleep(1)
    watching = asyncio.to_thread(watch, server, f"amid-{kind}", token, options.seconds)
    slowest, games, files = await watching
    ended = await asyncio.to_thread(games_ended, server)  # before the crowd's leaving voids any
    for client in clients:
        client.cancel()
    await asyncio.wait(clients)
    print(f"{options.clients} {kind}: {dict(crowd.answers)}; at most {files} files open")
    targets.report(f"  The slowest health took {slowest:.2f} s", "under 3 s", slowest < 3)
    targets.report(f"  An upload played {games} games", "some", games > 0)
    targets.report(f"  Games: {ended}", "none voided", not ended["voided"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=300)
    parser.add_argument("--files", type=int, default=256)
    parser.add_argument("--seconds", type=float, default=10, help="for each kind of client")
    options, targets = parser.parse_args(), Targets()
    for kind in ("bots", "readers", "idlers"):
        with scratch() as folder:
            server = Server(folder, "--boxes", "3x3", "--concurrency", 2)
            server.open_files = options.files
            with server:
                asyncio.run(crowd_in(server, kind, options, targets))
            lines = server.complaints.splitlines()
            targets.report(f"  The log has {len(lines)} lines: {lines[:2]}", "one", len(lines) == 1)
    targets.exit()


if __name__ == "__main__":
    main()
