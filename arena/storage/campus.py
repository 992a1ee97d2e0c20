"""Queries on course systems: those that are registered, their courses, and the marks sent."""

from sqlalchemy import select

from arena.storage.database import Queries
from arena.storage.rows import Course, Platform, SentMark
from arena.storage.tables.competitions import courses, platforms, sent_marks


class CampusQueries(Queries):
    """Reads and writes what ties competitions to course systems."""

    def platforms(self) -> list[Platform]:
        query = select(*platforms.c[Platform._fields]).order_by(*platforms.primary_key)
        return [Platform(*row) for row in self._database.rows(query)]

    def set_platforms(self, registered: list[Platform]) -> None:
        added = (platforms.insert().values(each._asdict()) for each in registered)
        self._database.write(platforms.delete(), *added)

    def course(self, competition: int) -> Course | None:
        query = select(*courses.c[Course._fields]).filter_by(competition=competition)
        return Course(*row) if (row := self._database.row(query)) else None

    def set_course(self, competition: int, course: Course | None, *, keeps_sent: bool) -> None:
        """Tie a competition to a course, or to none."""
        tables = [courses] if keeps_sent else [courses, sent_marks]
        rows = [{"competition": competition, **course._asdict()}] if course else []
        self._database.write(
            *(table.delete().filter_by(competition=competition) for table in tables),
            *(courses.insert().values(row) for row in rows),
        )

    def sent(self, competition: int) -> list[SentMark]:
        query = select(*sent_marks.c[SentMark._fields]).filter_by(competition=competition)
        return [SentMark(*row) for row in self._database.rows(query)]

    def note_sent(self, competition: int, mark: SentMark) -> None:
        key = {"competition": competition, "milestone": mark.milestone, "person": mark.person}
        self._database.write(
            sent_marks.delete().filter_by(**key), sent_marks.insert().values(key | mark._asdict())
        )

    def send_again(self, competition: int) -> None:
        """Have every mark count as not yet sent."""
        waiting = sent_marks.update().filter_by(competition=competition)
        self._database.write(waiting.values(state="waiting", problem=""))
