"""The work that a sandboxed bot gets done beside an idle opponent, and beside a spinning one."""

import argparse
import statistics

from measuring import Targets, scratch, time_arena

import arena

MOVE = 'def calculate_move(gamestate):\n    return findLegalMoves(gamestate["Grid"])[0]\n'
COUNTER = """
import time

def calculate_move(gamestate):
    count, end = 0, time.perf_counter() + 0.1
    while time.perf_counter() < end:
        count += 1
    print(count)
    return findLegalMoves(gamestate["Grid"])[0]
"""
SPINNER = f"""
import os

for _ in range(32):
    if os.fork() == 0:
        os.setsid()
        while True:
            pass
{MOVE}"""


def work_beside(opponent: str, *options: str) -> float:
    """The counter's mean count in 100 ms."""
    with scratch() as folder:
        (folder / "counter.py").write_text(COUNTER)
        (folder / "opponent.py").write_text(opponent)
        match = ["match", "counter.py", "opponent.py", "--boxes", "3x3", "--move-time", 10]
        time_arena(*match, "--games", 2, "--sandbox", "--log", "log.jsonl", *options, cwd=folder)
        games = list(arena.read_log(folder / "log.jsonl"))
    assert [game.result.reason for game in games] == ["completed"] * 2
    printed = (each.text for game in games for player in game.players for each in player.output)
    return statistics.mean(int(word) for text in printed for word in text.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="figures are medians of these")
    rounds, targets = range(parser.parse_args().rounds), Targets()
    for games in ("1", "2"):
        options = "--concurrency", games
        share = statistics.median(
            work_beside(SPINNER, *options) / work_beside(MOVE, *options) for _ in rounds
        )
        figure = f"{games} at once: beside 32 spinning processes, {share:.0%} of the work"
        targets.report(figure, "90%", share >= 0.9)
    targets.exit()


if __name__ == "__main__":
    main()
