"""Makes the solver's network from nothing, tests it, and makes an opening book, on one core.

FOLDER keeps the work. The same command goes on where it was stopped, and a larger --rounds goes
further. The new network is kept only if a sequential test finds it stronger than the solver's own.
"""

import argparse
import hashlib
import json
import random
import sys
from pathlib import Path

import numpy as np
from contest import contest
from filelock import FileLock, Timeout
from openings import make_book
from rounds import Rounds, save_weights

from arena.common.atomic import write_whole
from arena.solver.book import BOOK_FILE
from arena.solver.compiled import WEIGHTS_FILE
from arena.solver.kernel.jit import Array


def run(options: argparse.Namespace) -> None:
    folder: Path = options.folder
    rounds = Rounds(folder, options.seed, options.games, options.visits)
    _hold_to_settings(rounds)
    if rounds.done > options.rounds:
        sys.exit(f"The run in {folder} has had {rounds.done} rounds. Give --rounds that or more.")
    new, old = rounds.train(options.rounds), np.load(WEIGHTS_FILE)
    kept = old if np.array_equal(new, old) else _stronger(new, old, options)
    name = hashlib.sha256(kept.tobytes()).hexdigest()[:8]
    book = folder / f"book-{name}-{options.book_nodes}.jsonl"
    make_book(kept, options.book, options.book_nodes, book)
    print(f"The book is {book}.")
    if options.install:
        save_weights(kept, WEIGHTS_FILE)
        write_whole(BOOK_FILE, book.read_bytes())
        print("Installed. Now measure the levels and the estimates again.")


def _hold_to_settings(rounds: Rounds) -> None:
    """Refuse to go on with other settings than the run began with: nobody could repeat that."""
    wanted = {"seed": rounds.seed, "games": rounds.games, "visits": rounds.visits}
    file = rounds.folder / "settings.json"
    if not file.exists():
        write_whole(file, json.dumps(wanted).encode())
    if (stored := json.loads(file.read_text())) != wanted:
        began = " ".join(f"--{name} {value}" for name, value in stored.items())
        sys.exit(f"The run in {rounds.folder} began with {began}. Give those, or a new folder.")


def _stronger(new: Array, old: Array, options: argparse.Namespace) -> Array:
    random.seed(options.seed)
    result = contest(new, old, options.test_nodes, options.test_pairs)
    elo, is_stronger = result.estimate, result.verdict == "stronger"
    print(
        f"Against the solver's own: {elo.elo:+.0f} Elo ({elo.low:+.0f} to {elo.high:+.0f})"
        f" in {result.pairs} pairs of games. Verdict: {result.verdict or 'none'}."
        f" The {'new' if is_stronger else 'old'} network is kept.",
        flush=True,
    )
    return new if is_stronger else old


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    for name, default, meaning in [
        ("--seed", 1, "Decides every game and every step"),
        ("--rounds", 125, "Of self-play and learning"),
        ("--games", 600, "In a round"),
        ("--visits", 250, "Of the tree search, for a move"),
        ("--test-nodes", 60_000, "For a move in the sequential test"),
        ("--test-pairs", 2000, "Of games, after which the test gives up"),
        ("--book", 300, "Positions in the opening book"),
        ("--book-nodes", 3_000_000, "For each of them"),
    ]:
        parser.add_argument(name, type=positive, default=default, help=f"{meaning} ({default:,}).")
    parser.add_argument("--install", action="store_true", help="Put both into arena/solver.")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(options.folder / "run.lock", timeout=0):
            run(options)
    except Timeout:
        sys.exit(f"Another run is using {options.folder}.")
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")


if __name__ == "__main__":
    main()
