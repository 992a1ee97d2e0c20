"""The tables of marks."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Table

from arena.storage.column_types import Id, Text
from arena.storage.tables.base import metadata, required

markings = Table(
    "markings",
    metadata,
    Column("competition", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    *required(Text, "milestone", "marked_at", "marked_by", "content"),
    *required(Boolean, "is_trial"),
    *required(Id, "last_adjustment"),
)
"""Each marking, as JSON. It goes by the competition's name, as files are marked with no server.

`last_adjustment` is the latest that had been made by then, or 0.
"""

evidence = Table(
    "evidence",
    metadata,
    Column("competition", Text, primary_key=True),
    Column("tournament", ForeignKey("tournaments.id"), primary_key=True),
)
"""The tournaments that a competition's markings rest on, which its staff may therefore read."""

adjustments = Table(
    "adjustments",
    metadata,
    Column("id", Id, primary_key=True),
    *required(Text, "competition", "milestone", "reason", "author", "at"),
    *(Column(name, Text) for name in ("team", "person", "title", "key")),
    *required(Double, "points"),
)
"""Manual marks and adjustments. `storage/markings.py` describes the columns."""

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
