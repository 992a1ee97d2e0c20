"""Folders that are made once and kept in the user's cache: unpacked zips, builds, libraries."""

import functools
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from platformdirs import user_cache_path

from arena.common.errors import ArenaError

FOLDER_VARIABLE = "ARENA_PACKAGES"
KEPT_DAYS = 30
"""Since a folder was last used."""


def folder() -> Path:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen).absolute() if chosen else user_cache_path("dots-arena") / "packages"


def cached_folder(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder for `key`. The first caller's `fill` writes it, and any others wait for that.

    It is filled where it will stay, since a build may note its own path. If `fill` raises, or its
    process is killed, the next caller starts again.
    """
    from filelock import FileLock  # slow to import, and most commands unpack nothing

    target = folder() / kind / key
    done = target.with_name(f"{key}.done")
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds other people's work
        target.parent.mkdir(exist_ok=True)
        with FileLock(target.with_name(f"{key}.lock")):
            if not (done.exists() and target.is_dir()):
                _drop_unused(target.parent, date.today())
                done.unlink(missing_ok=True)
                _fill_afresh(target, fill)
            done.touch()
    except OSError as error:
        raise ArenaError(
            f"Cannot write to {folder()}: {error.strerror or error}. "
            f"Set {FOLDER_VARIABLE} to a folder that you can write to."
        ) from error
    return target


def _fill_afresh(target: Path, fill: Callable[[Path], object]) -> None:
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    try:
        fill(target)
    except BaseException:
        shutil.rmtree(target, ignore_errors=True)
        raise


@functools.cache  # once a day, and not for each of a thousand teams
def _drop_unused(parent: Path, today: date) -> None:
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    for done in parent.glob("*.done"):
        with suppress(OSError):  # another command is dropping it too
            if done.stat().st_mtime < oldest:
                done.unlink()
                shutil.rmtree(done.with_suffix(""))
                done.with_suffix(".lock").unlink()
