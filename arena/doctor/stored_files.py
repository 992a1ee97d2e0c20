"""Checks of what is on the disk: the competitions' files, room to write, and the backups."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from shutil import disk_usage

from arena.common import user_config
from arena.common.units import format_bytes
from arena.competition.file import read_competition
from arena.competition.rotation import LATEST_KEPT, LONGEST_INTERVAL, SPARE_BYTES
from arena.doctor.findings import Finding, Setup, failure, ok, skipped, warning

_LEAST_BYTES = 256 * 2**20
_TERM_BYTES = 5 * 2**30


def check_competitions(setup: Setup) -> Iterator[Finding]:
    for file in setup.files:
        settings = read_competition(file)
        yield ok(f"{file} describes {settings.name}: {settings.describe()}.")


def check_disk(setup: Setup) -> Iterator[Finding]:
    if isinstance(setup.store, Path):
        yield _room("the store", setup.store, "--db", _TERM_BYTES)
        if setup.store.exists():  # its log is written beside it
            yield from _writable(setup.store.absolute().parent, "--db")
    yield _room("secrets and uploads", user_config.folder(), user_config.FOLDER_VARIABLE)
    yield _room("temporary files", Path(tempfile.gettempdir()), "TMPDIR")


def check_backups(setup: Setup) -> Iterator[Finding]:
    if not (rotation := setup.rotation):
        yield skipped("The server backs up only an SQLite store. Run `arena backup` on a timer.")
        return
    if unwritable := list(_writable(rotation.folder, "--backups")):
        yield from unwritable
        return
    times, size, free = list(rotation.backups()), rotation.store_bytes(), rotation.free_bytes()
    needed = size * max(1, rotation.days + LATEST_KEPT + 1 - len(times)) + SPARE_BYTES
    if free < needed:
        yield (failure if free < size + SPARE_BYTES else warning)(
            f"{rotation.folder} has {format_bytes(free)} free, and needs {format_bytes(needed)}.",
            "Free some space, name another disk with --backups, or lower --keep-backups.",
        )
    if not rotation.store.exists():
        yield skipped(f"There is no store {rotation.store} yet.")
    elif times and setup.clock.utc() - times[-1] < 2 * LONGEST_INTERVAL:
        yield ok(f"The latest in {rotation.folder} is of {times[-1]:%Y-%m-%d %H:%M} UTC.")
    else:
        yield warning(
            f"{rotation.folder} has no backup of the last two days.",
            "A server writes one within minutes of its start. If one is running, its output says "
            "why it has not; if it has --backups, give that here too.",
        )


def _room(what: str, path: Path, option: str, wanted: int = SPARE_BYTES) -> Finding:
    if unwritable := next(_writable(path, option), None):
        return unwritable
    free = disk_usage(_nearest(path)).free
    text = f"{format_bytes(free)} is free for {what}, at {path}."
    if free >= wanted:
        return ok(text)
    remedy = f"Make {format_bytes(wanted)} free there, or name another place with {option}."
    return (failure if free < _LEAST_BYTES else warning)(text, remedy)


def _writable(path: Path, option: str) -> Iterator[Finding]:
    """Yield a failure unless this user may write to the path, or make it."""
    if not os.access(nearest := _nearest(path), os.W_OK):
        remedy = f"Run this as the server's user, allow that user to, or change {option}."
        yield failure(f"You may not write to {nearest}.", remedy)


def _nearest(path: Path) -> Path:
    """Return the path if it exists, and otherwise the folder in which it would be made."""
    return next(filter(os.path.exists, (path.absolute(), *path.absolute().parents)))
