"""What students get of a competition: its rules, and a rubric that they can be marked by at home.

Only what is named here is written, so a new key of the file stays private until it is added.
"""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from arena.common.dates import format_moment
from arena.common.settings import read_toml
from arena.common.text import count
from arena.common.units import format_bytes, format_ms
from arena.competition.milestones import Milestone
from arena.competition.rubric import FinalMark, Mark, OpponentMark, PuzzleMark
from arena.competition.settings import CompetitionSettings
from arena.games.base import Game
from arena.games.levels import house_opponents
from arena.tournament.options import GameOptions

RULES = "README.md"
STARTER = "mybot.py"


def write_handout(
    file: Path, settings: CompetitionSettings, milestones: Sequence[Milestone], folder: Path
) -> None:
    """Write the rules into a folder, and for each milestone the file that estimates its mark."""
    conditions = _conditions(file, settings, folder)
    for milestone in milestones:
        if marks := _at_home(milestone, settings.game):
            tables = (f"\n[[marks]]\n{_toml(_keys_of(mark))}" for mark in marks)
            estimate = folder / _estimate_file(settings, milestone)
            # Each has a name of its own, or one store would take it for a copy of another.
            text = _toml({"name": estimate.stem[:64], **conditions}) + "".join(tables)
            estimate.write_text(text, "utf-8")
    sections = [_rules(settings), *(_section(settings, each) for each in milestones)]
    paragraphs = (paragraph for section in sections for paragraph in section)
    (folder / RULES).write_text("\n\n".join(paragraphs) + "\n", "utf-8")


def _conditions(file: Path, settings: CompetitionSettings, folder: Path) -> dict[str, Any]:
    """Return the keys that decide how a game is played. A file that one names is copied."""
    top = read_toml(file, "competition")
    public = (*GameOptions.fields_by_key(), "install", "memory", "cores", "ponder", "withhold")
    keys = {key: value for key, value in top.values.items() if key in public}
    for option in settings.game.options:
        if option.is_path and option.name in keys:
            source = top.folder / Path(keys[option.name]).expanduser()
            keys[option.name] = f"{option.name}{source.suffix}"
            shutil.copyfile(source, folder / keys[option.name])
    return keys


def _at_home(milestone: Milestone, game: Game) -> list[Mark]:
    """Return the marks that need nothing of the staff's, and no other team."""
    return [
        mark
        for mark in milestone.marks
        if (isinstance(mark, OpponentMark) and mark.opponent in house_opponents(game))
        or (isinstance(mark, PuzzleMark) and mark.file is None)
    ]


def _keys_of(mark: Mark) -> dict[str, Any]:
    keys = mark.model_dump(include={"title", "points", "opponent", "games", "score", "opening"})
    if isinstance(mark, PuzzleMark):
        keys |= {"puzzles": True, "theme": mark.themes or None, "depth": mark.depths or None}
    return {key: value for key, value in keys.items() if value is not None}


def _toml(keys: Mapping[str, Any]) -> str:
    # JSON writes texts, numbers and lists as TOML reads them, but for this one character.
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    return "".join(lines).replace("\x7f", "\\u007f")


def _estimate_file(settings: CompetitionSettings, milestone: Milestone) -> str:
    return f"estimate-{milestone.name}.toml" if settings.has_milestones else "estimate.toml"


def _rules(settings: CompetitionSettings) -> Iterator[str]:
    game, sandbox = settings.game, settings.sandbox
    yield f"# {settings.title or settings.name}"
    yield (
        f"You write a bot for {game.title}. `{STARTER}` is one that works: start from it. "
        "Hand it in on the course's site, or with the link from your invitation:"
    )
    yield f"```sh\narena submit {STARTER} LINK\n```"
    rules = [
        f"The games have {settings.describe()}. A bot has {format_ms(settings.start_ms)} to load.",
        "A bot that crashes, answers late or makes an illegal move loses that game.",
        f"It may use {format_bytes(sandbox.memory_bytes)} of memory and "
        f"{count(sandbox.cores, 'core')}, and has no network.",
        f"An upload may have up to {format_bytes(settings.max_upload_bytes)}. Its "
        f"`requirements.txt` is {'' if settings.install else 'not '}installed.",
        "Your last upload before a deadline that loads is marked, unless you choose another. "
        "Your team's page shows the deadlines that hold for you, in your own time zone.",
    ]
    if sandbox.withhold:
        withheld = " or ".join(f"`{name}`" for name in sandbox.withhold)
        rules.append(f"A bot that has the code of {withheld} earns nothing. You may play them.")
    yield "## Rules"
    yield "\n".join(f"- {rule}" for rule in rules)


def _section(settings: CompetitionSettings, milestone: Milestone) -> Iterator[str]:
    yield f"## {milestone.label if settings.has_milestones else 'Marks'}"
    times = {"Opens": milestone.opens, "Deadline": milestone.deadline}
    facts = [f"{what}: {format_moment(at, settings.zone)}." for what, at in times.items() if at]
    if milestone.late:
        facts.append(f"{milestone.late.describe()}.")
    if len(settings.milestones) > 1:
        weights = sum(each.weight for each in settings.milestones)
        facts.append(f"Weight: {milestone.weight:g} of {weights:g}.")
    if facts:
        yield "\n".join(f"- {fact}" for fact in facts)
    if not milestone.marks:
        yield "It has no marks."
        return
    rows = [
        ("Mark", "Points", "For"),
        ("---", "---", "---"),
        *(
            (mark.title.replace("|", "\\|"), f"{mark.points:g}", _earned_by(mark, settings.game))
            for mark in milestone.marks
        ),
    ]
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if marks := _at_home(milestone, settings.game):
        some, every = (sum(mark.points for mark in each) for each in (marks, milestone.marks))
        yield (
            f"This command estimates {some:g} of the {every:g} points. The real marks come from "
            "other games, on another machine, so they can differ."
        )
        command = f"arena grade {_estimate_file(settings, milestone)} {STARTER} --no-sandbox"
        yield f"```sh\n{command}\n```"


def _earned_by(mark: Mark, game: Game) -> str:
    if isinstance(mark, OpponentMark):
        is_public = mark.opponent in house_opponents(game)
        opponent = f"`{mark.opponent}`" if is_public else "a bot of the staff's"
        return f"{count(mark.games, 'game')} against {opponent}. {_scale(mark.score)}"
    if isinstance(mark, PuzzleMark):
        return f"Puzzles. {_scale(mark.score or (0, 1))}"
    return "Your place in the final." if isinstance(mark, FinalMark) else "The staff mark it."


def _scale(needed: float | tuple[float, float]) -> str:
    if isinstance(needed, tuple):
        low, high = (f"{100 * each:g}%" for each in needed)
        return f"No points for a score of {low}, all for {high}, and in proportion between."
    return f"All the points for a score of {100 * needed:g}%, and none below that."
