"""Bots that answer 50 ms before their deadline, and 50 ms after it, at the default concurrency."""

import argparse
import math

from measuring import Targets, scratch, time_arena

import arena

MOVES_A_GAME = 60
# It spins rather than sleeps, so that every core is as busy as thinking bots would make it.
BOT = """
import time

def calculate_move(gamestate):
    while time.time() * 1000 < gamestate["ResponseDeadline"] + {offset_ms}:
        pass
    return findLegalMoves(gamestate["Grid"])[0]
"""


def play(offset_ms: int, games: int) -> tuple[int, int]:
    """The moves that were accepted, and the games that ended in a timeout."""
    with scratch() as folder:
        (folder / "bot.py").write_text(BOT.format(offset_ms=offset_ms))
        options = ("--games", games, "--move-time", "100ms", "--log", "log.jsonl")
        time_arena("match", "bot.py", "bot.py", *options, cwd=folder)
        records = list(arena.read_log(folder / "log.jsonl"))
    timeouts = sum(record.result.reason == "timeout" for record in records)
    return sum(len(record.moves) for record in records), timeouts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1000)
    parser.add_argument("--late-games", type=int, default=100)
    options = parser.parse_args()
    targets = Targets()
    moves, timeouts = play(-50, math.ceil(options.moves / MOVES_A_GAME))
    targets.report(f"50 ms early: {timeouts} timeouts in {moves:,} moves", "none", not timeouts)
    moves, timeouts = play(50, options.late_games)
    targets.report(f"50 ms late: {timeouts} timeouts, {moves} moves accepted", "none", not moves)
    targets.exit()


if __name__ == "__main__":
    main()
