"""The tables of marks."""

from sqlalchemy import (
    Column,
    ForeignKey,
    Table,
)

from arena.storage.column_types import Text
from arena.storage.tables.base import metadata, required

markings = Table(
    "markings",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    *required(Text, "marks"),
)
"""What `arena grade` last made of a competition's uploads, as JSON."""

marking_secrets = Table(
    "marking_secrets",
    metadata,
    *(Column(name, Text, primary_key=True) for name in ("competition", "name")),
    *required(Text, "value"),
)
"""A competition's seed and puzzles. It goes by name, since files are marked with no server."""

clearances = Table(
    "clearances",
    metadata,
    *(Column(name, Text, primary_key=True) for name in ("competition", "team", "version")),
)
"""The versions that earn marks although they have a withheld bot's code. Also by name."""
