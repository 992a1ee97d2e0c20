"""The time and memory that marking a class takes, and a class ten times its size."""

import argparse
import csv
import os
import zipfile
from pathlib import Path

from measuring import Targets, Usage, scratch, watch_arena

MOST_RATIO = 11
RUBRIC = """
name = "benchmark"
boxes = "{boxes}"
move-time = 60
roster = "roster.csv"

[[marks]]
title = "Beats random"
opponent = "random"
games = {games}
points = 10
"""


def make_class(folder: Path, teams: int) -> None:
    """A roster of two people a team, and Moodle's zip with a bot from one of each two."""
    people = [f"Team {n // 2},Person No{n},{n:07},p{n}@example.org" for n in range(2 * teams)]
    (folder / "roster.csv").write_text("\n".join(["team,name,id,email", *people]))
    with zipfile.ZipFile(folder / "class.zip", "w") as export:
        for n in range(0, 2 * teams, 2):
            code = f"NUMBER = {n}\nfrom bots.greedy import calculate_move\n"
            export.writestr(f"Person No{n}_{n + 100}_assignsubmission_file/bot.py", code)


def measure(teams: int, rubric: str, options: list[str]) -> tuple[Usage, Usage]:
    """Marking, and marking again with nothing changed."""
    with scratch() as folder:
        make_class(folder, teams)
        (folder / "c.toml").write_text(rubric)
        os.environ["ARENA_PACKAGES"] = str(folder / "cache")  # so that nothing is unpacked yet
        command = ("grade", "c.toml", "class.zip", "--output", "marks.csv", *options)
        usages = watch_arena(*command, cwd=folder), watch_arena(*command, cwd=folder)
        rows = list(csv.DictReader((folder / "marks.csv").read_text().splitlines()))
        if len(rows) != 2 * teams or any(row["problem"] for row in rows):
            raise SystemExit("Not everybody was marked without a problem.")
        return usages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=100, help="of the smaller class")
    parser.add_argument("--games", type=int, default=2, help="for each team")
    parser.add_argument("--boxes", default="3x3")
    parser.add_argument("--feedback", action="store_true", help="write the teams' pages too")
    given = parser.parse_args()
    rubric = RUBRIC.format(games=given.games, boxes=given.boxes)
    firsts = []
    for teams in (given.teams, 10 * given.teams):
        before = sum(os.times()[2:4])
        first, again = measure(teams, rubric, ["--feedback", "pages"] if given.feedback else [])
        firsts.append(first)
        print(
            f"{teams:,} teams: {first.seconds:.1f} s and {first.megabytes:.0f} MB in "
            f"{first.processes} processes; again, {again.seconds:.1f} s; "
            f"{sum(os.times()[2:4]) - before:.1f} s of processor time outside the sandboxes",
            flush=True,
        )
    targets, (small, large) = Targets(), firsts
    ratios = {"time": large.seconds / small.seconds, "memory": large.megabytes / small.megabytes}
    for what, ratio in ratios.items():
        figure = f"Ten times the teams take {ratio:.1f} times the {what}"
        targets.report(figure, f"at most {MOST_RATIO}", ratio <= MOST_RATIO)
    targets.exit()


if __name__ == "__main__":
    main()
