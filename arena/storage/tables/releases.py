"""The tables of what students have been shown of their marks, and of their appeals.

Rows are only ever added. Like markings, they go by the competition's name.
"""

from sqlalchemy import Column, Double, ForeignKey, Integer, Table

from arena.storage.column_types import Id, Text
from arena.storage.tables.base import metadata, required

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
