"""The tables of finished games and of tournaments."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    false,
)

from arena.storage.column_types import BIG, Id, Text
from arena.storage.tables.base import metadata, required

next_game = Table("next_game", metadata, *required(Id, "id"))

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    *required(Text, "created_at", "plan"),
    Column("finished", Boolean, nullable=False, default=False),
    Column("run_by", Text),
    Column("competition", ForeignKey("competitions.id")),
    Column("role", Text),
    Column("paused", Boolean, nullable=False, server_default=false()),
    Column("milestone", Text),
)
"""Its `role` is `final`, `practice` for a match that a team asked for, `marking`, or none.

One with the role `version` has no games, and only keeps its bots' files. Only a final has
a `milestone`.
"""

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
    *required(Id, "first_game"),
    *required(Text, "layout"),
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
    *required(Text, "game", "name0", "name1"),
    *required(BIG, "seed", "fingerprint"),
    *required(Integer, "score0", "score1", "moves0", "moves1"),
    *required(Double, "total_ms0", "total_ms1", "slowest_ms0", "slowest_ms1"),
    Column("starved", Integer, nullable=False, server_default="0"),
    Index("games_by_tournament", "tournament"),
)
"""Derived from the records, and kept apart from them so that standings read few pages."""

records = Table(
    "records",
    metadata,
    Column("id", ForeignKey("games.id"), primary_key=True),
    *required(LargeBinary, "line"),
)
"""Each game's line of a match log, compressed with zlib."""

analyses = Table(
    "analyses",
    metadata,
    Column("id", ForeignKey("games.id"), primary_key=True),
    *required(Text, "analysis"),
)

paid_games = Table(
    "paid_games",
    metadata,
    Column("run", Text, primary_key=True),
    Column("game", Id, primary_key=True),
    *required(Id, "tokens"),
    *required(LargeBinary, "progress"),
)
"""Each game with a language model, at its last answer, until its run has ended.

A `run` is a tournament such as `t3`, or a hash of some puzzles.
"""
