"""A bot that stops 5 ms before a 50 ms deadline, and `master`, beside busy programs."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from measuring import Targets, scratch, time_arena

import arena

BOT = """
import time

def calculate_move(gamestate):
    while time.time() * 1000 < gamestate["ResponseDeadline"] - 5:
        pass
    return findLegalMoves(gamestate["Grid"])[0]
"""
# It ends with this script, however that ends.
BUSY = "import os, sys\nwhile os.getppid() == int(sys.argv[1]): sum(range(100_000))"


@contextmanager
def busy_programs(count: int) -> Iterator[None]:
    """Each is in a session of its own, as other people's programs are."""
    with ExitStack() as stack:
        for _ in range(count):
            command = [sys.executable, "-c", BUSY, str(os.getpid())]
            program = stack.enter_context(subprocess.Popen(command, start_new_session=True))
            stack.callback(program.kill)
        yield


def play(targets: Targets, folder: Path, bot: str, games: int, boxes: str, *more: str) -> None:
    log = folder / f"{bot}.jsonl"
    options = ("--games", games, "--boxes", boxes, "--move-time", "50ms", "--log", log, *more)
    seconds = time_arena("match", bot, "greedy", *options, cwd=folder)
    records = list(arena.read_log(log))
    forfeits = sum(record.result.reason != "completed" for record in records)
    figure = f"{bot}: {forfeits} timeouts or other forfeits in {len(records)} games"
    targets.report(figure, "none", not forfeits)
    moves = [m for r in records for m in r.moves if r.players[m.seat].name != "greedy"]
    starved = sum(move.starved_ms or 0 for move in moves) / sum(move.ms for move in moves)
    print(
        f"  {sum(record.was_starved for record in records)} games affected; it was starved of "
        f"{starved:.0%} of its time; slowest move {max(move.ms for move in moves):.0f} ms, or "
        f"{max(move.own_ms for move in moves):.0f} ms of its own; {seconds:.0f} s in all"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--master-games", type=int, default=20)
    parser.add_argument("--programs", type=int, default=10)
    parser.add_argument("--sandbox", action="store_true")
    options, targets = parser.parse_args(), Targets()
    with scratch() as folder:
        (folder / "close.py").write_text(BOT)
        # The first game compiles the solver.
        time_arena("match", "master", "greedy", "--games", 1, "--boxes", "1x1", cwd=folder)
        with busy_programs(options.programs):
            play(
                targets, folder, "close.py", options.games, "2x2", *["--sandbox"] * options.sandbox
            )
            play(targets, folder, "master", options.master_games, "5x5")
    targets.exit()


if __name__ == "__main__":
    main()
