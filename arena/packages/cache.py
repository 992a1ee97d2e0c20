"""Folders that are made once and kept in the user's cache: unpacked zips, builds, libraries.

Beside each folder, `KEY.done` says that it is whole, how large it is, and when it was last used.
Past the cache's limit the longest unused go, but none that a `Hold` of any process names.
"""

import errno
import os
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from arena.common.errors import ArenaFault
from arena.common.units import parse_bytes

if TYPE_CHECKING:
    from filelock import BaseFileLock

FOLDER_VARIABLE = "ARENA_PACKAGES"
LIMIT_VARIABLE = "ARENA_PACKAGES_LIMIT"
DEFAULT_LIMIT = "5GB"
KEPT_DAYS = 30
"""Since a folder was last used."""
SPARED_SECONDS = 30
"""After its last use, for a folder to pass from the process that made it to the one that plays."""
_BLOCK_BYTES = 4096
_TRIMS_PER_LIMIT = 50


class Hold:
    """Keeps folders in the cache until it is closed, or its process ends in any way."""

    def __init__(self) -> None:
        self.folders: set[Path] = set()
        self._lock: BaseFileLock | None = None
        """That of the file which lists the folders. The list counts while its lock is held."""
        self._name = secrets.token_hex(8)
        self._turn = threading.Lock()

    def add(self, path: str | Path | None) -> None:
        """Hold the cache's folder that `path` lies in, if any. Raises ArenaFault if it is gone."""
        if target := _folder_around(path):
            cached_folder(target.parent.name, target.name, _refuse_missing, self)

    def size(self) -> int:
        return sum(map(_size_of, self.folders))

    def close(self, *, discard: bool = False) -> None:
        """Let go of its folders. With `discard`, delete those that nobody else holds."""
        folders, self.folders = self.folders, set()
        for target in folders:
            with suppress(OSError):
                os.utime(_done(target))
        if self._lock:
            _forget_hold(self._lock)
        self._lock = None
        for target in folders if discard else ():
            _drop(target, float("inf"))

    def _note(self, target: Path) -> None:
        with self._turn:
            listing = folder() / "holds" / self._name
            if not listing.exists():  # not yet, or somebody has emptied the cache
                self.close()
                listing.parent.mkdir(exist_ok=True)
                self._lock = _lock(listing)
                self._lock.acquire()
            elif target in self.folders:
                return
            with listing.open("a", encoding="utf-8") as file:
                file.write(f"\n{target.parent.name}/{target.name}\n")
            self.folders.add(target)


_hold = ContextVar("hold", default=Hold())  # noqa: B039 - the process's own, shared on purpose
_added_since_trim: dict[Path, float] = {}


@contextmanager
def holding() -> Iterator[Hold]:
    """Hold what is asked for inside until the block ends, and not until the process does."""
    token = _hold.set(hold := Hold())
    try:
        yield hold
    finally:
        _hold.reset(token)
        hold.close()


def folder() -> Path:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen).absolute() if chosen else user_cache_path("dots-arena") / "packages"


def limit() -> int:
    return parse_bytes(os.environ.get(LIMIT_VARIABLE) or DEFAULT_LIMIT, LIMIT_VARIABLE)


def cached_folder(
    kind: str, key: str, fill: Callable[[Path], object], hold: Hold | None = None
) -> Path:
    """The folder for `key`. The first caller's `fill` writes it, and any others wait for that.

    It is filled where it will stay, since a build may note its own path. If `fill` raises, or its
    process is killed, the next caller starts again. An OSError is raised as an ArenaFault.
    """
    target, most = folder() / kind / key, limit()
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds other people's work
        target.parent.mkdir(exist_ok=True)
        (hold or _hold.get())._note(target)
        with _lock(target):
            if _done(target).exists() and target.is_dir():
                _done(target).touch()
                return target
            _fill_afresh(target, fill)
    except (OSError, ArenaFault) as error:
        if getattr(error.__cause__ or error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            trim(0)  # which may be all that the next try needs
        if isinstance(error, ArenaFault):
            raise
        raise ArenaFault(
            f"Cannot write to {folder()}: {error.strerror or error}. "
            f"Make room there, or set {FOLDER_VARIABLE} to a folder that you can write to."
        ) from error
    # Not for each of a thousand small teams, since it looks at every folder.
    added = _added_since_trim.get(folder(), most) + _size_of(target)
    _added_since_trim[folder()] = added
    if added > most / _TRIMS_PER_LIMIT:
        trim(most)
    return target


def is_kept(path: Path) -> bool:
    """Whether the cache still has the folder that `path` lies in. Asking counts as a use."""
    target = _folder_around(path)
    try:
        os.utime(_done(target) if target else path)
    except OSError:
        return False
    return path.exists()


def trim(most: int) -> None:
    """Drop the longest unused folders until the rest fit in `most` bytes, and any very old ones."""
    _added_since_trim[folder()], now, uses = 0, time.time(), {}
    with suppress(OSError):
        for lock in folder().glob("*/*.lock"):
            if lock.parent.name != "holds":
                uses[lock.with_suffix("")] = _last_use(lock.with_suffix(""))
        sizes, held = {target: _size_of(target) for target in uses}, _held()
        excess = sum(sizes.values()) - most
        for target in sorted(uses.keys() - held, key=uses.__getitem__):
            spared = SPARED_SECONDS if excess > 0 else KEPT_DAYS * 24 * 3600
            if uses[target] < now - spared and _drop(target, now - spared):
                excess -= sizes[target]


def _fill_afresh(target: Path, fill: Callable[[Path], object]) -> None:
    _done(target).unlink(missing_ok=True)
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    try:
        fill(target)
        _done(target).write_text(str(_measured(target)), encoding="ascii")
    except BaseException:
        shutil.rmtree(target, ignore_errors=True)
        raise


def _refuse_missing(target: Path) -> None:
    raise ArenaFault(f"{target} was deleted from the cache while it was needed.")


def _drop(target: Path, unused_since: float) -> bool:
    # A user notes its hold before it takes the folder's lock, so none is missed here.
    with suppress(OSError), _lock(target).acquire(blocking=False):  # a Timeout is an OSError
        if _last_use(target) < unused_since and target not in _held():
            _done(target).unlink(missing_ok=True)
            shutil.rmtree(target, ignore_errors=True)
            target.with_name(f"{target.name}.lock").unlink()
            return True
    return False


def _held() -> set[Path]:
    held: set[Path] = set()
    for lock_file in folder().glob("holds/*.lock"):
        lock = _lock(listing := lock_file.with_suffix(""))
        try:
            lock.acquire(blocking=False)
        except TimeoutError:
            with suppress(FileNotFoundError):
                held.update(folder() / name for name in listing.read_text("utf-8").split("\n"))
        else:
            _forget_hold(lock)  # its process has ended
    return held


def _forget_hold(lock: "BaseFileLock") -> None:
    for file in (Path(lock.lock_file).with_suffix(""), Path(lock.lock_file)):
        with suppress(OSError):
            file.unlink()
    lock.release()


def _lock(path: Path) -> "BaseFileLock":
    from filelock import FileLock  # slow to import, and most commands unpack nothing

    return FileLock(path.with_name(f"{path.name}.lock"), thread_local=False)


def _folder_around(path: str | Path | None) -> Path | None:
    if not path or not Path(path).is_relative_to(folder()):
        return None
    target = folder().joinpath(*Path(path).relative_to(folder()).parts[:2])
    # One that exists with no lock file beside it is not the cache's, but somebody's own.
    is_foreign = target.exists() and not target.with_name(f"{target.name}.lock").exists()
    return None if is_foreign else target


def _done(target: Path) -> Path:
    return target.with_name(f"{target.name}.done")


def _last_use(target: Path) -> float:
    try:
        return _done(target).stat().st_mtime
    except OSError:
        return 0  # its filling failed, or is under way


def _size_of(target: Path) -> int:
    try:
        return int(_done(target).read_bytes() or _measured(target))
    except (OSError, ValueError):
        return 0


def _measured(target: Path) -> int:
    return sum(max(path.lstat().st_size, _BLOCK_BYTES) for path in target.rglob("*"))
