"""The tables of who takes part in a competition. No row here belongs to two competitions."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    UniqueConstraint,
    func,
)

from arena.storage.column_types import Text
from arena.storage.tables.base import metadata, required


def of_team() -> ForeignKeyConstraint:
    """Tie a table's columns `competition` and `team` to a team, so that they follow its name."""
    return ForeignKeyConstraint(
        ["competition", "team"], ["teams.competition", "teams.name"], onupdate="CASCADE"
    )


people = Table(
    "people",
    metadata,
    Column("id", Text, primary_key=True),
    Column("competition", ForeignKey("competitions.id"), nullable=False),
    *required(Text, "name", "email", "ids", "role"),
    *required(Boolean, "banned", "withdrawn"),
    Column("withdrawn_from", Text),
    Column("identities", Text, nullable=False, server_default="[]"),
)
"""`ids` is JSON, pairs of a kind and a value. So is `identities`: issuers and subjects."""

teams = Table(
    "teams",
    metadata,
    Column("id", Text, primary_key=True),
    Column("competition", ForeignKey("competitions.id"), nullable=False),
    *required(Text, "name", "registered_at", "origin", "listed_as", "label", "former_names"),
    *required(Boolean, "banned", "withdrawn"),
    Column("code", Text),
    UniqueConstraint("competition", "name"),
)
"""`former_names` is JSON."""
Index("teams_by_name", teams.c.competition, func.lower(teams.c.name), unique=True)

memberships = Table(
    "memberships",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False),
    Column("team", ForeignKey("teams.id"), nullable=False),
    *(Column(name, Text) for name in ("since", "until")),
)

keys = Table(
    "keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("competition", ForeignKey("competitions.id"), nullable=False),
    *required(Text, "hash", "kind", "created_at", "label"),
    Column("person", ForeignKey("people.id")),
    Column("team", ForeignKey("teams.id")),
    Column("salt", Text),
)
"""The keys that work. One that is revoked is deleted."""
