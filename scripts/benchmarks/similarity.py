"""How many planted copies `arena similar` finds in a generated class, and at what cost."""

import argparse
import json
import os
import random
import statistics
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path

from generated_class.disguises import DISGUISES, disguised, files_of
from generated_class.writing import HANDOUT, write_bot
from measuring import Targets, Usage, run_arena, scratch, watch_arena

import arena
from arena.similarity.ranking import DEFAULT_MIN_SHARE

COPIES = 0.27
ALL_THAT_MATTER = ("--json", "--min-share", "20%")
Pairs = dict[frozenset[str], float]
COPYDETECT = """
import json, sys, time
from pathlib import Path
from copydetect import CopyDetector
began = time.perf_counter()
found = CopyDetector([sys.argv[1]], boilerplate_dirs=sys.argv[2:], extensions=["py"], silent=True)
found.run()
names = [Path(file).stem for file in found.test_files]
shares = found.similarity_matrix.max(axis=2)
pairs = [(a, b, shares[i, j]) for i, a in enumerate(names) for j, b in enumerate(names[:i])]
print(json.dumps([time.perf_counter() - began, pairs]))
"""


@dataclass
class Bot:
    name: str
    text: str
    disguise: str | None = None
    original: "Bot | None" = None


def make_class(size: int, seed: int) -> list[Bot]:
    chance = random.Random(seed)
    names = [f"team{number}" for number in chance.sample(range(size), size)]
    copies = round(COPIES * size)
    bots = [Bot(name, write_bot(chance)) for name in names[copies:]]
    for number, (name, original) in enumerate(zip(names[:copies], bots[:copies], strict=True)):
        disguise = list(DISGUISES)[number % len(DISGUISES)]
        bots.append(Bot(name, disguised(original.text, disguise, chance), disguise, original))
    return bots


def check_play(bots: list[Bot]) -> None:
    """Every bot must answer with a legal move, and a copy with that of its original."""
    gamestate = arena.play("random", "random", boxes="3x3", seed=1).gamestate(15)

    def move_of(bot: Bot) -> list:
        exec(bot.text, names := {})
        random.seed(1)
        return names["calculate_move"](gamestate)

    for bot in bots:
        move = move_of(bot)
        if [*move, -1] not in gamestate["Grid"] or move != move_of(bot.original or bot):
            raise SystemExit(f"{bot.name} ({bot.disguise}) does not play as it should.")


def hand_in(bots: list[Bot], folder: Path) -> None:
    (folder / "handout").mkdir()
    (folder / "handout" / "board.py").write_text(HANDOUT)
    with zipfile.ZipFile(folder / "class.zip", "w") as export:
        for number, bot in enumerate(bots, 100):
            for name, text in files_of(bot.text, bot.disguise).items():
                export.writestr(f"{bot.name}_{number}_assignsubmission_file/{name}", text)


def copydetect_pairs(python: str, bots: list[Bot], folder: Path) -> tuple[float, Pairs]:
    """It compares files, so each bot is given to it as one."""
    (folder / "files").mkdir()
    for bot in bots:
        (folder / "files" / f"{bot.name}.py").write_text(bot.text)
    given = [folder / "handout", Path(arena.__file__).parents[1] / "bots"]
    printed = subprocess.check_output([python, "-c", COPYDETECT, folder / "files", *given])
    seconds, pairs = json.loads(printed)
    return seconds, {frozenset((a, b)): share for a, b, share in pairs}


def score(bots: list[Bot], pairs: Pairs) -> tuple[float, float]:
    """Print what was found. Return the shares of the copies and of the other pairs listed."""
    planted = {frozenset((bot.name, bot.original.name)): bot for bot in bots if bot.original}
    others = len(bots) * (len(bots) - 1) // 2 - len(planted)
    for disguise in DISGUISES:
        shares = [pairs.get(pair, 0) for pair, bot in planted.items() if bot.disguise == disguise]
        print(
            f"  {disguise}: {sum(share >= DEFAULT_MIN_SHARE for share in shares)} of "
            f"{len(shares)}, with a median share of {statistics.median(shares):.0%}"
        )
    first = sorted(pairs, key=pairs.get, reverse=True)[: len(planted)]
    print(f"  Of the first {len(planted)} pairs, {len(planted.keys() & first)} are copies.")
    rates = {}
    for least in (DEFAULT_MIN_SHARE, 0.5, 0.6):
        listed = {pair for pair, share in pairs.items() if share >= least}
        found, alarms = len(listed & planted.keys()), len(listed - planted.keys())
        print(f"  From {least:.0%}: {found} copies, and {alarms} of {others:,} other pairs")
        rates[least] = found / len(planted), alarms / others
    return rates[DEFAULT_MIN_SHARE]


def measure(size: int, seed: int, peer: str | None, targets: Targets) -> Usage:
    bots = make_class(size, seed)
    check_play(bots[:: max(1, size // 100)])
    lines = statistics.median(bot.text.count("\n") for bot in bots)
    print(f"{size:,} bots, with a median of {lines:.0f} lines:")
    with scratch() as folder:
        os.environ["ARENA_PACKAGES"] = str(folder / "cache")
        hand_in(bots, folder)
        command = ("similar", "class.zip", "--starter", "handout")
        usage = watch_arena(*command, "--html", "similar.html", cwd=folder)
        print(f"  {usage.seconds:.1f} s and {usage.megabytes:.0f} MB, with the page")
        printed = run_arena(*command, *ALL_THAT_MATTER, cwd=folder).stdout
        listed = json.loads(printed)["pairs"]
        found, alarms = score(bots, {frozenset((p["a"], p["b"])): p["share"] for p in listed})
        targets.report(f"Found: {found:.0%}", "85%", found >= 0.85)
        targets.report(f"False alarms: {alarms:.3%} of pairs", "0.04%", alarms <= 0.0004)
        if peer:
            seconds, pairs = copydetect_pairs(peer, bots, folder)
            print(f"copydetect, in {seconds:.1f} s without unpacking or a page:")
            score(bots, pairs)
    return usage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, nargs="+", default=[100, 1000], help="sizes of class")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--copydetect", metavar="PYTHON", help="one that has copydetect installed")
    options, targets = parser.parse_args(), Targets()
    usages = [measure(size, options.seed, options.copydetect, targets) for size in options.bots]
    if (growth := options.bots[-1] / options.bots[0]) > 1:
        for what in ("seconds", "megabytes"):
            ratio = getattr(usages[-1], what) / getattr(usages[0], what)
            target = 1.1 * growth
            targets.report(f"{ratio:.1f} times the {what}", f"{target:.0f}", ratio <= target)
    targets.exit()


if __name__ == "__main__":
    main()
