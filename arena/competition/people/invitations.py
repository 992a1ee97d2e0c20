"""The teams' invitations as a sheet for a mail merge."""

from collections.abc import Iterable
from typing import Any

from arena.common.spreadsheets import Cell

_NOBODY = {"name": "", "id": "", "email": ""}


def invitation_rows(teams: Iterable[dict[str, Any]]) -> list[list[Cell]]:
    """The headings, then a row a person. `teams` are as the API gives them."""
    rows: list[list[Cell]] = [
        [team["name"], person["name"], person["id"], person["email"], team["url"], team["token"]]
        for team in teams
        for person in team["members"] or [_NOBODY]
    ]
    return [["team", "name", "id", "email", "url", "token"], *rows]
