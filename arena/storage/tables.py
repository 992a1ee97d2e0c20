"""The store's tables as they are today. Every change to them needs a migration."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    UniqueConstraint,
    false,
    func,
    text,
)
from sqlalchemy.types import TypeEngine

from arena.storage.column_types import BIG, Id, Text

FORMAT = 3
"""The number of the latest migration."""


def _required(kind: type[TypeEngine] | TypeEngine, *names: str) -> list[Column]:  # type: ignore[type-arg]
    return [Column(name, kind, nullable=False) for name in names]


metadata = MetaData()

alembic_version = Table("alembic_version", metadata, Column("version_num", Text, primary_key=True))
written_by = Table("written_by", metadata, *_required(Text, "release"))
"""The release that made or last migrated the store, for an older one to name as it refuses it."""
next_game = Table("next_game", metadata, *_required(Id, "id"))

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    *_required(Text, "created_at", "plan"),
    Column("finished", Boolean, nullable=False, default=False),
    Column("run_by", Text),
    Column("competition", ForeignKey("competitions.id")),
    Column("role", Text),
    Column("paused", Boolean, nullable=False, server_default=false()),
)
"""Its `role` is `final`, `practice` for a match that a team asked for, `marking`, or none."""

plan_keys = Table(
    "plan_keys",
    metadata,
    Column("key", Text, primary_key=True),
    Column("tournament", ForeignKey("tournaments.id"), primary_key=True),
    sqlite_with_rowid=False,
)
"""The hashes by which a plan is found again. The empty key marks one that has yet to get them."""

stages = Table(
    "stages",
    metadata,
    Column("tournament", ForeignKey("tournaments.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    *_required(Id, "first_game"),
    *_required(Text, "layout"),
)
"""A stage's games have the ids from `first_game` on, so the missing ids are the missing games."""

games = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    Column("tournament", ForeignKey("tournaments.id")),
    *(Column(name, Integer) for name in ("stage", "winner")),
    *(Column(name, Text) for name in ("started_at", "version0", "version1")),
    *(Column(name, Text) for name in ("forfeit0", "forfeit1")),
    *_required(Text, "game", "name0", "name1"),
    *_required(BIG, "seed", "fingerprint"),
    *_required(Integer, "score0", "score1", "moves0", "moves1"),
    *_required(Double, "total_ms0", "total_ms1", "slowest_ms0", "slowest_ms1"),
    Column("starved", Integer, nullable=False, server_default="0"),
    Index("games_by_tournament", "tournament"),
)
"""Derived from the records, and kept apart from them so that standings read few pages."""

records = Table(
    "records",
    metadata,
    Column("id", ForeignKey("games.id"), primary_key=True),
    *_required(LargeBinary, "line"),
)
"""Each game's line of a match log, compressed with zlib."""

analyses = Table(
    "analyses",
    metadata,
    Column("id", ForeignKey("games.id"), primary_key=True),
    *_required(Text, "analysis"),
)

competitions = Table(
    "competitions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    *_required(Text, "settings"),
    Column("file", Text),
    Column("position", Integer),
)
"""Those that the last server hosted have a `position`. One made from options has no file."""

ladders = Table(
    "ladders",
    metadata,
    Column("id", Id, primary_key=True),
    Column("competition", ForeignKey("competitions.id"), nullable=False),
    *_required(Text, "settings"),
    # PostgreSQL indexes no long text, and `put` keeps them unique there too.
    UniqueConstraint("competition", "settings").ddl_if(dialect="sqlite"),
)
"""One for each set of game settings that a competition has had. Ratings belong to a ladder."""

teams = Table(
    "teams",
    metadata,
    Column("name", Text, primary_key=True),
    *_required(Text, "token_hash", "registered_at"),
    *_required(Boolean, "banned"),
    Column("invitation_hash", Text),
)
Index("teams_by_name", func.lower(teams.c.name), unique=True)

rosters = Table(
    "rosters",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    Column("team", ForeignKey("teams.name"), primary_key=True),
    *_required(Text, "listed_as", "label", "members"),
)
"""A team is `listed_as` another name if that was taken on the server. Its members are JSON."""

packages = Table(
    "packages",
    metadata,
    Column("hash", Text, primary_key=True),
    *_required(Text, "file"),
    *_required(Integer, "size"),
    *_required(LargeBinary, "content"),
)
"""A Python file, a notebook or a zip, byte for byte as it was handed in; or a snapshot's file."""

versions = Table(
    "versions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("competition", ForeignKey("competitions.id"), nullable=False),
    Column("team", ForeignKey("teams.name"), nullable=False),
    *_required(Text, "version", "entered_at"),
    Column("package", ForeignKey("packages.hash")),
    *(Column(name, Text) for name in ("status", "problem")),
    Column("copies", Text),
    Column("unpacked", Id),
    Index("versions_by_team", "competition", "team", "version"),
)
"""Every upload, and without a package, the first time that a connected bot claimed a version.

`copies` is JSON: the house bots whose code an upload has, withheld or not. Null is not measured.
`unpacked` is the bytes that it counts for in its team's allowance. Null is its package's size.
"""

entries = Table(
    "entries",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    Column("team", ForeignKey("teams.name"), primary_key=True),
    *(Column(name, Text) for name in ("version", "upload")),
    Column("settled", Id, nullable=False, server_default="0"),
    Column("deadline", Text),
)

drafts = Table(
    "drafts",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    Column("team", ForeignKey("teams.name"), primary_key=True),
    *_required(Text, "saved_at"),
    *_required(LargeBinary, "source"),
)
"""The code that a team last had in the site's editor, in UTF-8."""

markings = Table(
    "markings",
    metadata,
    Column("competition", ForeignKey("competitions.id"), primary_key=True),
    *_required(Text, "marks"),
)
"""What `arena grade` last made of a competition's uploads, as JSON."""

marking_secrets = Table(
    "marking_secrets",
    metadata,
    *(Column(name, Text, primary_key=True) for name in ("competition", "name")),
    *_required(Text, "value"),
)
"""A competition's seed and puzzles. It goes by name, since files are marked with no server."""

clearances = Table(
    "clearances",
    metadata,
    *(Column(name, Text, primary_key=True) for name in ("competition", "team", "version")),
)
"""The versions that earn marks although they have a withheld bot's code. Also by name."""

seats = Table(
    "seats",
    metadata,
    Column("name", Text, primary_key=True),
    Column("game", ForeignKey("games.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    *_required(Text, "version"),
    Column("competition", ForeignKey("competitions.id")),
    Column("ladder", ForeignKey("ladders.id")),
    Index("seats_by_competition", "competition", "seat", "game"),
    sqlite_with_rowid=False,
)
"""The sides of a hosted game: teams, house bots and guests. A rated game has a ladder."""

IS_STALE = text("rated_after < wins + draws + losses")
standings = Table(
    "standings",
    metadata,
    Column("ladder", ForeignKey("ladders.id"), primary_key=True),
    *(Column(name, Text, primary_key=True) for name in ("name", "version")),
    *_required(Integer, "wins", "draws", "losses", "rated_after", "counted"),
    *_required(Id, "last_game"),
    *(Column(name, Double) for name in ("rating", "estimate", "low", "high")),
    # PostgreSQL's is in postgres/database.py, since naming its dialect here would import that.
    Index("stale_standings", "ladder", sqlite_where=IS_STALE).ddl_if(dialect="sqlite"),
)
"""A version's results on a ladder, added up as each game is committed, and its latest rating.

That was worked out after `rated_after` games, of which `counted` were evidence.
"""

rating_points = Table(
    "rating_points",
    metadata,
    Column("id", Id, primary_key=True),
    Column("ladder", ForeignKey("ladders.id"), nullable=False),
    *_required(Text, "name", "version", "at"),
    *_required(Integer, "games"),
    *_required(Double, "rating", "low", "high"),
    UniqueConstraint("ladder", "name", "version", "games"),
)
"""What a ladder said of a version after so many games, for the graph of its rating."""

actions = Table(
    "actions",
    metadata,
    Column("id", Id, primary_key=True),
    *_required(Text, "at", "competition", "address", "method", "path", "details"),
    Column("status", Integer),
)
"""The log of what was done with the organiser's secret."""

saved_files = Table(
    "saved_files",
    metadata,
    Column("name", Text, primary_key=True),
    *_required(LargeBinary, "content"),
)
"""Only a backup has any: what its server kept outside the store."""
