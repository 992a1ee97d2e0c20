"""Putting a stored version's files back, in place of files that the store is sure to have too."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from arena.common.atomic import filling, write_whole
from arena.common.errors import ArenaError, StoreError
from arena.common.files import cannot, sha256_of
from arena.common.locations import StoreLocation
from arena.games.base import Game
from arena.packages.discovery import find_each, typed_params
from arena.packages.ownership import bundle_of
from arena.packages.snapshots import listed_digests, restored_for_process
from arena.packages.source import BotSource
from arena.packages.submissions import absolute, as_typed
from arena.packages.versions import files_of_version
from arena.storage.store import Store
from arena.tournament.history import Entry, History, by_version, path_of
from arena.tournament.stored_versions import StoredVersions, keep, recalled

_ELSEWHERE = "Write the version into a new folder with --into FOLDER."


@dataclass(frozen=True)
class Restored:
    """What a restoring has done."""

    bot: BotSource
    written: list[Path]
    removed: list[Path]
    kept: str | None = None
    """The version that the files were until then."""


def restore(typed: str, label: str, game: Game, db: StoreLocation, into: Path | None) -> Restored:
    """Make a bot's files those of one of its versions, or write these `into` a new folder."""
    if typed_params(typed, game):
        raise ArenaError("--restore puts back files, so name the bot without parameters.")
    present = None
    with suppress(ArenaError):  # it may be broken, or gone
        [present] = find_each([typed], game)
    named = as_typed(path_of(present)) if present and present.top else typed
    [old] = find_each([f"{named}@{label}"], game, versions=StoredVersions(db))
    if into:
        files = bundle_of(old).files
        with filling(into) as folder:
            for name, file in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, folder / name)
        return Restored(old, [absolute(into / name) for name in files], [])
    if old.handed_in:
        raise ArenaError(
            f"The store has the code that {named} played with, but no notebook or zip. {_ELSEWHERE}"
        )
    with Store(db) as store:
        return _in_place(old, present, game, store)


def _in_place(old: BotSource, present: BotSource | None, game: Game, store: Store) -> Restored:
    history, path = History(store), path_of(old)
    kept = keep(store, [present], game, history)[0].version if present else None
    every, wanted = _originals(old)
    written = [each for each in wanted if not (each.is_file() and _are_alike(each, wanted[each]))]
    # What a loose file no longer imports or names stops being its own, and can stay.
    surplus = files_of_version(present) if present and present.is_package else set()
    removed = sorted(surplus - every)

    assert old.top is not None
    if outside := next((each for each in written if not each.is_relative_to(old.top)), None):
        raise ArenaError(
            f"{outside} lies outside the bot's folder, and is left alone. {_ELSEWHERE}"
        )
    if lost := _in_no_version([*written, *removed], history.of(path), store):
        raise ArenaError(
            f"{as_typed(lost[0])} would be lost, since it is part of no stored version. Nothing "
            "was changed. Move it away, or write the version elsewhere with --into FOLDER."
        )
    try:
        for file in written:
            _replace(Path(os.path.realpath(file)), wanted[file])
        for file in removed:
            file.unlink()
    except OSError as error:
        raise ArenaError(f"{cannot('write', file, error)} Then restore it again.") from error
    return Restored(old, written, removed, kept)


def _in_no_version(files: list[Path], entries: list[Entry], store: Store) -> list[Path]:
    """Return those of the files that restoring another version would not bring back."""
    unsafe = {file: file.is_file() and sha256_of(file) for file in files if file.exists()}
    for entry in reversed(by_version(entries).values()):
        with suppress(StoreError):
            listed = listed_digests(store.snapshots, entry.digest) if entry.digest else set()
            if not listed.isdisjoint(unsafe.values()):
                bot = restored_for_process(recalled(entry, entry.path, None), store.snapshots)
                safe = set(map(sha256_of, _own_copies(bot)))
                unsafe = {file: digest for file, digest in unsafe.items() if digest not in safe}
    return list(unsafe)


def _own_copies(bot: BotSource) -> list[Path]:
    """Return the files of a snapshot that make its version. A link leads to what is around it."""
    return sorted(file for file in files_of_version(bot.played) if not file.is_symlink())


def _originals(old: BotSource) -> tuple[set[Path], dict[Path, Path]]:
    """Return where a snapshot's files belong, and the copies of those that make its version."""
    copy = old.played
    assert old.top is not None and copy.top is not None

    def original(file: Path) -> Path:
        if file == copy.entry and not old.is_package:  # which may have been renamed since
            return path_of(old)
        return absolute(Path(str(old.top), os.path.relpath(file, copy.top)))

    own = {original(file): file for file in _own_copies(old)}
    return set(map(original, bundle_of(old).files.values())), own


def _are_alike(file: Path, other: Path) -> bool:
    return sha256_of(file) == sha256_of(other)


def _replace(file: Path, copy: Path) -> None:
    mode = (file if file.exists() else copy).stat().st_mode & 0o777 | copy.stat().st_mode & 0o100
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole(file, copy.read_bytes(), mode)
