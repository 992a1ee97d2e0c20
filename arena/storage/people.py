"""Queries on a competition's people, teams, memberships and keys."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import orjson
from sqlalchemy import Connection, Table, bindparam, select

from arena.storage.database import Queries, retried
from arena.storage.rows import (
    Identifier,
    Identity,
    Key,
    Membership,
    PeopleChange,
    PeopleRows,
    Person,
    Team,
)
from arena.storage.tables.competitions import competitions
from arena.storage.tables.games import games
from arena.storage.tables.ladders import boss_matches, ladders, rating_points, seats, standings
from arena.storage.tables.marking import clearances
from arena.storage.tables.people import keys, memberships, people, teams

_TABLES = people, teams, memberships, keys
"""In the order of PeopleRows, in which a row comes after those that it refers to."""


class PeopleQueries(Queries):
    """Reads and writes who takes part in a competition."""

    def load(self, competition: int) -> PeopleRows:
        """Return all of a competition's rows, as they were at one moment."""
        with self._database.snapshot() as connection:

            def read(table: Table, fields: tuple[str, ...], *order: str) -> Sequence[Any]:
                query = select(*table.c[fields]).filter_by(competition=competition)
                return connection.execute(query.order_by(*order)).all()

            return PeopleRows(
                [_person(row) for row in read(people, Person._fields, "name", "id")],
                [_team(row) for row in read(teams, Team._fields, "registered_at", "name")],
                [Membership(*row) for row in read(memberships, Membership._fields, "number")],
                [Key(*row) for row in read(keys, Key._fields, "created_at", "id")],
            )

    @retried
    def save(
        self,
        competition: int,
        change: PeopleChange,
        also: Iterable[Callable[[Connection], object]] = (),
    ) -> None:
        """Commit a change, all or nothing, together with what the functions in `also` write."""
        with self._database.transaction() as connection:
            if change.revoked:
                revoke = keys.delete().filter_by(id=bindparam("its_id"))
                connection.execute(revoke, [{"its_id": key.id} for key in change.revoked])
            for table, added, changed in zip(_TABLES, change.added, change.changed, strict=True):
                _update(connection, table, _as_stored(competition, changed))
                if added:
                    connection.execute(table.insert(), _as_stored(competition, added))
            for old, new in change.renamed.items():
                _follow_rename(connection, competition, old, new)
            for write in also:
                write(connection)


@lru_cache(maxsize=10_000)  # a worker reads the whole class for each page of marks
def _person(row: Any) -> Person:
    return Person(*row)._replace(
        ids=tuple(Identifier(*each) for each in orjson.loads(row.ids)),
        identities=tuple(Identity(*each) for each in orjson.loads(row.identities)),
    )


def _team(row: Any) -> Team:
    return Team(*row)._replace(former_names=tuple(orjson.loads(row.former_names)))


def _as_stored(competition: int, rows: Iterable[Any]) -> list[dict[str, Any]]:
    return [
        {"competition": competition}
        | {
            name: orjson.dumps(value, default=list).decode() if isinstance(value, tuple) else value
            for name, value in row._asdict().items()
        }
        for row in rows
    ]


def _update(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    names = [column.name for column in table.primary_key]
    if rows:
        update = table.update().filter_by(**{name: bindparam(f"its_{name}") for name in names})
        connection.execute(update, [row | {f"its_{n}": row[n] for n in names} for row in rows])


def _follow_rename(connection: Connection, competition: int, old: str, new: str) -> None:
    """Move the rows that name a team without a foreign key, since they name house bots too.

    A tournament's games keep the names that its plan has.
    """
    own_ladders = select(ladders.c.id).filter_by(competition=competition)
    for table in (standings, rating_points, boss_matches):
        moved = table.update().where(table.c.ladder.in_(own_ladders), table.c.name == old)
        connection.execute(moved.values(name=new))
    is_single = select(games.c.id).filter_by(id=seats.c.game, tournament=None).exists()
    its_seats = (seats.c.competition == competition) & (seats.c.name == old)
    for seat, column in enumerate(("name0", "name1")):
        played = select(seats.c.game).where(its_seats, seats.c.seat == seat)
        single = games.update().where(games.c.id.in_(played), games.c.tournament.is_(None))
        connection.execute(single.values({column: new}))
    connection.execute(seats.update().where(its_seats, is_single).values(name=new))
    name = select(competitions.c.name).filter_by(id=competition).scalar_subquery()
    connection.execute(clearances.update().filter_by(competition=name, team=old).values(team=new))
