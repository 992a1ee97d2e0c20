"""Writing a file or a folder all at once, so that a failure leaves it as it was."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.files import cannot

_SCRATCH = ".arena-draft-"  # as in every release, so that what an earlier one left is removed too
_ABANDONED_SECONDS = 24 * 3600


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yield an empty file, which takes the place of `path` if the block ends well."""
    with _scratch_in(path.parent) as scratch:
        (new := scratch / path.name).touch(mode)
        yield new
        new.replace(path)


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write a file of which other processes see all or nothing. Raises OSError."""
    with replacing(path, mode) as new:
        new.write_bytes(content)


@contextmanager
def filling(folder: Path, replaces: Callable[[Path], bool] = lambda _: False) -> Iterator[Path]:
    """Yield a folder whose files move into `folder`, which must be empty or one it `replaces`."""
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        old = list(folder.iterdir())
        if any(not each.name.startswith(_SCRATCH) for each in old) and not replaces(folder):
            raise ArenaError(f"{folder} is not empty. Name a new folder.")
        with _scratch_in(folder) as scratch:
            new, dropped = scratch / "new", scratch / "old"
            new.mkdir()
            dropped.mkdir()
            yield new
            for each in old:
                if each.name.startswith(_SCRATCH):
                    shutil.rmtree(each, ignore_errors=True)
                elif not each.name.startswith("."):  # not .git
                    each.rename(dropped / each.name)
            for each in list(new.iterdir()):
                each.replace(folder / each.name)
    except OSError as error:
        raise ArenaError(cannot("write", folder, error)) from error
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # only if it has stayed empty


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """Yield a hidden folder for the block, and remove those that killed processes have left."""
    # They go by age, since a process id says nothing of a writer on another machine.
    for left in folder.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left)
    # Not `tempfile`'s: on Windows, what is made in that stays hidden from other users.
    (scratch := folder / f"{_SCRATCH}{os.urandom(4).hex()}").mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
