"""A server's own backups of its SQLite store: when one is due, and which of them are kept."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from shutil import disk_usage

from arena.common.errors import ArenaError
from arena.common.files import writing
from arena.common.locations import StoreLocation
from arena.common.units import format_bytes
from arena.competition.backup import back_up
from arena.storage.store import Store

DEFAULT_DAYS, MOST_DAYS = 7, 366
LATEST_KEPT = 3
SPARE_BYTES = 2**30
"""What a backup must leave free, since a full disk would stop the hand-ins."""
_INTERVAL = timedelta(hours=1)
LONGEST_INTERVAL = timedelta(days=1)
"""For a store that has not changed. The files that are saved with it may have."""
_TIME_IN_NAME = "%Y-%m-%dT%H%M%SZ"


@dataclass(frozen=True)
class Rotation:
    """The backups of one store in one folder, each named after its time. It blocks on the disk."""

    store: Path
    folder: Path
    days: int = DEFAULT_DAYS

    def backups(self) -> dict[datetime, Path]:
        """Return the backups by their times, the oldest first."""
        found = {}
        for file in self.folder.glob("*.db"):
            with suppress(ValueError):
                if file == self._file(time := _time_of(file)):
                    found[time] = file
        return dict(sorted(found.items()))

    def is_due(self, now: datetime) -> bool:
        # One from the future was made while the clock was wrong.
        latest = max((time for time in self.backups() if time <= now), default=None)
        if latest is None or now - latest >= LONGEST_INTERVAL:
            return True
        has_changed = any(each.stat().st_mtime >= latest.timestamp() for each in self._parts())
        return has_changed and now - latest >= _INTERVAL

    def store_bytes(self) -> int:
        return sum(each.stat().st_size for each in self._parts())

    def free_bytes(self) -> int:
        """Return the room on the disk that the folder is on, or will be on."""
        folder = self.folder.absolute()
        return disk_usage(next(filter(Path.exists, (folder, *folder.parents)))).free

    def add(self, store: Store, now: datetime) -> None:
        """Write a backup. Only once that is whole are the ones that have expired deleted."""
        with writing(self.folder):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if (free := self.free_bytes()) < (needed := self.store_bytes() + SPARE_BYTES):
                raise ArenaError(
                    f"{self.folder} has {format_bytes(free)} free, and a backup needs "
                    f"{format_bytes(needed)}. Free some space, or name another --backups."
                )
            back_up(store, self._file(now))
            found = self.backups()
            for time in expired(found, now, self.days):
                # One that has been served where it lay is somebody's store now.
                if store.backups.is_backup(found[time]):
                    found[time].unlink()

    def _file(self, time: datetime) -> Path:
        return self.folder / f"{self.store.stem}-{time:{_TIME_IN_NAME}}.db"

    def _parts(self) -> list[Path]:
        file = self.store.resolve()
        return list(filter(Path.exists, (file, Path(f"{file}-wal"))))


def choose_rotation(store: StoreLocation, folder: Path | None, days: int | None) -> Rotation | None:
    """Return what `--backups` and `--keep-backups` ask for, or None if no backups are made."""
    if not isinstance(store, Path):
        if folder or days:
            raise ArenaError(
                "The server backs up only an SQLite store. For PostgreSQL, run `arena backup` or "
                "pg_dump on a timer, and leave out --backups and --keep-backups."
            )
        return None
    if days is not None and not 0 <= days <= MOST_DAYS:
        raise ArenaError(f"--keep-backups must be from 1 to {MOST_DAYS} days, or 0 for none.")
    if folder and days == 0:
        raise ArenaError("--keep-backups 0 makes no backups, so leave out --backups.")
    if folder and folder.exists() and not folder.is_dir():
        raise ArenaError(f"--backups needs a folder, and {folder} is a file.")
    if days == 0:
        return None
    return Rotation(store, folder or Path(f"{store}-backups"), days or DEFAULT_DAYS)


def rotate(store: Store, rotation: Rotation, now: datetime) -> None:
    """`Rotation.add`, in the form that a worker calls."""
    rotation.add(store, now)


def expired(times: Iterable[datetime], now: datetime, days: int) -> list[datetime]:
    """Return the backups to delete: all but the latest few and each day's first, within `days`."""
    past = sorted(time for time in times if time <= now)
    first_of_day = {time.date(): time for time in reversed(past)}
    kept = {*past[-LATEST_KEPT:], *first_of_day.values()}
    return [time for time in past if time not in kept or now - time >= timedelta(days=days)]


def _time_of(file: Path) -> datetime:
    written = file.stem[-len("2000-01-01T000000Z") :]
    return datetime.strptime(written, _TIME_IN_NAME).replace(tzinfo=UTC)
