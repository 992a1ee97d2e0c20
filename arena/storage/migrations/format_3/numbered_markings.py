"""Number the markings, of which release 2's stored marks become the first, and add adjustments."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT


def upgrade() -> None:
    query = "SELECT id, name, marks FROM markings JOIN competitions ON id = competition"
    stored = op.get_bind().execute(sa.text(query)).all()
    op.drop_table("markings")
    markings = op.create_table(
        "markings",
        sa.Column("competition", TEXT, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        *_required(TEXT, "milestone", "marked_at", "marked_by", "content"),
        *_required(sa.Boolean(), "is_trial"),
        *_required(ID, "last_adjustment"),
    )
    evidence = op.create_table(
        "evidence",
        sa.Column("competition", TEXT, primary_key=True),
        sa.Column("tournament", ID, sa.ForeignKey("tournaments.id"), primary_key=True),
    )
    op.create_table(
        "adjustments",
        sa.Column("id", ID, primary_key=True),
        *_required(TEXT, "competition", "milestone", "reason", "author", "at"),
        *(sa.Column(name, TEXT) for name in ("team", "person", "title", "key")),
        *_required(sa.Double(), "points"),
    )
    for competition, name, text in stored:
        marks = json.loads(text)
        keys = _keys(competition)
        teams = [_team(team, keys) for team in marks["teams"]]
        rubric = [{"title": title, "points": points} for title, points in marks["points"].items()]
        first = {
            "competition": name,
            "number": 1,
            "milestone": "main",
            "marked_at": marks["marked_at"],
            "marked_by": "arena grade",
            "content": json.dumps({"rubric": rubric, "conditions": {}, "teams": teams}),
            "is_trial": False,
            "last_adjustment": 0,
        }
        op.bulk_insert(markings, [first])
        used = {n for team in teams for it in team["awards"].values() for n in it["tournaments"]}
        op.bulk_insert(evidence, [{"competition": name, "tournament": n} for n in sorted(used)])


def _required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _keys(competition: int) -> dict[Any, str | None]:
    """Return the ids of the teams by their names, and of the people by what a marking had."""
    read, given = op.get_bind().execute, {"competition": competition}
    own = "WHERE competition = :competition"
    keys: dict[Any, str | None] = {}
    for key, name in read(sa.text(f"SELECT id, name FROM teams {own}"), given):
        keys[name] = key
    for key, name, email, ids in read(
        sa.text(f"SELECT id, name, email, ids FROM people {own}"), given
    ):
        known_by = name, next((value for _, value in json.loads(ids)), ""), email
        keys[known_by] = None if known_by in keys else key  # namesakes must not get each other's
    return keys


def _team(team: dict[str, Any], keys: dict[Any, str | None]) -> dict[str, Any]:
    return {
        "name": team["name"],
        "key": keys.get(team["name"]),
        "members": [
            each
            | {"key": keys.get((each["name"], each["id"], each["email"]))}
            | {"ids": [["other", each["id"]]] if each["id"] else []}
            for each in team["members"]
        ],
        "version": team["version"],
        "source": team["source"] or "",
        "problem": team["problem"],
        "awards": {title: _award(team, title) for title in team["marks"]},
    }


def _award(team: dict[str, Any], title: str) -> dict[str, Any]:
    tournaments = [int(each.removeprefix("t")) for each in team["tournaments"][title]]
    query = sa.text("SELECT id FROM games WHERE tournament = :number AND :name IN (name0, name1)")
    games = (
        op.get_bind().scalars(query, {"number": number, "name": team["name"]})
        for number in tournaments
    )
    return {
        "points": team["marks"][title],
        "reason": re.sub(r" Games: [t0-9, ]+\.$", "", team["evidence"][title]),
        "luck": team["luck"].get(title),
        "tournaments": tournaments,
        "games": sorted(game for each in games for game in each),
    }
