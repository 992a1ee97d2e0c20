"""`arena.learn`: the environments' speed, a large export, and the manual's way to a trained bot."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pyspiel
from measuring import ARENA, Targets, rates_in_turn, watch_arena

sys.path.insert(0, str(Path(__file__).parents[2]))

import arena
from arena.learn import BatchEnv, gymnasium_env, pettingzoo_env
from arena.runner.spawning import thread_limits
from tests.support.learning import write_the_manuals_learner
from tests.support.server import Server

LINES = 60
"""On 5x5 boxes."""
BATCH = 1024
_DISTINCT_GAMES = 200
_SHARES_OF_OPEN_SPIEL = {"PettingZoo": 0.5, "Gymnasium against greedy": 0.2}

Loop = Callable[[], int]
"""Plays whole games, getting an observation and a mask at each step, and counts the steps."""


def batch_loop(orders: np.ndarray) -> Loop:
    env, steps = BatchEnv(len(orders)), np.ascontiguousarray(orders.T)

    def loop() -> int:
        for actions in steps:
            *_, done = env.step(actions)
        assert done.all()
        return steps.size

    return loop


def sampling_loop() -> Loop:
    env = BatchEnv(BATCH)
    return lambda: sum(len(env.step(env.sample())[0]) for _ in range(LINES))


def open_spiel_loop(orders: np.ndarray) -> Loop:
    game = pyspiel.load_game("dots_and_boxes", {"num_rows": 5, "num_cols": 5})
    games = cycle(orders.tolist())

    def loop() -> int:
        state = game.new_initial_state()
        for action in next(games):
            state.observation_tensor()
            state.legal_actions_mask()
            state.apply_action(action)
        return LINES

    return loop


def pettingzoo_loop(orders: np.ndarray) -> Loop:
    env, games = pettingzoo_env(), cycle(orders.tolist())

    def loop() -> int:
        env.reset()
        for action in next(games):
            env.last()
            env.step(action)
        return LINES

    return loop


def gymnasium_loop() -> Loop:
    env = gymnasium_env("greedy")

    def loop() -> int:
        env.reset()
        steps = 1
        while not env.step(env.action_space.sample(env.action_masks().view(np.int8)))[2]:
            steps += 1
        return steps

    return loop


def speed(options: argparse.Namespace, folder: Path, targets: Targets) -> None:
    # Any order of the lines is a legal game, so the same games can be drawn for all beforehand.
    orders = np.random.default_rng(0).permuted(np.tile(np.arange(LINES), (BATCH, 1)), axis=1)
    ours, peer = f"BatchEnv({BATCH})", "OpenSpiel's loop"
    loops = {
        ours: batch_loop(orders),
        peer: open_spiel_loop(orders),
        f"{ours} with sample()": sampling_loop(),
        "BatchEnv(256)": batch_loop(orders[:256]),
        "BatchEnv(16)": batch_loop(orders[:16]),
        "PettingZoo": pettingzoo_loop(orders),
        "Gymnasium against greedy": gymnasium_loop(),
    }
    rates = rates_in_turn(loops)
    for name, rate in rates.items():
        figure = f"{name}: {rate:,.0f} steps a second, {rate / rates[peer]:.2f} times OpenSpiel's"
        if name == ours:
            targets.report(figure, "1,000,000", rate >= 1_000_000)
        elif share := _SHARES_OF_OPEN_SPIEL.get(name):
            targets.report(figure, f"{share} times", rate >= share * rates[peer])
        else:
            print(figure)


def export(options: argparse.Namespace, folder: Path, targets: Targets) -> None:
    lines = [arena.play("random", "greedy", seed=seed).to_json() for seed in range(_DISTINCT_GAMES)]
    for wanted in (options.positions // 10, options.positions):
        games = -(-wanted // LINES)
        with (folder / "games.jsonl").open("w", encoding="utf-8") as log:
            log.writelines(f"{line}\n" for line in islice(cycle(lines), games))
        usage = watch_arena("export", "games.jsonl", "--output", "games.npz", cwd=folder)
        with np.load(folder / "games.npz") as data:
            positions = len(data["actions"])
        assert positions == games * LINES
        size = (folder / "games.npz").stat().st_size / 2**20
        figure = (
            f"{usage.seconds:.1f} s, a file of {size:.1f} MB, {usage.megabytes:.0f} MB of memory"
        )
        targets.report(
            f"Exporting {positions:,} positions: {figure}", "500 MB", usage.megabytes < 500
        )


def training(options: argparse.Namespace, folder: Path, targets: Targets) -> None:
    write_the_manuals_learner(folder)
    began = time.perf_counter()
    one_core = os.environ | thread_limits(1)
    subprocess.run([sys.executable, "train.py"], cwd=folder, env=one_core, check=True)
    seconds = time.perf_counter() - began
    targets.report(f"Training on one core: {seconds:.0f} s", "600 s on two", seconds < 600)

    with Server(folder, "--boxes", "3x3") as server:
        command = [*ARENA, "submit", "learner", server.url]
        subprocess.run(command, cwd=folder, env=server.environment, check=True)
        wanted = {"bots": ["learner", "greedy"], "games": options.games}
        path = f"/tournaments/{server.admin('/tournaments', wanted)['id']}"
        while not (tournament := server.get(path))["finished"]:
            time.sleep(1)
    [row] = (row for row in tournament["standings"] if row["name"] == "learner")
    share = row["points"] / row["played"]
    figure = f"The upload against greedy, {row['played']} games on the server: {share:.1%}"
    targets.report(figure, "75%", share >= 0.75)


def main() -> None:
    benchmarks = {"speed": speed, "export": export, "training": training}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PART", help=f"of {', '.join(benchmarks)}")
    parser.add_argument("--positions", type=int, default=1_000_000, help="to export")
    parser.add_argument("--games", type=int, default=400, help="of the trained bot")
    options = parser.parse_args()
    if unknown := set(options.names) - set(benchmarks):
        parser.error(f"{min(unknown)} is not one of {', '.join(benchmarks)}")
    targets = Targets()
    for name in options.names or benchmarks:
        with tempfile.TemporaryDirectory() as folder:
            benchmarks[name](options, Path(folder), targets)
    targets.exit()


if __name__ == "__main__":
    main()
