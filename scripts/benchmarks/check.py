"""Time `arena check` for bots that think until their deadline. The target is for two cores."""

import argparse
import tempfile
from pathlib import Path

from measuring import Targets, time_arena

TARGET_SECONDS = 15
UNTIL_THE_DEADLINE = """
import time
from bots import Board

def calculate_move(gamestate):
    board = Board(gamestate)
    while time.time() * 1000 < gamestate["ResponseDeadline"] - 20:
        board.playout()
    return board.line((board.captures() or board.safe_moves() or board.legal_moves())[0])
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full-time", action="store_true", help="time that too: two minutes more")
    wanted, targets = parser.parse_args(), Targets()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "thinker.py").write_text(UNTIL_THE_DEADLINE)
        time_arena("new", "alphabeta.py", "--from", "alphabeta", cwd=folder)
        for bot in ("thinker.py", "alphabeta.py"):
            seconds = time_arena("check", bot, "--seed", 1, cwd=folder)
            is_met = seconds <= TARGET_SECONDS
            targets.report(f"{bot}: {seconds:.1f} s", f"{TARGET_SECONDS} s", is_met)
        if wanted.full_time:
            seconds = time_arena("check", "thinker.py", "--seed", 1, "--full-time", cwd=folder)
            print(f"thinker.py with --full-time: {seconds:.1f} s")
    targets.exit()


if __name__ == "__main__":
    main()
