"""Writing a file or a folder all at once, so that a failure leaves it as it was."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.files import cannot

_SCRATCH = ".arena-draft-"


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yield an empty draft, which takes the place of `path` if the block ends well."""
    with _scratch_in(path.parent) as scratch:
        (draft := scratch / path.name).touch(mode)
        yield draft
        draft.replace(path)


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write a file of which other processes see all or nothing. Raises OSError."""
    with replacing(path, mode) as draft:
        draft.write_bytes(content)


@contextmanager
def filling(folder: Path, replaces: Callable[[Path], bool] = lambda _: False) -> Iterator[Path]:
    """Yield a draft whose files move into `folder`, which must be empty or one it `replaces`."""
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        old = list(folder.iterdir())
        if any(not each.name.startswith(_SCRATCH) for each in old) and not replaces(folder):
            raise ArenaError(f"{folder} is not empty. Name a new folder.")
        with _scratch_in(folder) as scratch:
            draft, dropped = scratch / "new", scratch / "old"
            draft.mkdir()
            dropped.mkdir()
            yield draft
            for each in old:
                if not each.name.startswith(".") or each.name.startswith(_SCRATCH):  # not .git
                    each.rename(dropped / each.name)
            for each in list(draft.iterdir()):
                each.replace(folder / each.name)
    except OSError as error:
        raise ArenaError(cannot("write", folder, error)) from error
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # only if it has stayed empty


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    # Not `tempfile`'s: on Windows, what is made in that stays hidden from other users.
    (scratch := folder / f"{_SCRATCH}{os.urandom(4).hex()}").mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
