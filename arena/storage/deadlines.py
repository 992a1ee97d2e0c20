"""Queries on what teachers have done to deadlines. Rows are only ever added."""

from sqlalchemy import select

from arena.storage.database import Queries
from arena.storage.rows import DeadlineChange
from arena.storage.tables.entries import deadlines


class DeadlineQueries(Queries):
    """Reads and writes a competition's extensions and moved deadlines."""

    def of(self, competition: int) -> list[DeadlineChange]:
        """Return every change, the oldest first."""
        query = select(*deadlines.c[DeadlineChange._fields]).filter_by(competition=competition)
        return [DeadlineChange(*row) for row in self._database.rows(query.order_by(deadlines.c.id))]

    def add(self, competition: int, change: DeadlineChange) -> None:
        self._database.write(deadlines.insert().values(competition=competition, **change._asdict()))
