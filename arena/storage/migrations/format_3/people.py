"""From the server's teams, each with one token, to each competition's people, teams and keys.

A team goes to every competition that listed it or has its work. One that no roster listed also
goes to every open competition. Its tokens go with it, as the team's shared ones, unless two
rosters gave its name to different people, who could then read each other's work.
"""

import logging
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import orjson
import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT

_OF_A_TEAM = "versions", "entries", "drafts"
_AS_POSTGRES_NAMES_THEM = {"fk": "%(table_name)s_%(column_0_N_name)s_fkey"}
_Row = tuple[str, dict[str, Any]]


def upgrade() -> None:
    rows = defaultdict(list)
    for table, row in _new_rows():
        rows[table].append(row)
    for table in _OF_A_TEAM:
        with _altering(table) as altered:
            altered.drop_constraint(f"{table}_team_fkey", type_="foreignkey")
    op.drop_table("rosters")
    op.drop_table("teams")
    for created in _create_tables():
        if rows[created.name]:
            op.bulk_insert(created, rows[created.name])
    for table in _OF_A_TEAM:
        with _altering(table) as altered:
            altered.create_foreign_key(
                f"{table}_competition_team_fkey",
                "teams",
                ["competition", "team"],
                ["competition", "name"],
                onupdate="CASCADE",
            )
    for table, column in (("versions", "sender"), ("actions", "person")):
        op.execute(f"ALTER TABLE {table} ADD COLUMN {column} {_text()} REFERENCES people (id)")
    # What release 2 last loaded from a roster's file is not known.
    op.add_column("competitions", sa.Column("roster_digest", TEXT))
    op.execute(
        "UPDATE competitions SET roster_digest = '' "
        "WHERE id IN (SELECT competition FROM teams WHERE origin = 'roster')"
    )


def _new_rows() -> Iterator[_Row]:
    old_teams = _read("SELECT * FROM teams")
    if old_teams and not _read("SELECT id FROM competitions"):
        # Release 1 left no trace of a competition in which nobody had played yet.
        settings = {"settings": '{"game":"dots"}'}
        insert = sa.text("INSERT INTO competitions (name, settings) VALUES ('dots', :settings)")
        op.get_bind().execute(insert, settings)
    listings = {(row.competition, row.team): row for row in _read("SELECT * FROM rosters")}
    on_a_roster, contested = {team for _, team in listings}, _contested(listings.values())
    if contested:
        logging.getLogger("arena.storage").warning(
            "Several rosters have a team called %s, and one token opened them all. It no longer "
            "works: send those teams new invitations, from `arena admin invites`.",
            ", ".join(sorted(contested)),
        )
    sources = [f"SELECT competition, team FROM {table}" for table in _OF_A_TEAM]
    sources.append("SELECT competition, name FROM seats")
    has_work = set(map(tuple, _read(" UNION ".join(sources))))
    for competition, settings in _read("SELECT id, settings FROM competitions"):
        is_open, number = not orjson.loads(settings).get("roster"), 0
        for old in old_teams:
            listing = listings.get(key := (competition, old.name))
            if not (listing or key in has_work or (is_open and old.name not in on_a_roster)):
                continue
            team = _team(competition, old, listing)
            yield "teams", team
            digests = () if old.name in contested else (old.token_hash, old.invitation_hash)
            for digest in filter(None, digests):
                yield "keys", _key(team, digest)
            for member in orjson.loads(listing.members) if listing else ():
                yield "people", (person := _person(competition, member))
                ids = {"competition": competition, "person": person["id"], "team": team["id"]}
                yield "memberships", ids | {"number": number}
                number += 1


def _contested(listings: Iterable[Any]) -> set[str]:
    """Return the names that several rosters have, unless all list the same people for them."""
    people = defaultdict(list)
    for listing in listings:
        members = orjson.loads(listing.members)
        people[listing.team].append({m["id"] or m["email"] or m["name"] for m in members})
    return {
        name
        for name, (first, *others) in people.items()
        if any(not each or each != first for each in others)
    }


def _team(competition: int, old: Any, listing: Any) -> dict[str, Any]:
    return {
        "id": f"t{secrets.token_hex(8)}",
        "competition": competition,
        "name": old.name,
        "registered_at": old.registered_at,
        "origin": "roster" if listing else "registered",
        "listed_as": listing.listed_as if listing else "",
        "label": listing.label if listing else "",
        "former_names": "[]",
        "banned": bool(old.banned),
        "withdrawn": False,
    }


def _key(team: dict[str, Any], digest: str) -> dict[str, Any]:
    return {
        "id": f"k{secrets.token_hex(8)}",
        "competition": team["competition"],
        "hash": digest,
        "kind": "own",
        "created_at": team["registered_at"],
        "label": "",
        "team": team["id"],
    }


def _person(competition: int, member: dict[str, Any]) -> dict[str, Any]:
    ids = [["other", each] for each in (member["id"], *member.get("other_ids", ())) if each]
    return {
        "id": f"p{secrets.token_hex(8)}",
        "competition": competition,
        "name": member["name"].replace("\0", ""),  # which PostgreSQL does not hold
        "email": member["email"].replace("\0", ""),
        "ids": orjson.dumps(ids).decode(),
        "role": "student",
        "banned": False,
        "withdrawn": False,
    }


def _create_tables() -> list[sa.Table]:
    def required(kind: Any, *names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=False) for name in names]

    def own_id() -> list[sa.Column[Any]]:
        competition = sa.Column("competition", ID, sa.ForeignKey("competitions.id"), nullable=False)
        return [sa.Column("id", TEXT, primary_key=True), competition]

    people = op.create_table(
        "people",
        *own_id(),
        *required(TEXT, "name", "email", "ids", "role"),
        *required(sa.Boolean, "banned", "withdrawn"),
        sa.Column("withdrawn_from", TEXT),
    )
    teams = op.create_table(
        "teams",
        *own_id(),
        *required(TEXT, "name", "registered_at", "origin", "listed_as", "label", "former_names"),
        *required(sa.Boolean, "banned", "withdrawn"),
        sa.Column("code", TEXT),
        sa.UniqueConstraint("competition", "name"),
    )
    op.execute("CREATE UNIQUE INDEX teams_by_name ON teams (competition, lower(name))")
    memberships = op.create_table(
        "memberships",
        sa.Column("competition", ID, sa.ForeignKey("competitions.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("person", TEXT, sa.ForeignKey("people.id"), nullable=False),
        sa.Column("team", TEXT, sa.ForeignKey("teams.id"), nullable=False),
        *(sa.Column(name, TEXT) for name in ("since", "until")),
    )
    keys = op.create_table(
        "keys",
        *own_id(),
        *required(TEXT, "hash", "kind", "created_at", "label"),
        sa.Column("person", TEXT, sa.ForeignKey("people.id")),
        sa.Column("team", TEXT, sa.ForeignKey("teams.id")),
        sa.Column("salt", TEXT),
    )
    return [people, teams, memberships, keys]


def _altering(table: str) -> Any:
    return op.batch_alter_table(
        table, naming_convention=_AS_POSTGRES_NAMES_THEM, reflect_kwargs={"resolve_fks": False}
    )


def _text() -> str:
    return TEXT.compile(op.get_bind().dialect)


def _read(query: str) -> list[Any]:
    return list(op.get_bind().exec_driver_sql(query))
