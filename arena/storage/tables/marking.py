"""The tables of marks, of what students were shown of them, and of their appeals."""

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


releases = Table(
    "releases",
    metadata,
    Column("competition", Text, primary_key=True),
    Column("marking", Integer, primary_key=True, autoincrement=False),
    *required(Text, "milestone", "author", "at"),
    *required(Id, "last_adjustment"),
)
"""The markings that are released. `last_adjustment` is the latest made by then, or 0."""

feedback = Table(
    "feedback",
    metadata,
    Column("competition", Text, primary_key=True),
    Column("marking", Integer, primary_key=True, autoincrement=False),
    *required(Text, "milestone"),
)
"""The markings whose games have been given away: by a release, or in files of feedback."""

regrades = Table(
    "regrades",
    metadata,
    Column("id", Id, primary_key=True),
    *required(Text, "competition", "milestone", "team", "question", "asked_at"),
    *(Column(name, Text) for name in ("person", "title")),
    *required(Integer, "marking"),
    *required(Double, "total_before"),
)
"""Requests for a regrade. `storage/releases.py` describes the columns."""

regrade_answers = Table(
    "regrade_answers",
    metadata,
    Column("regrade", ForeignKey("regrades.id"), primary_key=True, autoincrement=False),
    *required(Text, "competition", "answer", "author", "answered_at"),
    Column("person", Text),
    *required(Double, "total_after"),
)
"""The answer to each. It repeats `competition` and `person`, by which erasing finds its rows."""
