"""How the time to find a class's bots grows with the class, for each way of handing it over."""

import argparse
import json
import os
import time
import zipfile
from pathlib import Path

import hosted  # noqa: F401 - makes the tests importable
from measuring import Targets, scratch

from arena.games import find_game
from arena.packages.discovery import find_bots
from tests.support.hand_ins import zipped

BOT = "import helper\ndef calculate_move(gamestate):\n    return helper.pick(gamestate)  # {}\n"
HELPER = "def pick(gamestate):\n    return gamestate['Grid'][0]\n"
LAYOUTS = {
    "Moodle's zip": "Team {team}_{team}_assignsubmission_file/{name}",
    "Canvas's zip": "team{team}_{team}_{team}{upload}_{name}",
    "A folder of clones": "dots-submissions/dots-user{team}/{name}",
}
NOISE = 1.5


def hand_in(team: int) -> dict[str, bytes]:
    """In turn loose files, a zip, and a notebook."""
    bot, helper = BOT.format(team), HELPER.encode()
    files = {"bot.py": bot.encode(), "helper.py": helper}
    cells = json.dumps({"cells": [{"cell_type": "code", "source": f"!ls\n{bot}"}]})
    notebook = {"bot.ipynb": cells.encode(), "helper.py": helper}
    return (files, {"bot.zip": zipped(files)}, notebook)[team % 3]


def write_class(folder: Path, layout: str, teams: int) -> Path:
    files = {
        LAYOUTS[layout].format(team=team, upload=upload, name=name): content
        for team in range(10_000, 10_000 + teams)
        for upload, (name, content) in enumerate(hand_in(team).items())
    }
    export = folder / "export.zip"
    export.write_bytes(zipped(files))
    if layout.endswith("zip"):
        return export
    with zipfile.ZipFile(export) as archive:
        archive.extractall(folder)
    return folder / "dots-submissions"


def seconds_to_find(layout: str, teams: int) -> list[float]:
    """Processor time with an empty cache, and then with a full one."""
    times = []
    with scratch() as folder:
        os.environ["ARENA_PACKAGES"] = str(folder / "cache")
        export = write_class(folder, layout, teams)
        for _ in range(2):
            began = time.process_time()
            found = find_bots([str(export)], find_game("dots"))
            times.append(time.process_time() - began)
            if len(found.bots) != teams:
                raise SystemExit(f"{layout}: {len(found.bots)} of {teams} teams were entered.")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=100, help="and ten times as many")
    teams, targets = parser.parse_args().teams, Targets()
    seconds_to_find(next(iter(LAYOUTS)), 3)  # imports are no part of it
    for layout in LAYOUTS:
        (small, _), (large, again) = (seconds_to_find(layout, n) for n in (teams, 10 * teams))
        targets.report(
            f"{layout}: {small:.2f} s for {teams:,} teams and {large:.2f} s for {10 * teams:,}, "
            f"{large / small:.1f} times; {again:.2f} s the second time",
            f"{10 * NOISE:.0f} times",
            large / small <= 10 * NOISE,
        )
    targets.exit()


if __name__ == "__main__":
    main()
