"""Plays master against the master of an earlier release, which thinks by turns on the same core.

Install the release beside this one first, as `against_release.py` says.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import time

from measuring import Targets

from arena.games import find_game

LEAST_SHARE = {"5x5": 0.70, "7x7": 0.50}
# An empty line starts a game, for which the arena too runs a bot's file again.
SERVE = """
import importlib, json, sys
from bots import master
for line in sys.stdin:
    gamestate = json.loads(line)
    answer = master.calculate_move(gamestate) if gamestate else bool(importlib.reload(master))
    print(json.dumps(answer), flush=True)
"""


class Master:
    """The master of one Python environment, in a process of its own."""

    def __init__(self, python: str) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([python, "-P", "-c", SERVE], stdin=pipe, stdout=pipe)
        self.late_moves = 0

    def ask(self, message: object) -> object:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(message).encode() + b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline())

    def move(self, gamestate: dict[str, object], move_ms: int) -> object:
        deadline = time.time() * 1000 + move_ms
        move = self.ask(gamestate | {"ResponseDeadline": deadline})
        self.late_moves += time.time() * 1000 > deadline
        return move


def play(seats: list[Master], boxes: str, move_ms: int) -> int | None:
    """The winner's seat. A late move is counted but stands, so that only play decides."""
    state = find_game("dots").new_state({"dots": [int(n) + 1 for n in boxes.split("x")]}, 0)
    for each in seats:
        each.ask(None)
    # Once a side has more than half of the boxes, the rest changes nothing.
    while state.mover is not None and 2 * max(state.scores) <= len(state.board.boxes):
        state.play(seats[state.mover].move(state.gamestate(state.mover), move_ms))
    return None if state.scores[0] == state.scores[1] else int(state.scores[1] > state.scores[0])


def summary(points: list[float]) -> str:
    share, error = statistics.fmean(points), statistics.pstdev(points) / math.sqrt(len(points))
    return (
        f"{share:.1%} ± {1.96 * error:.1%} of {len(points)} games"
        f" (+{points.count(1)} ={points.count(0.5)} -{points.count(0)};"
        f" {sum(points[::2]):g} points as first player and {sum(points[1::2]):g} as second)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python of the release's environment")
    parser.add_argument("--boxes", nargs="+", default=list(LEAST_SHARE), metavar="CxR")
    parser.add_argument("--games", type=int, default=400, help="on each board")
    parser.add_argument("--move-ms", type=int, default=200)
    options, targets = parser.parse_args(), Targets()
    ours, theirs = Master(sys.executable), Master(options.python)
    for boxes in options.boxes:
        points: list[float] = []
        for game in range(options.games):
            seats = [theirs, ours] if game % 2 else [ours, theirs]
            winner = play(seats, boxes, options.move_ms)
            points.append(0.5 if winner is None else float(seats[winner] is ours))
            if len(points) % 10 == 0:
                print(f"  {boxes} so far: {summary(points)}", flush=True)
        least = LEAST_SHARE.get(boxes, 0.5)
        is_met = statistics.fmean(points) >= least
        targets.report(f"{boxes} boxes: {summary(points)}", f"at least {least:.0%}", is_met)
    late = f"Late moves: {ours.late_moves}, and {theirs.late_moves} by the release"
    targets.report(late, "none of ours", not ours.late_moves)
    targets.exit()


if __name__ == "__main__":
    main()
