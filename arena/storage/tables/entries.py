"""The tables of what teams hand in."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
)

from arena.storage.column_types import Id, Text
from arena.storage.tables.base import metadata, required
from arena.storage.tables.people import of_team

packages = Table(
    "packages",
    metadata,
    Column("hash", Text, primary_key=True),
    *required(Text, "file"),
    *required(Integer, "size"),
    *required(LargeBinary, "content"),
)
"""A Python file, a notebook or a zip, byte for byte as it was handed in; or a snapshot's file.

If `content` is shorter than `size`, it goes on in the row `part:HASH:OFFSET`, and so on.
"""

versions = Table(
    "versions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("competition", ForeignKey("competitions.id"), nullable=False),
    Column("team", Text, nullable=False),
    *required(Text, "version", "entered_at"),
    Column("package", ForeignKey("packages.hash")),
    *(Column(name, Text) for name in ("status", "problem")),
    Column("copies", Text),
    Column("unpacked", Id),
    Column("sender", ForeignKey("people.id")),
    *(Column(name, Text) for name in ("milestone", "reason", "dated")),
    *(Column(name, Text) for name in ("file_name", "note", "build_log", "fault")),
    Column("insists", Boolean),
    Column("moves", Integer),
    of_team(),
    Index("versions_by_team", "competition", "team", "version"),
)
"""Every upload, and without a package, the first time that a connected bot claimed a version.

`copies` is JSON: the house bots whose code an upload has, withheld or not. Null is not measured.
`unpacked` is the bytes that it counts for in its team's allowance. Null is its package's size.
"""

short_games = Table(
    "short_games",
    metadata,
    Column("upload", ForeignKey("versions.id"), primary_key=True),
    *required(LargeBinary, "record"),
)
"""The game of an upload's check, as JSON compressed by zlib. It names no team."""

entries = Table(
    "entries",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    Column("team", Text, primary_key=True),
    Column("version", Text),
    of_team(),
)
"""The version that a team's connected bot has claimed, until an upload takes its place."""

choices = Table(
    "choices",
    metadata,
    Column("id", Id, primary_key=True),
    Column("upload", ForeignKey("versions.id"), nullable=False),
    Column("milestone", Text),
    *required(Text, "at"),
    *required(Id, "after"),
    Column("author", ForeignKey("people.id")),
)

deadlines = Table(
    "deadlines",
    metadata,
    Column("id", Id, primary_key=True),
    Column("competition", ForeignKey("competitions.id"), nullable=False),
    *required(Text, "milestone", "reason"),
    Column("team", ForeignKey("teams.id")),
    *(Column(name, ForeignKey("people.id")) for name in ("person", "author")),
    *(Column(name, Text) for name in ("until", "replaces", "at")),
)

drafts = Table(
    "drafts",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    Column("id", Text, primary_key=True),
    *required(Integer, "revision", "lines"),
    Column("author", ForeignKey("people.id")),
    Column("team", Text),
    *required(Text, "saved_at"),
    *required(LargeBinary, "source"),
    of_team(),
    Index("drafts_by_author", "competition", "author"),
    Index("drafts_by_team", "competition", "team"),
)
"""The latest revision of each draft, in UTF-8."""
