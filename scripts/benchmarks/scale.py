"""How time and memory grow with the games and the bots, and what the sandbox costs."""

import argparse
import statistics
from pathlib import Path

from measuring import Targets, scratch, time_arena, watch_arena

import arena
from arena.packages.source import BotSource
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament

NUMPY_BOT = """
import numpy as np

WEIGHTS = np.loadtxt("weights.txt")

def calculate_move(gamestate):
    moves = findLegalMoves(gamestate["Grid"])
    return moves[int(np.argmax(np.random.random(len(moves)) * WEIGHTS[: len(moves)]))]
"""


def write_bots(folder: Path, count: int) -> None:
    folder.mkdir()
    (folder / "weights.txt").write_text("1\n" * 60)
    for number in range(count):
        (folder / f"bot{number}.py").write_text(NUMPY_BOT)


def default(folder: Path, targets: Targets) -> None:
    seconds = statistics.median(time_arena("tournament", cwd=folder) for _ in range(5))
    targets.report(f"the default tournament: {seconds:.1f} s", "under 8 s", seconds < 8)


def games(folder: Path, targets: Targets) -> None:
    few, many = (
        watch_arena(
            "match", "random", "random", "--games", count, "--db", f"{count}.db", cwd=folder
        )
        for count in (2000, 20_000)
    )
    ratio = many.seconds / few.seconds
    figure = f"2,000 games: {few.seconds:.1f} s; 20,000: {many.seconds:.1f} s, {ratio:.1f} times"
    targets.report(figure, "at most 11 times", ratio <= 11)
    figure = f"2,000 games: {few.megabytes:.0f} MB; 20,000: {many.megabytes:.0f} MB"
    targets.report(figure, "within 10%", many.megabytes <= 1.1 * few.megabytes)


def swiss(folder: Path, targets: Targets) -> None:
    write_bots(folder / "class", 100)
    usage = watch_arena("tournament", "class", "--format", "swiss", "--no-sandbox", cwd=folder)
    figure = (
        f"a Swiss of 100 numpy bots: {usage.megabytes:.0f} MB in {usage.processes} processes, "
        f"{usage.seconds:.0f} s"
    )
    targets.report(figure, "under 1,000 MB", usage.megabytes < 1000)


def results(folder: Path, targets: Targets) -> None:
    """41 bots and 122 games a pairing. The games are copies of a thousand real ones."""
    samples = [arena.play("random", "random") for _ in range(1000)]
    bots = [BotSource(f"bot{number}", "house", "bots.random_move") for number in range(41)]
    plan = Plan(game="dots", settings=samples[0].settings, rules=Rules(games=122), bots=bots)
    stage = plan.next_stage([], [])
    assert stage is not None
    with Store(folder / "arena.db", create=True) as store:
        stored = StoredTournament.create(store, plan)
        game_id = stored.add_stage(0, stage).first_game
        for pairing in stage.pairings:
            batch = []
            for index in range(pairing.games):
                sample = samples[game_id % len(samples)]
                names = (pairing.first, pairing.second)[:: -1 if index % 2 else 1]
                players = tuple(sample.players[0].model_copy(update={"name": n}) for n in names)
                changes = {"id": game_id, "tournament": stored.id, "players": players}
                batch.append(sample.model_copy(update=changes))
                game_id += 1
            store.games.add(batch)
        stored.finish()
        stored = stored.standings().games
    seconds = statistics.median(time_arena("results", cwd=folder) for _ in range(3))
    targets.report(f"arena results on {stored:,} games: {seconds:.2f} s", "under 2 s", seconds < 2)


def sandbox(folder: Path, targets: Targets) -> None:
    write_bots(folder / "class", 2)
    match = ("match", "class/bot0.py", "class/bot1.py", "--games", 1000)
    rounds = [
        [time_arena(*match, *option, cwd=folder) for option in ([], ["--sandbox"])]
        for _ in range(3)
    ]
    free, confined = map(statistics.median, zip(*rounds, strict=True))
    figure = f"1,000 games of numpy bots: {free:.1f} s, and {confined:.1f} s in the sandbox"
    targets.report(figure, "within 20%", confined <= 1.2 * free)


def main() -> None:
    parts = {part.__name__: part for part in (default, games, swiss, results, sandbox)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    chosen = parser.parse_args().only
    targets = Targets()
    for name in [chosen] if chosen else parts:
        with scratch() as folder:
            parts[name](folder, targets)
    targets.exit()


if __name__ == "__main__":
    main()
