"""Queries on competitions: their settings, teams, entries, versions and packages."""

import hashlib
from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import Connection, Table, select

from arena.storage.database import Database
from arena.storage.rows import Team, Version
from arena.storage.tables import (
    competitions,
    entries,
    ladders,
    package_files,
    packages,
    teams,
    versions,
)


class CompetitionQueries:
    """Reads and writes competitions and who takes part in them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def settings(self, name: str) -> dict[str, Any]:
        """What was last saved for a competition; nothing if there is no such one."""
        text = self._database.value(select(competitions.c.settings).filter_by(name=name))
        return dict(orjson.loads(text or "{}"))

    def save(
        self, name: str, settings: dict[str, Any], ladder_settings: dict[str, Any]
    ) -> tuple[int, int]:
        """Make or change a competition. Returns its id, and that of its ladder for the settings."""
        with self._database.transaction() as connection:
            saved = _put(connection, competitions, {"name": name}, settings=_json(settings))
            key = {"competition": saved.id, "settings": _json(ladder_settings)}
            return saved.id, _put(connection, ladders, key).id

    def teams(self) -> list[Team]:
        query = teams.select().order_by(teams.c.registered_at, teams.c.name)
        return [Team(*row) for row in self._database.rows(query)]

    def save_teams(self, changed: Sequence[Team]) -> None:
        with self._database.transaction() as connection:
            for team in changed:
                _put(connection, teams, {"name": team.name}, **team._asdict())

    def entries(self, competition: int) -> dict[str, str]:
        """The version that each team has entered."""
        query = select(entries.c.team, entries.c.version).filter_by(competition=competition)
        return dict(self._database.rows(query))

    def enter(self, competition: int, entered: Sequence[Version]) -> None:
        """Keep each version, and make it its team's entry."""
        with self._database.transaction() as connection:
            for team, version, entered_at, files in entered:
                entry = {"competition": competition, "team": team}
                known = connection.execute(versions.select().filter_by(**entry, version=version))
                if not known.first() or files:
                    package = _keep_package(connection, files) if files else None
                    row = {"version": version, "entered_at": entered_at, "package": package}
                    connection.execute(versions.insert(), entry | row)
                _put(connection, entries, entry, version=version)

    def uploads(self, competition: int, **only: str) -> Sequence[Any]:
        """The versions that have a package, oldest first; perhaps `only` a `team`'s."""
        query = versions.select().filter_by(competition=competition, **only)
        return self._database.rows(query.where(versions.c.package.is_not(None)).order_by("id"))

    def files(self, package: str) -> dict[str, bytes]:
        query = select(package_files.c.path, package_files.c.content).filter_by(package=package)
        return dict(self._database.rows(query))


def _keep_package(connection: Connection, files: dict[str, bytes]) -> str:
    """Returns the hash of its paths and contents, under which it is kept once."""
    listing = [[path, hashlib.sha256(files[path]).hexdigest()] for path in sorted(files)]
    package = hashlib.sha256(orjson.dumps(listing)).hexdigest()
    if not connection.execute(packages.select().filter_by(hash=package)).first():
        connection.execute(packages.insert(), {"hash": package})
        rows = [{"package": package, "path": path, "content": files[path]} for path in files]
        connection.execute(package_files.insert(), rows)
    return package


def _put(connection: Connection, table: Table, key: dict[str, Any], /, **values: Any) -> Any:
    """Change the row with this key, or add it. Returns the row."""
    if not connection.execute(table.update().filter_by(**key), key | values).rowcount:
        connection.execute(table.insert(), key | values)
    return connection.execute(table.select().filter_by(**key)).one()


def _json(value: dict[str, Any]) -> str:
    """The same text for equal values."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()
