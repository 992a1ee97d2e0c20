"""The tables of ladders: who sat in each hosted game, and their ratings."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    UniqueConstraint,
    text,
)

from arena.storage.column_types import Id, Text
from arena.storage.tables.base import metadata, required

ladders = Table(
    "ladders",
    metadata,
    Column("id", Id, primary_key=True),
    Column("competition", ForeignKey("competitions.id"), nullable=False),
    *required(Text, "settings"),
    # PostgreSQL indexes no long text, and `put` keeps them unique there too.
    UniqueConstraint("competition", "settings").ddl_if(dialect="sqlite"),
)
"""One for each set of game settings that a competition has had. Ratings belong to a ladder."""

seats = Table(
    "seats",
    metadata,
    Column("name", Text, primary_key=True),
    Column("game", ForeignKey("games.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    *required(Text, "version"),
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
    *required(Integer, "wins", "draws", "losses", "rated_after", "counted"),
    *required(Id, "last_game"),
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
    *required(Text, "name", "version", "at"),
    *required(Integer, "games"),
    *required(Double, "rating", "low", "high"),
    UniqueConstraint("ladder", "name", "version", "games"),
)
"""What a ladder said of a version after so many games, for the graph of its rating."""

boss_matches = Table(
    "boss_matches",
    metadata,
    Column("ladder", ForeignKey("ladders.id"), primary_key=True),
    *(Column(name, Text, primary_key=True) for name in ("name", "version")),
    Column("level", Integer, primary_key=True),
    *required(Integer, "attempt", "wins", "draws", "losses"),
    Column("won", Boolean),
)
"""A version's match against a boss, as it was last judged. A verdict is never judged again."""
