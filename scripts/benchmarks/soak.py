"""A hosted server for ten minutes, among bots that misbehave, and killed a few times.

The kills come in the first half, so that the second shows one long life of the server. With
--cluster it plays uploads, and kills the server, a worker, the scheduler and the database in turn.
"""

import argparse
import asyncio
import statistics
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple

import httpx
import psutil
from cluster_soak import soak_cluster
from crowd import WELL_BEHAVED, Bot, Heard
from hosted import Server
from measuring import Targets, scratch, survivors

from arena.games.dots import Dots
from arena.records.record import GameRecord, verify
from arena.referee.referee import final_status
from arena.storage.store import Store

TOURNAMENT_BOTS = 6
UPLOADS = {
    "steady-upload": "from bots.greedy import calculate_move\n",
    "crashing-upload": "import os\ndef calculate_move(gamestate):\n    os._exit(1)\n",
}
PAGES = ("/", "/games", "/tournaments/t1", "/bots/steady0")
SLACK = {"megabytes": 20, "descriptors": 20, "processes": 4}
DESCRIPTORS_A_BOT = 3


class Usage(NamedTuple):
    """Without what belongs to the bots in play, which come and go with their games."""

    megabytes: float
    descriptors: int
    processes: int


@dataclass
class Findings:
    heard: Heard = field(default_factory=Heard)
    usage: list[Usage] = field(default_factory=list)
    complaints: str = ""
    orphans: int = 0
    failed_pages: int = 0


def kill_and_restart(server: Server, findings: Findings) -> None:
    tree = server.processes()
    server.kill()
    findings.complaints += server.complaints
    server.start()
    findings.orphans += survivors(tree[1:])


def submit_uploads(server: Server) -> None:
    if server.get("/server")["no_sandbox"]:
        return
    for name, source in UPLOADS.items():
        token = server.remote.call("/api/bots", {"name": name})["token"]
        url, headers = f"{server.url}/api/bots/{name}/source", {"Authorization": f"Bearer {token}"}
        httpx.put(
            url, content=source, headers=headers, trust_env=False, timeout=60
        ).raise_for_status()


def look_in(server: Server, names: list[str], findings: Findings) -> None:
    """Keep a tournament going, visit some pages, and take the server's measure."""
    if not server.admin("/entrants")["running"]:
        server.admin("/tournaments", {"format": "swiss", "bots": [*names, "safe-move"]})
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as browser:
        findings.failed_pages += sum(browser.get(path).is_error for path in PAGES)
    findings.usage.append(measure(server))


def measure(server: Server) -> Usage:
    loop = psutil.Process(server.process.pid)
    children, memory = loop.children(), loop.memory_info().rss
    for child in children:
        with suppress(psutil.Error):
            memory += child.memory_info().rss * (
                "arena.execution.worker_process" in child.cmdline()
            )
    names = [name for game in server.get("/live")["games"] for name in game["players"]]
    playing = sum(name in Dots.house_bots or name in UPLOADS for name in names)
    descriptors = loop.num_fds() - DESCRIPTORS_A_BOT * playing
    return Usage(memory / 2**20, descriptors, len(children) - playing)


async def soak(server: Server, options: argparse.Namespace) -> Findings:
    findings, began = Findings(), monotonic()
    bots = [Bot(number, findings.heard) for number in range(options.bots)]
    tasks = [asyncio.create_task(bot.stay_connected(server.port)) for bot in bots]
    while not all(bot.token for bot in bots):
        await asyncio.sleep(0.1)
    names = [bot.name for bot in bots[:TOURNAMENT_BOTS]]
    kills = [options.seconds / 2 * (number + 1) / options.kills for number in range(options.kills)]
    while (elapsed := monotonic() - began) < options.seconds:
        if kills and elapsed > kills[0]:
            del kills[0]
            await asyncio.to_thread(kill_and_restart, server, findings)
            findings.usage.clear()
        await asyncio.to_thread(look_in, server, names, findings)
        await asyncio.sleep(1)
    tree = server.processes()
    await asyncio.to_thread(server.stop)
    for task in tasks:
        task.cancel()
    findings.complaints += server.complaints
    findings.orphans += survivors(tree[1:])
    return findings


def check_games(games: dict[int, GameRecord], heard: Heard, targets: Targets) -> None:
    for game in games.values():
        verify(game)
    stored = {
        (game.id, player.name): final_status(game, seat)
        for game in games.values()
        for seat, player in enumerate(game.players)
    }
    told = [((game, name), s) for game, by in heard.results.items() for name, s in by.items()]
    lost = sum(stored.get(key) != status for key, status in told)
    courses = Counter((game.seed, game.players[0].name) for game in games.values())
    doubled = heard.contradictions + len(games) - len(courses)
    wronged = [
        f"{name} by {forfeit.reason} in {game.id}"
        for game in games.values()
        for forfeit in game.result.forfeits
        if (name := game.players[forfeit.seat].name).startswith((*WELL_BEHAVED, *Dots.house_bots))
    ]
    reasons = Counter(game.result.reason for game in games.values())
    print(f"{len(games):,} games: {dict(reasons.most_common())}")
    targets.report(f"Results told and then lost or changed: {lost} of {len(told):,}", "0", not lost)
    targets.report(f"Games doubled: {doubled}", "0", not doubled)
    targets.report(f"Forfeits of well-behaved bots: {wronged[:10] or 0}", "0", not wronged)


def check_usage(findings: Findings, targets: Targets) -> None:
    quarter = max(1, len(findings.usage) // 4)
    for name, slack in SLACK.items():
        values = [getattr(usage, name) for usage in findings.usage]
        early, late = map(statistics.median, (values[quarter : 2 * quarter], values[-quarter:]))
        figure = f"{name.capitalize()} in its last life: {early:.0f}, later {late:.0f}"
        targets.report(figure, f"at most {slack} more", late <= early + slack)
    targets.report(f"Processes left behind: {findings.orphans}", "0", not findings.orphans)
    targets.report(f"Pages that failed: {findings.failed_pages}", "0", not findings.failed_pages)
    targets.report(
        f"Its complaints: {findings.complaints or 'none'}", "none", not findings.complaints
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600, help="30 or more")
    parser.add_argument("--bots", type=int, default=64, help="8 or more")
    parser.add_argument("--kills", type=int, default=4, help="of each part")
    parser.add_argument(
        "--cluster", action="store_true", help="uploads on Dask and PostgreSQL instead"
    )
    options, targets = parser.parse_args(), Targets()
    if options.cluster:
        soak_cluster(options.seconds, options.kills, targets)
        targets.exit()
    game = ("--boxes", "4x4", "--move-time", "2s", "--absent-time", "10s")
    with scratch() as folder, Server(folder, *game) as server:
        submit_uploads(server)
        command = [sys.executable, "-m", "arena", "connect", "steady-client=safe-move", server.url]
        client = subprocess.Popen(
            command, env=server.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        try:
            findings = asyncio.run(soak(server, options))
            has_lasted = client.poll() is None
        finally:
            client.kill()
            client.wait()
        with Store(folder / "arena.db") as store:
            records = map(GameRecord.model_validate_json, store.games.log_lines())
            check_games({each.id: each for each in records}, findings.heard, targets)
    targets.report(f"arena connect outlasted the kills: {has_lasted}", "True", has_lasted)
    check_usage(findings, targets)
    targets.exit()


if __name__ == "__main__":
    main()
