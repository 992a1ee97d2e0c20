"""`arena handout`."""

from pathlib import Path
from typing import Annotated

from arena.authoring.starters import write_starter
from arena.cli.options import argument, option
from arena.cli.terminal import out
from arena.common.atomic import filling
from arena.competition.file import read_competition
from arena.competition.handout import RULES, STARTER, write_handout


def command(
    file: Annotated[Path, argument("FILE", "The competition's TOML file.")],
    folder: Annotated[Path, argument("FOLDER", "A new or empty folder.")],
    *,
    milestone: Annotated[str | None, option("M", "Only this milestone. Default: all.")] = None,
) -> None:
    """Write what students get: the rules, the rubric without its secrets, and a starter."""
    settings = read_competition(file)
    milestones = settings.milestones if milestone is None else (settings.milestone(milestone),)
    with filling(folder) as unfinished:
        write_handout(file, settings, milestones, unfinished)
        write_starter(unfinished / STARTER, settings.game, "python", None)
        names = sorted(each.name for each in unfinished.iterdir())
    out.say(f"Wrote {', '.join(names)} to {folder}. Students start with {RULES}.", soft_wrap=True)
