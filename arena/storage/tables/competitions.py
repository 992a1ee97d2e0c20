"""The tables of competitions: the log of what their staff did, and their course systems."""

from sqlalchemy import (
    Column,
    Double,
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


platforms = Table(
    "platforms",
    metadata,
    *(Column(name, Text, primary_key=True) for name in ("issuer", "client_id", "deployment")),
    *required(Text, "login_url", "token_url", "jwks_url", "audience", "invitation"),
)

courses = Table(
    "courses",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    *required(Text, "issuer", "client_id", "deployment", "context", "title"),
    *required(Text, "members_url", "line_items_url", "line_item_url"),
)

sent_marks = Table(
    "sent_marks",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    Column("milestone", Text, primary_key=True),
    Column("person", ForeignKey("people.id"), primary_key=True),
    *required(Double, "points", "most"),
    *required(Text, "at", "state", "problem"),
)
"""The last try at each person's mark. What is still to be sent follows from the released marks."""
