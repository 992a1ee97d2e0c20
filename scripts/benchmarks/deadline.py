"""The last minute before a deadline: every team uploads a bot that thinks hard."""

import argparse
import asyncio
import itertools
import statistics
from collections.abc import Awaitable
from time import monotonic

import httpx
from hosted import Server, served_course
from measuring import Targets

BOT = """
import time

TEAM = {team!r}

def calculate_move(gamestate):
    end = time.perf_counter() + 0.9
    while time.perf_counter() < end:
        pass
    return findLegalMoves(gamestate["Grid"])[0]
"""
PAGES = ("/", "/team", "/games", "/api/leaderboard", "/bots/{team}", "/api/bots/{team}/entry")
PAGES_PER_SECOND = 10


async def timed(request: Awaitable[httpx.Response], times: list[float]) -> httpx.Response:
    began = monotonic()
    answer = await request
    times.append(monotonic() - began)
    return answer


async def rush(server: Server, seconds: float, targets: Targets) -> None:
    teams = server.admin("/invites", {})["teams"]
    signed = [(team["name"], {"Authorization": f"Bearer {team['token']}"}) for team in teams]
    receipts: list[float] = []
    pages: list[float] = []
    # Or a connection that the server is just closing as idle would be taken for a refusal.
    limits = httpx.Limits(max_connections=None, keepalive_expiry=2)
    async with httpx.AsyncClient(
        base_url=server.url, trust_env=False, timeout=120, limits=limits
    ) as http:

        async def upload(number: int, team: str, headers: dict[str, str]) -> httpx.Response:
            await asyncio.sleep(number * seconds / len(teams))
            path = f"/api/bots/{team}/source?wait=false"
            return await timed(
                http.put(path, content=BOT.format(team=team), headers=headers), receipts
            )

        async def visit(
            number: int, page: str, team: str, headers: dict[str, str]
        ) -> httpx.Response:
            await asyncio.sleep(number / PAGES_PER_SECOND)
            return await timed(http.get(page.format(team=team), headers=headers), pages)

        visits = zip(
            range(int(seconds * PAGES_PER_SECOND)), itertools.cycle(PAGES), itertools.cycle(signed)
        )
        began = monotonic()
        answers = await asyncio.gather(
            *(upload(number, *team) for number, team in enumerate(signed)),
            *(visit(number, page, *team) for number, page, team in visits),
        )
    while server.admin("/queue")["uploads"] and monotonic() - began < 10 * seconds:
        await asyncio.sleep(0.5)
    checked = monotonic() - began
    entered = sum(each["uploaded"] for each in server.admin("/entrants")["entrants"])
    refused, slow = sum(each.is_error for each in answers), statistics.quantiles(pages, n=100)[98]
    targets.report(
        f"Refused: {refused} of {len(teams)} uploads and {len(pages)} pages", "0", not refused
    )
    usual, most = statistics.median(receipts) * 1000, max(receipts) * 1000
    figure = f"A receipt: median {usual:.0f} ms, most {most:.0f} ms"
    targets.report(figure, "1,000 ms", max(receipts) < 1)
    targets.report(f"Pages, 99th percentile: {slow * 1000:.0f} ms", "200 ms", slow < 0.2)
    targets.report(
        f"Checked and entered after {checked:.0f} s: {entered}", "all", entered == len(teams)
    )
    forfeits = [game for game in server.get("/games")["games"] if game["reason"] != "completed"]
    targets.report(f"Forfeits meanwhile: {len(forfeits)}", "0", not forfeits)
    print(f"The server with all its processes: {server.megabytes():.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=60)
    options, targets = parser.parse_args(), Targets()
    names = "".join(f"t{n}\n" for n in range(options.teams))
    with served_course(f"team\n{names}") as server:
        asyncio.run(rush(server, options.seconds, targets))
    targets.exit()


if __name__ == "__main__":
    main()
