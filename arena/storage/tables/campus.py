"""The tables of course systems: those that are registered, their courses, and the marks sent."""

from sqlalchemy import Column, Double, ForeignKey, Table

from arena.storage.column_types import Text
from arena.storage.tables.base import metadata, required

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
