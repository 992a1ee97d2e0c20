"""The tables of competitions, and the log of what their staff did."""

from sqlalchemy import (
    Column,
    ForeignKey,
    Integer,
    Table,
)

from arena.storage.column_types import Id, Text
from arena.storage.tables.base import metadata, required

competitions = Table(
    "competitions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    *required(Text, "settings"),
    Column("file", Text),
    Column("position", Integer),
    Column("roster_digest", Text),
)
"""Those that the last server hosted have a `position`. One made from options has no file.

`roster_digest` is the hash of what was last loaded from its roster's file. It is empty if release 2
did that.
"""

actions = Table(
    "actions",
    metadata,
    Column("id", Id, primary_key=True),
    *required(Text, "at", "competition", "address", "method", "path", "details"),
    Column("status", Integer),
    Column("person", ForeignKey("people.id")),
)
"""The log of what staff did. What has no `person` was done with the organiser's secret."""
