"""Queries on the log of what the organiser has done. Nothing is ever taken out of it."""

from sqlalchemy import select

from arena.storage.database import Database, retried
from arena.storage.rows import Action
from arena.storage.tables import actions


class ActionQueries:
    """Reads and writes the organiser's actions."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @retried
    def add(self, action: Action) -> int:
        """Returns the id that it is given."""
        row = {key: value for key, value in action._asdict().items() if key != "id"}
        with self._database.transaction() as connection:
            [key] = connection.execute(actions.insert(), row).inserted_primary_key_rows
            assert key is not None
            return int(key[0])

    @retried
    def note_status(self, action: int, status: int) -> None:
        with self._database.transaction() as connection:
            connection.execute(actions.update().filter_by(id=action).values(status=status))

    def latest(self, most: int, before: int | None) -> list[Action]:
        """The latest first."""
        query = select(*actions.c[Action._fields]).order_by(actions.c.id.desc()).limit(most)
        if before is not None:
            query = query.where(actions.c.id < before)
        return [Action(*row) for row in self._database.rows(query)]
