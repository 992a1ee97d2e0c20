"""Plays each house bot against the one below it on 5x5 boxes. Exits 1 if a target is missed."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# The bot, its opponent, and the least share of the points that it must score.
MATCHES = [
    ("greedy", "random", 0.95),
    ("safe-move", "greedy", 0.95),
    ("chain-analysis", "safe-move", 0.90),
]
MEAN_MS_TARGETS = {"chain-analysis": 10.0}


def play_match(bot: str, opponent: str, games: int, seed: int) -> dict[str, Any]:
    """The bot's row of the standings."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "arena", "match", bot, opponent, "--json"]
        command += ["--games", str(games), "--seed", str(seed), "--db", str(Path(folder, "a.db"))]
        match = subprocess.run(command, capture_output=True, text=True, check=False)
    if match.returncode:
        sys.exit(f"{bot} against {opponent} exited with {match.returncode}:\n{match.stderr}")
    row: dict[str, Any] = {row["name"]: row for row in json.loads(match.stdout)["standings"]}[bot]
    if row["played"] != games:
        sys.exit(f"{bot} played {row['played']} games against {opponent}, not {games}.")
    return row


def report(what: str, figure: str, target: str, is_met: bool) -> bool:
    print(f"{what:<32}{figure:>9}   target {target:<14}{'ok' if is_met else 'MISSED'}", flush=True)
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="games in each match")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    met = []
    for bot, opponent, least in MATCHES:
        row = play_match(bot, opponent, options.games, options.seed)
        share = (row["wins"] + row["draws"] / 2) / row["played"]
        met.append(
            report(f"{bot} on {opponent}", f"{share:.1%}", f"at least {least:.0%}", share >= least)
        )
        if most := MEAN_MS_TARGETS.get(bot):
            mean = row["mean_ms"]
            met.append(
                report(f"{bot}, a move", f"{mean:.2f} ms", f"under {most:g} ms", mean < most)
            )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
