"""Queries on releases and regrades. Rows are only ever added, but for erasing a person."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from arena.storage.database import Queries, retried
from arena.storage.markings import Adjustment
from arena.storage.tables.marking import adjustments, feedback, regrade_answers, regrades, releases


class Release(NamedTuple):
    """A teacher's showing of a marking to its students."""

    competition: str
    milestone: str
    marking: int
    author: str
    """A person's id, or words for whoever has the secret."""
    at: str
    last_adjustment: int = 0


class Question(NamedTuple):
    """A student's request for a regrade."""

    competition: str
    milestone: str
    marking: int
    """The one that was released then."""
    team: str
    """Its id in the store, or else its name in the marking."""
    person: str | None
    """None if it came with a team's shared token."""
    title: str | None
    """The mark that it is about, unless it is about the whole."""
    question: str
    asked_at: str
    total_before: float


class Answer(NamedTuple):
    """What staff replied, and the total that the student then had."""

    answer: str
    author: str
    answered_at: str
    total_after: float


class Regrade(NamedTuple):
    id: int
    asked: Question
    answered: Answer | None


class ReleaseQueries(Queries):
    """Reads and adds releases, regrades and their answers."""

    def listed(self, competition: str) -> list[Release]:
        """Return a competition's releases, the oldest first."""
        query = select(*releases.c[Release._fields]).filter_by(competition=competition)
        return [Release(*row) for row in self._database.rows(query.order_by(releases.c.marking))]

    @retried
    def add(self, release: Release) -> bool:
        """Add a release, and return whether it is new."""
        same = releases.select().filter_by(competition=release.competition, marking=release.marking)
        with self._database.transaction() as connection:
            if connection.execute(same).first():
                return False
            so_far = connection.scalar(select(func.max(adjustments.c.id))) or 0
            connection.execute(releases.insert(), release._asdict() | {"last_adjustment": so_far})
            _note_feedback(connection, release.competition, release.milestone, release.marking)
            return True

    @retried
    def note_feedback(self, competition: str, milestone: str, marking: int) -> None:
        with self._database.transaction() as connection:
            _note_feedback(connection, competition, milestone, marking)

    def with_feedback(self, competition: str, milestone: str) -> list[int]:
        """Return the numbers of the markings whose games have been given away, in order."""
        query = select(feedback.c.marking).filter_by(competition=competition, milestone=milestone)
        return sorted(row.marking for row in self._database.rows(query))

    def regrades(self, competition: str, **matching: object) -> list[Regrade]:
        """Return a competition's regrades whose columns have these values, the oldest first."""
        columns = regrades.c.id, *regrades.c[Question._fields], *regrade_answers.c[Answer._fields]
        wanted = (regrades.c[name] == value for name, value in matching.items())
        query = select(*columns).outerjoin(regrade_answers).order_by(regrades.c.id)
        rows = self._database.rows(query.where(regrades.c.competition == competition, *wanted))
        end = 1 + len(Question._fields)
        return [
            Regrade(row.id, Question(*row[1:end]), Answer(*row[end:]) if row.author else None)
            for row in rows
        ]

    def ask(self, question: Question) -> None:
        self._database.write(regrades.insert().values(question._asdict()))

    @retried
    def answer(self, regrade: Regrade, answer: Answer, adjustment: Adjustment | None) -> None:
        """Add a regrade's one answer, together with the points that it gives."""
        asked = regrade.asked
        about = {"regrade": regrade.id, "competition": asked.competition, "person": asked.person}
        with self._database.transaction() as connection:
            connection.execute(regrade_answers.insert(), about | answer._asdict())
            if adjustment:
                connection.execute(adjustments.insert(), adjustment._asdict())


def _note_feedback(connection: Connection, competition: str, milestone: str, marking: int) -> None:
    row = {"competition": competition, "milestone": milestone, "marking": marking}
    if not connection.execute(feedback.select().filter_by(**row)).first():
        connection.execute(feedback.insert(), row)
