"""The tables of who takes part in a competition."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Table,
    func,
)

from arena.storage.column_types import Text
from arena.storage.tables.base import metadata, required

teams = Table(
    "teams",
    metadata,
    Column("name", Text, primary_key=True),
    *required(Text, "token_hash", "registered_at"),
    *required(Boolean, "banned"),
    Column("invitation_hash", Text),
)
Index("teams_by_name", func.lower(teams.c.name), unique=True)

rosters = Table(
    "rosters",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    Column("team", ForeignKey("teams.name"), primary_key=True),
    *required(Text, "listed_as", "label", "members"),
)
"""A team is `listed_as` another name if that was taken on the server. Its members are JSON."""
