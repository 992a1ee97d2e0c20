"""Random against random on 5x5 boxes, everything recorded, beside a floor and a peer.

The floor is a bare websockets loop with one client process. The peer is kaggle-environments,
which is no dependency of ours. To measure it too, give --kaggle the Python of an environment with:

    pip install --no-deps kaggle-environments
    pip install open-spiel jsonschema requests termcolor pokerkit
"""

import argparse
import asyncio
import json
import statistics
import subprocess
import sys
import time

from measuring import Targets, scratch, time_arena
from websockets.asyncio.server import ServerConnection, serve

import arena

MOVES_A_GAME = 60

FLOOR_CLIENT = """
import asyncio, json, sys
from websockets.asyncio.client import connect

async def main():
    async with connect(sys.argv[1], compression=None, proxy=None) as socket:
        async for message in socket:
            await socket.send(json.dumps(json.loads(message)["Grid"][0][:2]))

asyncio.run(main())
"""

KAGGLE_GAMES = """
import time
from kaggle_environments import make

size = {"num_rows": 5, "num_cols": 5}
settings = {"includeLegalActions": True, "openSpielGameParameters": size}
environment = make("open_spiel_dots_and_boxes", configuration=settings)
began = time.perf_counter()
for _ in range(30):
    environment.run(["random", "random"])
    assert environment.os_state.is_terminal() and environment.os_state.move_number() == 60
print(30 / (time.perf_counter() - began))
"""


async def floor_moves_per_second(moves: int = 20_000) -> float:
    ready_made = json.dumps(arena.play("random", "random").gamestate(30))
    rate: asyncio.Future[float] = asyncio.Future()

    async def ask(socket: ServerConnection) -> None:
        began = time.perf_counter()
        for _ in range(moves):
            await socket.send(ready_made)
            json.loads(await socket.recv())
        rate.set_result(moves / (time.perf_counter() - began))

    async with serve(ask, "127.0.0.1", 0, compression=None) as server:
        address = f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}"
        client = await asyncio.create_subprocess_exec(sys.executable, "-c", FLOOR_CLIENT, address)
        await client.wait()
    return rate.result()


def arena_games_per_second(games: int, *arguments: str) -> float:
    """The whole command, start-up included."""
    with scratch() as folder:
        seconds = time_arena(
            "match", *arguments, "--games", games, "--log", "log.jsonl", cwd=folder
        )
        lengths = [len(game.moves) for game in arena.read_log(folder / "log.jsonl")]
    assert lengths == [MOVES_A_GAME] * games
    return games / seconds


def kaggle_games_per_second(python: str) -> float:
    done = subprocess.run([python, "-c", KAGGLE_GAMES], capture_output=True, text=True, check=True)
    return float(done.stdout.split()[-1])


def in_process_games_per_second(games: int = 1000) -> float:
    began = time.perf_counter()
    for _ in range(games):
        arena.play("random", "random")
    return games / (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=3, help="figures are medians of these")
    parser.add_argument("--kaggle", metavar="PYTHON")
    options = parser.parse_args()
    rounds = [
        (
            arena_games_per_second(options.games, "random", "random"),
            asyncio.run(floor_moves_per_second()),
            kaggle_games_per_second(options.kaggle) if options.kaggle else 0,
            in_process_games_per_second(),
        )
        for _ in range(options.rounds)
    ]
    games, floor, kaggle, in_process = map(statistics.median, zip(*rounds, strict=True))
    moves, targets = games * MOVES_A_GAME, Targets()
    print(f"arena match: {games:.0f} games, {moves:,.0f} moves a second")
    figure = f"floor: {floor:,.0f} moves a second; the arena makes {moves / floor:.0%} of it"
    targets.report(figure, "100%", moves >= floor)
    if kaggle:
        figure = (
            f"kaggle: {kaggle:.1f} games a second; the arena is {games / kaggle:.1f} times that"
        )
        targets.report(figure, "10 times", games >= 10 * kaggle)
    targets.report(f"arena.play: {in_process:.0f} games a second", "200", in_process >= 200)
    targets.exit()


if __name__ == "__main__":
    main()
