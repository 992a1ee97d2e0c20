"""What a marking would rest on now, read from the settings and the store without any game."""

import hashlib
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from arena.common.errors import ArenaError, ArenaWarning
from arena.common.units import format_ms
from arena.competition.entries.download import handed_in
from arena.competition.entries.uploads import is_held
from arena.competition.file import read_competition
from arena.competition.milestones import Milestone
from arena.competition.people.directory import Directory
from arena.competition.people.matching import holders_of
from arena.competition.people.roster import Member, member_of
from arena.competition.rubric import FinalMark, Mark, OpponentMark, PuzzleMark
from arena.competition.settings import Competition, CompetitionSettings
from arena.marking.changes import MarkingChange, changes_since
from arena.marking.opponent import opponent_of
from arena.marking.public_final import public_final
from arena.marking.record import Basis, MarkedPerson, MarkedTeam, Marking
from arena.storage.rows import Person
from arena.storage.store import Store

_LARGEST_CLASS = 10_000


def settings_now(competition: Competition) -> CompetitionSettings:
    """Return a hosted competition's settings as `arena grade` would read them from its file."""
    if not (competition.file and competition.file.exists()):
        return competition.settings
    with warnings.catch_warnings(action="ignore", category=ArenaWarning):
        settings = read_competition(competition.file)
    return settings if settings.name == competition.settings.name else competition.settings


def basis_of(
    store: Store, settings: CompetitionSettings, milestone: Milestone, teams: Sequence[MarkedTeam]
) -> Basis:
    conditions: dict[str, Any] = {
        "The game, its boards or its clock": {settings.game.name: list(settings.boards)},
        "The time to load": format_ms(settings.start_ms),
        "The sandbox, or what is withheld": asdict(settings.sandbox),
        "The key install": settings.install,
        "The seed": {"typed": milestone.seed},
    }
    if any(isinstance(mark, FinalMark) for mark in milestone.marks):
        versions = {team.name: team.version for team in teams if team.version and not team.held}
        public = public_final(store, settings.name, milestone.name, versions)
        conditions["The final that counts"] = f"t{public.id}" if public else "its own"
        if not public:
            conditions["The format of the final"] = milestone.final.model_dump(mode="json")
    rubric = [_as_stored(mark, settings) for mark in milestone.marks]
    # Through JSON, so that it compares with one from the store.
    stored = Basis(rubric=rubric, conditions=conditions, teams=[]).model_dump_json()
    return Basis.model_validate_json(stored).model_copy(update={"teams": list(teams)})


def why_out_of_date(
    store: Store, competition: Competition, marking: Marking, people: Directory | None = None
) -> list[MarkingChange]:
    """Return all that has changed, since a marking, of what it rests on."""
    try:
        settings = settings_now(competition)
        milestone = settings.milestone(marking.milestone)
        teams = _teams_now(store, settings, milestone, people)
        if not marking.of_uploads:  # the server knows its people, but not its files
            members = {team.key: team.members for team in teams}
            teams = [
                team.model_copy(update={"members": members.get(team.key, team.members)})
                for team in marking.teams
            ]
        return changes_since(marking, basis_of(store, settings, milestone, teams))
    except ArenaError as error:
        return [MarkingChange(None, f"It could not be made again as the settings are now. {error}")]


def marked_people(directory: Directory) -> Callable[[Iterable[Member]], list[MarkedPerson]]:
    """Return a function that gives a team's members their ids in the store, where they have any."""
    keys = holders_of({key: _signs_of(member_of(each)) for key, each in directory.people.items()})

    def marked(member: Member) -> MarkedPerson:
        fitting = (keys[each] for each in _signs_of(member) if len(keys[each]) == 1)
        key = member.key or min(next(fitting, {""})) or None
        return MarkedPerson(**member._asdict() | {"key": key})

    return lambda members: list(map(marked, members))


def _signs_of(member: Member) -> list[object]:
    return list(filter(None, [member._replace(key=None), *member.ids, member.email.casefold()]))


def _teams_now(
    store: Store, settings: CompetitionSettings, milestone: Milestone, people: Directory | None
) -> list[MarkedTeam]:
    return [
        MarkedTeam(
            name=each.team,
            key=each.team_id,
            members=list(map(_as_marked, each.members)),
            version=each.upload.version if each.upload else None,
            held=bool(each.upload and is_held(each.upload, settings)),
            penalty=each.penalty,
        )
        for each in handed_in(store, settings, milestone, people)
    ]


@lru_cache(maxsize=_LARGEST_CLASS)  # the staff's page asks again after each mark that is entered
def _as_marked(person: Person) -> MarkedPerson:
    return MarkedPerson(**member_of(person)._asdict())


def _as_stored(mark: Mark, settings: CompetitionSettings) -> dict[str, Any]:
    """Return a mark's keys, with the content of the files that it names in place of their paths."""
    stored = mark.model_dump(mode="json", exclude={"folder", "file"})
    if isinstance(mark, OpponentMark):
        stored["the opponent's version"] = opponent_of(mark, settings.game).version
    elif isinstance(mark, PuzzleMark):
        stored["the set of puzzles"] = _digest(mark.file) if mark.file else "fresh"
    return stored


def _digest(file: Path) -> str:
    with suppress(OSError):  # reading the puzzles says why
        return hashlib.sha256(file.read_bytes()).hexdigest()[:8]
    return "unreadable"
