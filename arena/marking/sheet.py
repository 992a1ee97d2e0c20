"""The marks as a sheet with a row a person, and as JSON with an entry a team."""

from collections.abc import Iterator, Sequence
from typing import Any

from arena.common.spreadsheets import Cell
from arena.competition.people.roster import Member
from arena.marking.evidence import Award
from arena.marking.grading import TeamMarks


def sheet_rows(teams: Sequence[TeamMarks], titles: Sequence[str]) -> Iterator[list[Cell]]:
    """The headings, then the people. A team with no members listed has one row."""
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


def _team_json(team: TeamMarks) -> dict[str, Any]:
    awards = team.awards.items()
    return {
        "name": team.entrant.name,
        "version": team.version,
        "total": team.total,
        "marks": {title: award.points for title, award in awards},
        "problem": team.problem,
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
