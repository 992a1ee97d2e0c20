"""Queries on markings and adjustments. Rows are only ever added, but for erasing a person."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import func, select

from arena.storage.database import Queries, retried
from arena.storage.tables.games import games
from arena.storage.tables.marking import (
    adjustments,
    evidence,
    markings,
    regrade_answers,
    regrades,
    releases,
)

_RECENT_GAMES = 20_000


class Adjustment(NamedTuple):
    """Points that a member of staff gave a team or a person, in one milestone."""

    competition: str
    milestone: str
    team: str | None
    person: str | None
    """One of these two is set: to the id in the store, or else to what the marking knows."""
    title: str | None
    """The manual mark that these points are for. With none, they are added to the total."""
    points: float
    reason: str
    author: str
    """A person's id, or words for whoever has the secret."""
    at: str
    key: str | None = None
    """Of the request, so that sending that twice adds one row."""


class MarkingQueries(Queries):
    """Reads and adds markings, whose content is JSON that is not looked into here."""

    def find(
        self,
        competition: str,
        number: int | None = None,
        milestone: str | None = None,
        before: int | None = None,
    ) -> Any:
        """Return a marking's row, by default that of the latest that is no trial; or None."""
        query = markings.select().filter_by(competition=competition)
        query = query.filter_by(**{"is_trial": False} if number is None else {"number": number})
        if milestone is not None:
            query = query.filter_by(milestone=milestone)
        if before is not None:
            query = query.where(markings.c.number < before)
        return self._database.row(query.order_by(markings.c.number.desc()).limit(1))

    def listed(self, competition: str) -> Sequence[Any]:
        """Return the rows of a competition's markings without their content, the oldest first."""
        columns = (column for column in markings.c if column.name != "content")
        query = select(*columns).filter_by(competition=competition)
        return self._database.rows(query.order_by(markings.c.number))

    @retried
    def add(self, row: dict[str, Any], content: str, tournaments: Collection[int]) -> int:
        """Add a marking unless the last of its kind has the same content, and return its number."""
        name, kind = row["competition"], {key: row[key] for key in ("milestone", "is_trial")}
        own = markings.select().filter_by(competition=name).order_by(markings.c.number.desc())
        with self._database.transaction() as connection:
            last = connection.execute(own.filter_by(**kind).limit(1)).first()
            if last and last.content == content:
                return int(last.number)
            number = 1 + (connection.scalar(own.with_only_columns(markings.c.number)) or 0)
            so_far = connection.scalar(select(func.max(adjustments.c.id))) or 0
            added = {"number": number, "content": content, "last_adjustment": so_far}
            connection.execute(markings.insert(), row | added)
            known = connection.scalars(select(evidence.c.tournament).filter_by(competition=name))
            if new := set(tournaments) - set(known):
                rows = [{"competition": name, "tournament": each} for each in new]
                connection.execute(evidence.insert(), rows)
            return number

    def revision(self) -> int:
        """Return a number that grows with each marking, adjustment, release, regrade and answer."""
        tables = markings, adjustments, releases, regrades, regrade_answers
        return sum(self._database.value(select(func.count()).select_from(each)) for each in tables)

    def is_evidence(self, competition: str, tournament: int) -> bool:
        """Whether any of a competition's markings rests on a tournament."""
        query = evidence.select().filter_by(competition=competition, tournament=tournament)
        return bool(self._database.rows(query))

    def adjustments(self, competition: str, milestone: str, until: int) -> list[Adjustment]:
        """Return a milestone's adjustments up to the one with this id, the oldest first."""
        query = select(*adjustments.c[Adjustment._fields]).order_by(adjustments.c.id)
        query = query.filter_by(competition=competition, milestone=milestone)
        query = query.where(adjustments.c.id <= until)
        return [Adjustment(*row) for row in self._database.rows(query)]

    @retried
    def adjust(self, adjustment: Adjustment) -> None:
        same = adjustments.select().filter_by(competition=adjustment.competition)
        with self._database.transaction() as connection:
            if not (adjustment.key and connection.scalar(same.filter_by(key=adjustment.key))):
                connection.execute(adjustments.insert(), adjustment._asdict())

    def thinking_ms(self) -> dict[str, float]:
        """Return how long each version has lately thought in a game, on average."""
        first = (self._database.value(select(func.max(games.c.id))) or 0) - _RECENT_GAMES
        found: dict[str, float] = {}
        for seat in (0, 1):
            version, ms = games.c[f"version{seat}", f"total_ms{seat}"]
            is_whole = (games.c.id > first) & (games.c[f"moves{seat}"] > 1)  # so no puzzle
            query = select(version, func.avg(ms)).where(is_whole).group_by(version)
            found.update((row[0], row[1]) for row in self._database.rows(query))
        return found
