"""A hosted server under load, on loopback: many bots at once, with spectators.

The time from a move to the next state is taken at the bots, so it includes their own process.
"""

import argparse
import asyncio
import gc
import random
import sqlite3
import statistics
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

import psutil
from hosted import Server
from measuring import ARENA, Targets, scratch
from sockets import JUNK, Client, free_lines

from arena.common import open_files

RAMP_SECONDS = 12
"""As long as a game, so that the games are at every stage, as on any real server."""
FINISH_SECONDS = 60


@dataclass
class Measures:
    is_on: bool = True
    moved_at: dict[int, float] = field(default_factory=dict)
    delays: list[float] = field(default_factory=list)
    last_delays: list[float] = field(default_factory=list)
    started: set[int] = field(default_factory=set)
    statuses: dict[int, str] = field(default_factory=dict)
    errors: Counter[str] = field(default_factory=Counter)
    frames: int = 0
    most_games: int = 0
    most_megabytes: float = 0


class Bot(Client):
    def __init__(self, number: int, options: argparse.Namespace, measures: Measures) -> None:
        self.number = number
        self.options = options
        self.measures = measures
        self.welcomed = asyncio.Event()

    def on_open(self) -> None:
        self.send("hello", protocol=1, name=f"bot{self.number}")

    def ask_for_a_game(self) -> None:
        if self.measures.is_on and self.options.ladder:
            self.send("queue")
        elif self.measures.is_on:
            self.send("challenge", opponent=f"bot{self.number ^ 1}")

    def on_message(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "welcome":
                self.welcomed.set()
            case "start":
                self.measures.started.add(message["game_id"])
                self.is_timed = message["opponent"].startswith("bot")
                self.send("ready", game_id=message["game_id"])
            case "state":
                self._on_state(message)
            case "error":
                self.measures.errors[message["code"]] += 1

    def _on_state(self, state: dict[str, Any]) -> None:
        game, measures = state["game_id"], self.measures
        if (moved_at := measures.moved_at.pop(game, None)) and self.is_timed:
            measures.delays.append(perf_counter() - moved_at)
            if state["time_left_ms"] is None:
                measures.last_delays.append(measures.delays[-1])
        if state["time_left_ms"] is None:
            measures.statuses[game] = state["gamestate"]["GameStatus"]
            self.ask_for_a_game()
        else:
            move = random.choice(free_lines(state["gamestate"]))
            thinking = self.options.think / 1000
            asyncio.get_running_loop().call_later(thinking, self._move, game, state["turn"], move)

    def _move(self, game: int, turn: int, move: Any) -> None:
        self.measures.moved_at[game] = perf_counter()
        self.send("move", game_id=game, turn=turn, move=move)


class Spectator(Client):
    def __init__(self, measures: Measures) -> None:
        self.measures = measures

    def on_message(self, message: dict[str, Any]) -> None:
        self.measures.frames += 1


class Flooder(Client):
    def __init__(self, name: str, tokens: dict[str, str]) -> None:
        self.name = name
        self.tokens = tokens

    def on_open(self) -> None:
        self.send("hello", protocol=1, name=self.name, token=self.tokens.get(self.name))

    def on_message(self, message: dict[str, Any]) -> None:
        if message["type"] == "welcome":
            self.tokens.setdefault(self.name, message.get("token", ""))
            self.transport.write(JUNK)


async def flood(port: int, name: str) -> None:
    """It comes straight back each time that it is cut off."""
    tokens: dict[str, str] = {}
    while True:
        await (await Flooder(name, tokens).connect(port)).closed


async def watch_games(port: int, measures: Measures) -> None:
    while True:
        if in_play := list(measures.started - measures.statuses.keys()):
            path = f"/ws/live?game={random.choice(in_play)}"
            await (await Spectator(measures).connect(port, path)).closed
        await asyncio.sleep(0.2)


async def watch_home_page(port: int, measures: Measures) -> None:
    """As a browser does: the feed of small boards, and the page again every 1.5 seconds."""
    await Spectator(measures).connect(port, "/ws/live")
    request = b"GET / HTTP/1.1\r\nHost: localhost\r\nX-Refresh: 1\r\nConnection: close\r\n\r\n"
    while True:
        await asyncio.sleep(random.uniform(1, 2))
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(request)
        if not (await reader.read()).startswith(b"HTTP/1.1 200"):
            measures.errors["page"] += 1
        writer.close()


async def apply_load(server: Server, options: argparse.Namespace) -> Measures:
    measures, loop = Measures(), asyncio.get_running_loop()
    bots = [await Bot(n, options, measures).connect(server.port) for n in range(options.bots)]
    for bot in bots:
        await bot.welcomed.wait()
    for bot in bots:
        loop.call_later(RAMP_SECONDS * (bot.number // 2 * 2) / len(bots), bot.ask_for_a_game)
    watchers = [
        asyncio.create_task((watch_games, watch_home_page)[number % 2](server.port, measures))
        for number in range(options.spectators)
    ]
    watchers += [
        asyncio.create_task(flood(server.port, f"flood{n}")) for n in range(options.flooders)
    ]
    end = perf_counter() + RAMP_SECONDS + options.seconds
    while perf_counter() < end + FINISH_SECONDS:
        await asyncio.sleep(0.5)
        in_play = len(measures.started) - len(measures.statuses)
        measures.most_games = max(measures.most_games, in_play)
        measures.most_megabytes = max(measures.most_megabytes, server.megabytes())
        if not (measures.is_on or in_play):
            break
        measures.is_on = perf_counter() < end
    for watcher in watchers:
        watcher.cancel()
    return measures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=1000, help="an even number")
    parser.add_argument("--spectators", type=int, default=50)
    parser.add_argument("--flooders", type=int, default=0)
    parser.add_argument("--think", type=float, default=200, help="milliseconds a move")
    parser.add_argument("--seconds", type=float, default=30, help="at full load")
    parser.add_argument("--ladder", action="store_true", help="queue instead of challenging")
    parser.add_argument(
        "--beside",
        type=Path,
        metavar="ARENA",
        help="another install's `arena`, to measure before and after this one",
    )
    options = parser.parse_args()
    open_files.allow(2**16)
    gc.disable()  # a pause here would be blamed on the server
    others = [options.beside.absolute()] if options.beside else []
    theirs = [run([str(other)], options, Targets()) for other in others]
    ours = run([*ARENA], options, targets := Targets())
    theirs += [run([str(other)], options, Targets()) for other in others]
    if theirs:
        share = ours / statistics.mean(theirs)
        targets.report(f"\nThis 99th percentile is {share:.0%} of the other's", "50%", share <= 0.5)
    targets.exit()


def run(command: list[str], options: argparse.Namespace, targets: Targets) -> float:
    """Load one install's server, report on it, and return its 99th percentile."""
    print(f"\n{command[0]}", flush=True)
    with scratch() as folder:
        server = Server(folder, "--move-time", "1s")
        server.command = command
        with server:
            cpu = psutil.Process(server.process.pid).cpu_times
            before = sum(cpu()[:2])
            measures = asyncio.run(apply_load(server, options))
            busy = sum(cpu()[:2]) - before
        print(server.complaints, end="")
        with closing(sqlite3.connect(folder / "arena.db")) as store:
            stored = dict(store.execute("SELECT id, coalesce(forfeit0, forfeit1) FROM games"))
    gc.collect()
    moves, games, memory = len(measures.delays), measures.most_games, measures.most_megabytes
    delays = statistics.quantiles([delay * 1000 for delay in measures.delays], n=100)
    forfeits, lost = sum(map(bool, stored.values())), len(measures.started - stored.keys())
    print(f"{len(stored):,} games, {moves:,} moves, {measures.frames:,} frames to spectators")
    print(f"The server's loop took {busy * 1000 / moves:.2f} ms of CPU a move")
    print(
        f"Move to next state: median {delays[49]:.1f} ms, most {max(measures.delays) * 1000:.0f} ms"
    )
    last = statistics.median(measures.last_delays) * 1000
    print(f"Of those, a last move, which waits for the disk: median {last:.1f} ms")
    wanted = options.bots * (4 if options.ladder else 5) // 10  # on a ladder some are waiting
    targets.report(f"99th percentile: {delays[98]:.1f} ms", "under 50 ms", delays[98] < 50)
    targets.report(f"Games at once: {games}", f"{wanted}", games >= wanted)
    targets.report(f"False timeouts and other forfeits: {forfeits}", "0", not forfeits)
    targets.report(f"Games lost: {lost}", "0", not lost)
    targets.report(f"Errors: {dict(measures.errors) or 0}", "0", not measures.errors)
    targets.report(f"Server with its workers: {memory:.0f} MB", "under 500 MB", memory < 500)
    return delays[98]


if __name__ == "__main__":
    main()
