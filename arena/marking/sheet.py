"""The marks as a sheet with a row a person, as JSON with an entry a team, and in the store."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

import orjson

from arena.common.spreadsheets import Cell
from arena.competition.milestones import Milestone
from arena.competition.people.roster import Member
from arena.competition.settings import CompetitionSettings
from arena.marking.grading import TeamMarks
from arena.marking.marker import Award
from arena.records.record import timestamp
from arena.storage.store import Store


def sheet_rows(teams: Sequence[TeamMarks], titles: Sequence[str]) -> Iterator[list[Cell]]:
    """Yield the headings, then the people. A team with no members listed has one row."""
    yield [
        *("team", "name", "id", "email", "version", "total", *titles, "problem", "luck"),
        *(f"{title}: evidence" for title in titles),
        "source",
    ]
    for team in teams:
        awards = team.awards.values()
        luck = " ".join(f"{title}: {said}" for title, said in team.luck.items())
        for member in team.entrant.members or [Member()]:
            yield [
                *(team.entrant.name, member.name, member.id, member.email),
                *(team.version, team.total, *(award.points for award in awards)),
                *(team.problem, luck, *map(_evidence, awards), team.entrant.source),
            ]


def marks_json(teams: Sequence[TeamMarks]) -> dict[str, Any]:
    return {"teams": list(map(_team_json, teams))}


def keep_marks(
    store: Store, settings: CompetitionSettings, milestone: Milestone, teams: Sequence[TeamMarks]
) -> None:
    """Store the marks of a server's uploads for the organiser's page, in place of any earlier."""
    points = {mark.title: mark.points for mark in milestone.marks}
    rows = list(sheet_rows(teams, list(points)))
    kept = marks_json(teams) | {"marked_at": timestamp(), "points": points, "rows": rows}
    competition = store.competitions.find(settings.name)
    store.competitions.save_marks(competition.id, orjson.dumps(kept).decode())


def kept_marks(store: Store, competition: int) -> dict[str, Any] | None:
    """Return `teams` as in `--json`, the sheet's `rows`, each mark's `points`, and `marked_at`."""
    kept = store.competitions.marks(competition)
    return dict(orjson.loads(kept)) if kept else None


def _team_json(team: TeamMarks) -> dict[str, Any]:
    awards = team.awards.items()
    return {
        "name": team.entrant.name,
        "version": team.version,
        "total": team.total,
        "marks": {title: award.points for title, award in awards},
        "problem": team.problem,
        "copies": list(map(asdict, team.entrant.copies)),
        "held": team.entrant.is_held,
        "luck": team.luck,
        "evidence": {title: _evidence(award) for title, award in awards},
        "tournaments": {title: _ids(award) for title, award in awards},
        "members": [{"name": m.name, "id": m.id, "email": m.email} for m in team.entrant.members],
        "source": team.entrant.source or None,
    }


def _evidence(award: Award) -> str:
    ids = _ids(award)
    return f"{award.reason} Games: {', '.join(ids)}." if ids else award.reason


def _ids(award: Award) -> list[str]:
    return [f"t{number}" for number in award.evidence.tournaments]
