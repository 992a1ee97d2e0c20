"""The tables of competitions, and the log of what their staff did."""

from sqlalchemy import (
    Column,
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
)
"""Those that the last server hosted have a `position`. One made from options has no file."""

actions = Table(
    "actions",
    metadata,
    Column("id", Id, primary_key=True),
    *required(Text, "at", "competition", "address", "method", "path", "details"),
    Column("status", Integer),
)
"""The log of what was done with the organiser's secret."""
