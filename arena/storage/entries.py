"""Queries on what teams have entered, and by when: uploads, packages, snapshots and deadlines."""

import time
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from sqlalchemy import Executable, func, select, union

from arena.common.errors import StoreError
from arena.storage.database import Queries, insert, put, retried
from arena.storage.rows import Choice, DeadlineChange, EntryChange, Upload
from arena.storage.tables.competitions import competitions
from arena.storage.tables.entries import (
    choices,
    deadlines,
    drafts,
    entries,
    packages,
    short_games,
    versions,
)
from arena.storage.tables.marking import clearances

PART_BYTES = 2 * 2**20
"""The most of an upload that one transaction writes, since every other write waits for that."""

_IS_CLEARED = (
    select(clearances)
    .filter_by(team=versions.c.team, version=versions.c.version)
    .join(competitions, competitions.c.name == clearances.c.competition)
    .where(competitions.c.id == versions.c.competition)
    .exists()
)
_PURPOSE = ("sender", "milestone", "reason", "dated", "file_name", "note", "insists")
_SHOWN_BY_A_CHECK = ("build_log", "moves", "fault")
_UPLOADS = select(
    *versions.c["id", "team", "version", "entered_at", "package"],
    *packages.c["file", "size"],
    *versions.c["status", "problem", "copies"],
    _IS_CLEARED,
    *versions.c[_PURPOSE + _SHOWN_BY_A_CHECK],
).join_from(versions, packages)
_OF_A_CHECK = ("status", "problem", "version", "copies", *_SHOWN_BY_A_CHECK)


class EntryQueries(Queries):
    """Reads and writes a competition's entries and uploads."""

    def claims(self, competition: int) -> dict[str, str | None]:
        """Return the version that each team's connected bot has claimed, if it has."""
        query = select(*entries.c["team", "version"]).filter_by(competition=competition)
        return {row.team: row.version for row in self._database.rows(query)}

    def choices(self, competition: int) -> dict[str, list[Choice]]:
        """Return each team's choices, the oldest first."""
        query = select(versions.c.team, *choices.c[Choice._fields]).join_from(choices, versions)
        query = query.where(versions.c.competition == competition).order_by(choices.c.id)
        by_team: dict[str, list[Choice]] = {}
        for team, *choice in self._database.rows(query):
            by_team.setdefault(team, []).append(Choice(*choice))
        return by_team

    def teams_with_work(self, competition: int) -> set[str]:
        """Return the teams that have handed in, played or saved code."""
        own = (select(t.c.team).filter_by(competition=competition) for t in (versions, drafts))
        return {row.team for row in self._database.rows(union(*own)) if row.team}

    @retried
    def save(self, competition: int, changes: Sequence[EntryChange]) -> None:
        with self._database.transaction() as connection:
            for team, version, claimed_at, choice, checked in changes:
                key = {"competition": competition, "team": team}
                put(connection, entries, key, version=version)
                claim = key | {"version": version}
                if (
                    claimed_at
                    and not connection.execute(select(versions).filter_by(**claim)).first()
                ):
                    connection.execute(versions.insert(), claim | {"entered_at": claimed_at})
                if choice:
                    connection.execute(choices.insert(), choice._asdict())
                if checked:
                    outcome = {key: getattr(checked, key) for key in _OF_A_CHECK}
                    connection.execute(versions.update().filter_by(id=checked.id), outcome)

    def uploads(self, competition: int, **only: object) -> list[Upload]:
        """Return uploads, the oldest first; perhaps `only` those with these columns' values."""
        wanted = only | {"competition": competition}
        query = _UPLOADS.where(*(versions.c[key] == value for key, value in wanted.items()))
        return [Upload(*row) for row in self._database.rows(query.order_by(versions.c.id))]

    def with_copies(self, competition: int) -> list[Upload]:
        """Return the uploads that have passed, and have some house bot's code."""
        query = _UPLOADS.where(versions.c.competition == competition, versions.c.status == "passed")
        return [Upload(*row) for row in self._database.rows(query.where(versions.c.copies != "[]"))]

    @retried
    def add_upload(
        self, competition: int, upload: Upload, content: bytes, unpacked: int | None = None
    ) -> Upload:
        """Store an upload, and return it with its id. Each package is kept only once."""
        if len(content) > PART_BYTES and not self._database.row(_kept(upload.package)):
            self._add_parts(upload.package, content)
        with self._database.transaction() as connection:
            if not connection.scalar(_kept(upload.package)):
                row = upload.package, upload.file, upload.size, content[:PART_BYTES]
                connection.execute(packages.insert().values(row))
            values = {
                key: getattr(upload, key) for key in ("team", "version", "package", *_PURPOSE)
            }
            values |= {"status": upload.status, "problem": upload.problem, "unpacked": unpacked}
            values |= {"competition": competition, "entered_at": upload.received_at}
            key = insert(connection, versions, values)
            return Upload(*connection.execute(_UPLOADS.where(versions.c.id == key)).one())

    def save_copies(self, upload: int, copies: str) -> None:
        self._database.write(versions.update().filter_by(id=upload).values(copies=copies))

    def save_note(self, upload: int, note: str | None) -> None:
        self._database.write(versions.update().filter_by(id=upload).values(note=note))

    @retried
    def save_short_game(self, upload: int, record: str) -> None:
        with self._database.transaction() as connection:
            put(connection, short_games, {"upload": upload}, record=zlib.compress(record.encode()))

    def short_game(self, upload: int) -> str | None:
        record = self._database.value(select(short_games.c.record).filter_by(upload=upload))
        return None if record is None else zlib.decompress(record).decode()

    def cleared(self, competition: str) -> set[tuple[str, str]]:
        """Return the teams and versions that the organiser has cleared."""
        query = select(*clearances.c["team", "version"]).filter_by(competition=competition)
        return {(team, version) for team, version in self._database.rows(query)}

    @retried
    def set_cleared(self, competition: str, team: str, version: str, *, is_cleared: bool) -> None:
        key = {"competition": competition, "team": team, "version": version}
        with self._database.transaction() as connection:
            connection.execute(clearances.delete().filter_by(**key))
            if is_cleared:
                connection.execute(clearances.insert(), key)

    def bytes_kept(self, competition: int, team: str) -> int:
        """What a team's different packages add up to, each as it unpacks where that is known."""
        sizes = select(func.max(func.coalesce(versions.c.unpacked, packages.c.size)))
        own = sizes.join_from(versions, packages).group_by(packages.c.hash)
        query = own.where(versions.c.competition == competition, versions.c.team == team)
        return sum(size for (size,) in self._database.rows(query))

    def package(self, digest: str) -> tuple[str, bytes]:
        """Return a package's file name and content."""
        query = select(*packages.c["file", "size", "content"]).filter_by(hash=digest)
        [(file, size, first)] = self._database.rows(query)
        parts, start = [first], len(first)
        while start < size:
            part = select(packages.c.content).filter_by(hash=_part(digest, start))
            parts.append(self._database.value(part))
            start += len(parts[-1])
        return file, b"".join(parts)

    @retried
    def _add_parts(self, digest: str, content: bytes) -> None:
        """Keep all of a package but its first part, which makes it whole and so comes last."""
        for start in range(PART_BYTES, len(content), PART_BYTES):
            key, part = _part(digest, start), content[start : start + PART_BYTES]
            with self._database.transaction() as connection:
                began = time.monotonic()
                if not connection.scalar(_kept(key)):
                    connection.execute(packages.insert().values((key, "", len(part), part)))
            # SQLite's writers do not queue but try again, so they must find it free half the time.
            time.sleep(time.monotonic() - began)


def _kept(key: str) -> Executable:
    return select(packages.c.hash).filter_by(hash=key)


def _part(digest: str, start: int) -> str:
    return f"part:{digest}:{start}"


class DeadlineQueries(Queries):
    """Reads and writes a competition's extensions and moved deadlines."""

    def of(self, competition: int) -> list[DeadlineChange]:
        """Return every change, the oldest first."""
        query = select(*deadlines.c[DeadlineChange._fields]).filter_by(competition=competition)
        return [DeadlineChange(*row) for row in self._database.rows(query.order_by(deadlines.c.id))]

    def add(self, competition: int, change: DeadlineChange) -> None:
        self._database.write(deadlines.insert().values(competition=competition, **change._asdict()))


class SnapshotQueries(Queries):
    """Keeps the files of snapshots among the packages, each once, by its SHA-256."""

    # An upload with the same bytes has a row of its own, since its file's name matters.
    _PREFIX = "snapshot:"

    @retried
    def add(self, files: Mapping[str, Path]) -> None:
        with self._database.transaction() as connection:
            for digest, file in files.items():
                key = self._PREFIX + digest
                if not connection.scalar(_kept(key)):
                    content = file.read_bytes()
                    connection.execute(packages.insert().values((key, "", len(content), content)))

    def content(self, digest: str) -> bytes:
        query = select(packages.c.content).filter_by(hash=self._PREFIX + digest)
        if (content := self._database.value(query)) is None:
            raise StoreError(
                f"A file of a snapshot has been deleted from {self._database.location}. "
                "Restore a backup, or choose another version."
            )
        return bytes(content)
