"""Queries on ladders: their rated games, and the history of their ratings."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import func, literal_column, select

from arena.storage.database import Database
from arena.storage.tables import games, rating_points, seats


class LadderQueries:
    """Reads what ratings are fitted to, and keeps what they were."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def results(self, ladder: int) -> Sequence[Any]:
        """Its games, added up where they have the same versions in the same seats, and winner."""
        alike = games.c["name0", "version0", "name1", "version1", "winner"]
        distinct = func.count(games.c.fingerprint.distinct())
        query = select(*alike, func.count(), distinct, func.max(games.c.id)).join(seats)
        query = query.where(
            seats.c.ladder == ladder,
            seats.c.seat == literal_column("0"),  # a parameter would not find the partial index
            games.c.forfeit0.is_(None) | games.c.forfeit1.is_(None),
        )
        return self._database.rows(query.group_by(*alike))

    def history(self, ladder: int, name: str) -> list[dict[str, Any]]:
        query = rating_points.select().filter_by(ladder=ladder, name=name).order_by("id")
        return [row._asdict() for row in self._database.rows(query)]

    def games_at_last_point(self, ladder: int) -> dict[tuple[str, str], int]:
        """By name and version."""
        key = rating_points.c["name", "version"]
        query = select(*key, func.max(rating_points.c.games)).filter_by(ladder=ladder)
        return {(row[0], row[1]): row[2] for row in self._database.rows(query.group_by(*key))}

    def add_points(self, ladder: int, points: Sequence[dict[str, Any]]) -> None:
        with self._database.transaction() as connection:
            connection.execute(rating_points.insert().values(ladder=ladder), points)
