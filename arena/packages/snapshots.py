"""Snapshots: the copies of its bots' files that a run plays, whatever becomes of the originals.

A run copies each bot's files into a folder of its own in the cache, and hashes the copies. The
store keeps each file under its hash, and a listing of them under the listing's. So weights that
many versions share are stored once, and a run can be resumed from the store alone.
"""

import atexit
import hashlib
import json
import os
import secrets
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from arena.common.errors import StoreError, warn
from arena.common.text import shorten
from arena.packages import cache
from arena.packages.commands import program_file, with_paths_moved
from arena.packages.inspection import own_modules
from arena.packages.ownership import LIMIT, is_too_much, owned_files
from arena.packages.source import BotSource, Package, Snapshot
from arena.packages.submissions import absolute
from arena.packages.versions import file_digest, with_version

_EMPTY = hashlib.sha256().hexdigest()

_until_exit = ExitStack()
atexit.register(_until_exit.close)
_restored_for_process: dict[tuple[str | None, Path | None], Snapshot | None] = {}


class SnapshotStore(Protocol):
    """Keeps files by their digests."""

    def add(self, files: Mapping[str, Path]) -> None: ...

    def content(self, digest: str) -> bytes: ...


@contextmanager
def snapshots(
    bots: Sequence[BotSource],
    store: SnapshotStore | None = None,
    *,
    files_of: Callable[[BotSource], list[Path]] = owned_files,
    returns_writes: bool = True,
) -> Iterator[list[BotSource]]:
    """Give the bots as they are to be played, each from a snapshot that lasts for the block.

    A bot of a stored plan gets its snapshot back from `store`, and any other gets a new one, which
    `store` keeps. With `returns_writes`, what a bot wrote outside the sandbox is copied to its own
    folder in the end.
    """
    if not any(bot.top for bot in bots):
        yield list(bots)
        return
    run, hold = _Run(bots, store, files_of), cache.Hold()
    try:
        cache.cached_folder("runs", secrets.token_hex(6), run.fill, hold)
        run.shared.link_surroundings(run.resumed)
        _warn_of_twins(run.bots)
        try:
            yield run.bots
        finally:
            if returns_writes:
                run.shared.return_writes()
    finally:
        hold.close(discard=True)


def restored_for_process(bot: BotSource, store: SnapshotStore) -> BotSource:
    """Return a recalled bot with files that last as long as this process, and need no store."""
    assert bot.snapshot is not None
    key = bot.snapshot.digest, bot.top
    copy = _restored_for_process.get(key)
    if not (copy and cache.is_kept(Path(copy.package.folder))):
        [restored] = _until_exit.enter_context(snapshots([bot], store, returns_writes=False))
        copy = _restored_for_process[key] = restored.snapshot
    return replace(bot, snapshot=copy)


def listed_digests(store: SnapshotStore, digest: str) -> set[str]:
    """Return the digests of a snapshot's files."""
    return {each for each, _ in json.loads(store.content(digest))["files"].values()}


class _Mirror:
    """A folder that holds copies of files under their whole paths, so that `..` means the same."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._began = time.time_ns()
        self._copies: dict[Path, tuple[str, int]] = {}
        """The digest and the date of each copy, by its original."""
        self._folders: set[Path] = set()

    def place_of(self, original: Path) -> Path:
        drive = "".join(filter(str.isalnum, original.drive))
        return self._root.joinpath(drive, *original.parts[1:])

    def make_folder(self, original: Path) -> Path:
        if original not in self._folders:
            self.place_of(original).mkdir(parents=True, exist_ok=True)
            self._folders.update([original, *original.parents])
        return self.place_of(original)

    def put(self, original: Path, write: Callable[[Path], object]) -> str:
        """Have the copy written, unless another bot has it already. Return its digest."""
        if original not in self._copies:
            write(copy := self.make_folder(original.parent) / original.name)
            digest = file_digest(copy) or _EMPTY
            self._copies[original] = digest, copy.stat().st_mtime_ns
        return self._copies[original][0]

    def holds_other(self, original: Path, digest: str) -> bool:
        return original in self._copies and self._copies[original][0] != digest

    def link_surroundings(self, resumed: Iterable[BotSource]) -> None:
        """Link to all that lies around the copies, which a bot finds as under `python bot.py`.

        What the `resumed` bots have come to own since their snapshots is left out.
        """
        owned = {path for bot in resumed for path in owned_files(replace(bot, snapshot=None))}
        owned.update(*(path.parents for path in list(owned)))
        for folder in self._folders:
            with suppress(OSError):  # it has gone, or this is Windows without the right to link
                place = self.place_of(folder)
                for path in folder.iterdir():
                    is_copied = path in self._copies or path in self._folders
                    if not (is_copied or path in owned or path.name == "__pycache__"):
                        (place / path.name).symlink_to(path)

    def return_writes(self) -> None:
        """Copy what was written here to the originals, but never over somebody else's change."""
        places = set(map(self.place_of, self._folders))
        for folder in filter(os.path.isdir, self._folders):
            for copy in _files_written(self.place_of(folder), places):
                original = folder / copy.relative_to(self.place_of(folder))
                try:
                    self._return(copy, original)
                except OSError as error:
                    warn(f"What a bot wrote to {original} is not kept: {error.strerror}.")

    def _return(self, copy: Path, original: Path) -> None:
        digest, date = self._copies.get(original, (None, None))
        if copy.stat().st_mtime_ns == date:
            return
        if digest:
            is_as_it_was = (file_digest(original) or _EMPTY) == digest
        else:
            is_as_it_was = not original.exists() or original.stat().st_mtime_ns < self._began
        if not is_as_it_was:
            raise FileExistsError(0, "that file has changed since the run began")
        original.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(copy, original)


def _files_written(folder: Path, skipped: set[Path]) -> Iterator[Path]:
    """List the plain files in a folder, and in those folders below it that a bot has made."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file(follow_symlinks=False):
                yield Path(entry.path)
            elif entry.is_dir(follow_symlinks=False) and entry.name != "__pycache__":
                yield from () if Path(entry) in skipped else _files_written(Path(entry), skipped)


class _Run:
    """The snapshots of one run.

    Bots that would run in their author's own folders share a mirror, as they share those folders.
    A sandboxed, unpacked or recalled bot has a mirror to itself.
    """

    shared: _Mirror

    def __init__(
        self,
        bots: Sequence[BotSource],
        store: SnapshotStore | None,
        files_of: Callable[[BotSource], list[Path]],
    ) -> None:
        self.bots = list(bots)
        self.resumed: list[BotSource] = []
        """Those in the shared mirror whose snapshots came from the store."""
        self._store = store
        self._files_of = files_of
        self._to_keep: dict[str, Path] = {}

    def fill(self, folder: Path) -> None:
        self.shared, self._folder = _Mirror(folder / "own"), folder
        # New snapshots come first, since a stored one can give way to them.
        for at, bot in sorted(enumerate(self.bots), key=lambda each: bool(each[1].snapshot)):
            if bot.top and not bot.fault:
                own = _Mirror(folder / str(at))
                mirror = own if bot.sandbox or bot.handed_in else self.shared
                if bot.recalled:
                    self.bots[at] = self._recalled(bot, own)
                elif bot.snapshot and bot.snapshot.digest:
                    self.bots[at] = self._restored(bot, bot.snapshot.digest, mirror, own)
                else:
                    self.bots[at] = self._taken(bot, mirror)
        if self._store is not None:
            self._store.add(self._to_keep)

    def _taken(self, bot: BotSource, mirror: _Mirror) -> BotSource:
        bot = replace(bot, snapshot=None)
        assert bot.top is not None
        files = self._files_of(bot)
        if is_too_much(files):
            return self._code_alone(bot, mirror)
        top, listed = mirror.place_of(bot.top), {}
        for file in files:
            if os.path.isfile(file) and os.access(file, os.R_OK):  # noqa: PTH113 - never raises
                digest = mirror.put(file, partial(shutil.copy2, file))
                copy = self._to_keep[digest] = mirror.place_of(file)
                name = Path(os.path.relpath(copy, top)).as_posix()
                listed[name] = [digest, bool(copy.stat().st_mode & 0o100)]
        command = _command_in(mirror, bot)
        listing = json.dumps({"command": command, "files": listed}, sort_keys=True).encode()
        digest = hashlib.sha256(listing).hexdigest()
        self._to_keep[digest] = self._folder / digest
        self._to_keep[digest].write_bytes(listing)
        return with_version(_placed(bot, mirror, digest, command))

    def _code_alone(self, bot: BotSource, mirror: _Mirror) -> BotSource:
        """Take what can be taken of a bot that is too large. In the sandbox it will not load."""
        main = bot.entry or (None if bot.is_package else program_file(bot))
        if mirror is not self.shared or bot.build or not main or not main.is_file():
            return bot
        warn(
            f"{bot.name} has more than {LIMIT}, so its snapshot holds only its code. "
            "Move what it does not play with out of its folder."
        )
        for file in own_modules(main, main.parent) if bot.entry else [main]:
            mirror.put(file, partial(shutil.copy2, file))
        return _placed(bot, mirror, None, _command_in(mirror, bot))

    def _recalled(self, bot: BotSource, mirror: _Mirror) -> BotSource:
        """Restore an earlier version among today's surroundings. What it writes is dropped."""
        if self._store is None:  # it was restored when it was found
            return bot
        assert bot.snapshot is not None and bot.snapshot.digest is not None
        try:
            restored = self._restored(bot, bot.snapshot.digest, mirror, mirror)
        except StoreError as error:
            raise StoreError(f"{bot.name} cannot be played. {error}") from error
        if not (bot.sandbox or bot.handed_in):
            mirror.link_surroundings([bot])
        return restored

    def _restored(self, bot: BotSource, digest: str, mirror: _Mirror, own: _Mirror) -> BotSource:
        assert bot.top is not None and self._store is not None
        listing: dict[str, Any] = json.loads(self._store.content(digest))
        files = {absolute(bot.top / name): each for name, each in listing["files"].items()}
        if any(mirror.holds_other(file, each) for file, (each, _) in files.items()):
            mirror = own  # another bot was taken anew, and has another copy of one of them
        for file, (each, is_program) in files.items():
            mirror.put(file, partial(Path.write_bytes, data=self._store.content(each)))
            mirror.place_of(file).chmod(0o755 if is_program else 0o644)
        self.resumed += [bot] * (mirror is self.shared)
        return _placed(bot, mirror, digest, listing["command"])


def _placed(bot: BotSource, mirror: _Mirror, digest: str | None, command: str | None) -> BotSource:
    assert bot.folder is not None
    root = bot.root and str(mirror.place_of(Path(bot.root)))
    package = Package(str(mirror.make_folder(Path(bot.folder))), root, bot.build)
    target = command or str(mirror.place_of(Path(bot.target)))
    return replace(bot, snapshot=Snapshot(digest, package, target))


def _command_in(mirror: _Mirror, bot: BotSource) -> str | None:
    """Return a program's command, with each path outside its folder leading into the mirror."""
    if not bot.command or bot.is_package:
        return bot.target if bot.command else None
    folder = Path(bot.folder or "")

    def relative(path: Path) -> str | None:
        is_inside = path.is_relative_to(folder)
        return None if is_inside else os.path.relpath(*map(mirror.place_of, (path, folder)))

    return with_paths_moved(bot, relative)


def _warn_of_twins(bots: Iterable[BotSource]) -> None:
    names = defaultdict(list)
    for bot in bots:
        if bot.snapshot and bot.version:
            names[bot.version].append(bot.name)
    for version, (*others, last) in names.items():
        if others:
            twins = f"{shorten(', '.join(others), 300)} and {last}"
            warn(f"{twins} are one version, {version}: the same code, data and parameters.")
