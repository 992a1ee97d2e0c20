"""Queries on competitions: their settings and marks."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import Connection, func, select

from arena.common.errors import StoreError, StoreTaken
from arena.common.files import cannot
from arena.storage.column_types import Text
from arena.storage.database import Queries, insert, put, retried
from arena.storage.rows import Action
from arena.storage.tables.base import metadata
from arena.storage.tables.competitions import actions, competitions
from arena.storage.tables.ladders import ladders, seats
from arena.storage.tables.marking import marking_secrets, markings
from arena.storage.tables.people import people


class CompetitionQueries(Queries):
    """Reads and writes competitions."""

    def find(self, name: str) -> Any:
        """A competition's row, with its settings as JSON; or None."""
        return self._database.row(competitions.select().filter_by(name=name))

    def last_served(self) -> Sequence[Any]:
        """Return the rows of the competitions that the last server hosted, in their order."""
        query = competitions.select().where(competitions.c.position.is_not(None))
        return self._database.rows(query.order_by("position"))

    def ladder(self, competition: int, settings: dict[str, Any]) -> int:
        """Return the id of a competition's ladder for these settings, or 0."""
        query = select(ladders.c.id).filter_by(competition=competition, settings=_json(settings))
        return self._database.value(query) or 0

    def has_rated_games(self, competition: int, ladder: int) -> bool:
        query = select(seats.c.game).filter_by(competition=competition, ladder=ladder)
        return bool(self._database.rows(query.limit(1)))

    @retried
    def save(
        self, name: str, settings: dict[str, Any], ladder_settings: dict[str, Any]
    ) -> tuple[int, int]:
        """Make or change a competition. Returns its id, and that of its ladder for the settings."""
        with self._database.transaction() as connection:
            saved = put(connection, competitions, {"name": name}, settings=_json(settings))
            key = {"competition": saved.id, "settings": _json(ladder_settings)}
            return saved.id, put(connection, ladders, key).id

    @retried
    def note_served(self, files: dict[int, str | None]) -> None:
        """Note which competitions are now served. `files` has the file of each, by its id."""
        with self._database.transaction() as connection:
            connection.execute(competitions.update().values(position=None))
            for position, (competition, file) in enumerate(files.items()):
                put(connection, competitions, {"id": competition}, file=file, position=position)

    def made_from_options(self) -> list[int]:
        """Return the ids of the competitions that have no file, the last served first."""
        query = select(competitions.c.id).filter_by(file=None)
        order = competitions.c.position.is_(None), competitions.c.id.desc()
        return [number for (number,) in self._database.rows(query.order_by(*order))]

    def names(self) -> list[str]:
        return [row.name for row in self._database.rows(select(competitions.c.name))]

    def note_roster(self, competition: int, digest: str, connection: Connection) -> None:
        """Note the content of a roster's file, in the transaction that loads it."""
        noted = competitions.update().filter_by(id=competition).values(roster_digest=digest)
        connection.execute(noted)

    def set_aside(self, name: str, new_name: str) -> None:
        """Rename a competition with all that goes by its name, which then leads to nothing."""
        settings = _json(orjson.loads(self.find(name).settings) | {"name": new_name})
        renamed = {"name": new_name, "settings": settings, "position": None}
        self._database.write(
            competitions.update().filter_by(name=name).values(renamed),
            *(
                table.update().filter_by(competition=name).values(competition=new_name)
                for table in metadata.sorted_tables
                if "competition" in table.c and table.c.competition.type is Text
            ),
        )

    def is_marked(self, name: str) -> bool:
        """Whether a competition has marks, or a secret that was made for them."""
        queries = (
            select(t.c.competition).filter_by(competition=name) for t in (markings, marking_secrets)
        )
        return any(self._database.rows(query.limit(1)) for query in queries)

    @contextmanager
    def turn_to_mark(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """Wait until no other command marks with this store, and keep the others waiting."""
        for attempt in itertools.count():
            with ExitStack() as held:
                try:
                    self._take_turn(held)
                except (TimeoutError, StoreTaken):
                    if not attempt:
                        on_wait()
                    continue
                yield
                return

    def _take_turn(self, held: ExitStack) -> None:
        """Take the lock for marking, which ends with its holder, also one that is killed."""
        if not isinstance(location := self._database.location, Path):
            self._database.hold("marking", "Another command is marking with this store.")
            held.callback(self._database.release, "marking")
            return
        from filelock import FileLock  # slow to import, and most commands mark nothing

        path = Path(f"{location.resolve()}-marking")
        try:
            held.enter_context(FileLock(path, timeout=1))
        except TimeoutError:
            raise
        except OSError as error:
            raise StoreError(cannot("write", path, error)) from error

    def secret(self, competition: str, name: str) -> str | None:
        query = select(marking_secrets.c.value).filter_by(competition=competition, name=name)
        return self._database.value(query) or None

    def add_secret(self, competition: str, name: str, value: str) -> None:
        """Keep a secret, which never changes. Call it during `turn_to_mark`."""
        self._database.write(marking_secrets.insert().values((competition, name, value)))


def _json(value: dict[str, Any]) -> str:
    """Return JSON that is the same text for equal values."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()


class ActionQueries(Queries):
    """Reads and writes the log of what the organiser has done. Only an erasure changes it."""

    @retried
    def add(self, action: Action) -> int:
        """Add an action to the log, and return its id."""
        row = {key: value for key, value in vars(action).items() if key != "id"}
        with self._database.transaction() as connection:
            return insert(connection, actions, row)

    def note_status(self, action: int, status: int) -> None:
        self._database.write(actions.update().filter_by(id=action).values(status=status))

    def latest(
        self, most: int, before: int | None, competition: str | None = None
    ) -> list[tuple[Action, str | None]]:
        """Return a page of the log, the latest first, each action with its person's name."""
        who = func.coalesce(*(func.nullif(each, "") for each in people.c["name", "email", "id"]))
        query = select(who, actions).select_from(actions.outerjoin(people))
        if before is not None:
            query = query.where(actions.c.id < before)
        if competition is not None:
            query = query.where(actions.c.competition == competition)
        rows = self._database.rows(query.order_by(actions.c.id.desc()).limit(most))
        return [(Action(*action), name) for name, *action in rows]
