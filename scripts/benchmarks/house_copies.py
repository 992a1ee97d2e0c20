"""How many disguised copies of the withheld bots are found, and how much other code is accused."""

import argparse
import random
import sysconfig
import time
from pathlib import Path

from generated_class.disguises import DISGUISES, disguised
from generated_class.writing import write_bot
from measuring import Targets

from arena.games import GAMES
from arena.games.base import Game
from arena.packages.source import house_file
from arena.similarity.house_copies import copies_in
from arena.similarity.statements import read_shapes, shapes_by_function

COPIED = {"dots": "chain-analysis", "boggle": "greedy", "scrabble": "strategist"}
COPIED |= {"wordsearch": "greedy"}
REWRITTEN = ("rewritten", "everything")


def accused(texts: list[str], game: Game) -> set[str]:
    files = {str(number): shapes_by_function(text) for number, text in enumerate(texts)}
    return {copy.bot for copy in copies_in(files, game)} & set(game.strongest_bots)


def measure_copies(each: int, chance: random.Random, targets: Targets) -> None:
    bots = [(GAMES[game], name, None) for game, name in COPIED.items()]
    solver = ["arena.solver.engine", "arena.solver.position", "arena.solver.kernel.proof"]
    for disguise in DISGUISES:
        found = 0
        for game, name, modules in [*bots, (GAMES["dots"], "master", solver)] * each:
            bot = game.house_bots[name]
            texts = (house_file(m).read_text() for m in modules or (bot.module, *bot.own_modules))
            found += name in accused([disguised(text, disguise, chance) for text in texts], game)
        total = (len(bots) + 1) * each
        if disguise in REWRITTEN:
            print(f"{disguise}: {found} of {total} copies found")
        else:
            targets.report(f"{disguise}: {found} of {total} copies found", "all", found == total)


def measure_others(bots: int, folders: list[Path], chance: random.Random, targets: Targets) -> None:
    # A fifth of the generated bots keep a house bot's code, which they call their fallback.
    honest = [text for _ in range(bots) if "def fallback" not in (text := write_bot(chance))]
    began = time.process_time()
    alarms = sum(bool(accused([text], GAMES["dots"])) for text in honest)
    print(f"{(time.process_time() - began) / len(honest) * 1000:.0f} ms a bot")
    targets.report(f"Accused: {alarms} of {len(honest)} generated bots", "none", not alarms)
    for folder in folders:
        files = {str(path): read_shapes(path) for path in folder.rglob("*.py")}
        copies = [copy for game in GAMES.values() for copy in copies_in(files, game)]
        said = f"Copies in {folder.name}, as one bot of {len(files)} files: {len(copies)}"
        targets.report(said, "none", not copies)


def main() -> None:
    library = Path(sysconfig.get_path("stdlib"))
    usual = [library / name for name in ("asyncio", "email", "idlelib", "xml")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, default=10, help="of each bot, in each disguise")
    parser.add_argument("--bots", type=int, default=1000, help="that are generated")
    parser.add_argument("--others", type=Path, nargs="*", default=usual, help="folders of Python")
    options, chance, targets = parser.parse_args(), random.Random(1), Targets()
    measure_copies(options.copies, chance, targets)
    measure_others(options.bots, options.others, chance, targets)
    targets.exit()


if __name__ == "__main__":
    main()
