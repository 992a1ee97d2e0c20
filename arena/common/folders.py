"""Filling a folder all at once, so that a command that fails leaves it as it was."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.files import cannot

_SCRATCH = ".arena-draft-"


@contextmanager
def filling(folder: Path, replaces: Callable[[Path], bool] = lambda _: False) -> Iterator[Path]:
    """A draft, whose files move into `folder` in the end. That is empty, or one it `replaces`."""
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        old = list(folder.iterdir())
        if any(not each.name.startswith(_SCRATCH) for each in old) and not replaces(folder):
            raise ArenaError(f"{folder} is not empty. Name a new folder.")
        with tempfile.TemporaryDirectory(dir=folder, prefix=_SCRATCH) as scratch:
            draft, dropped = Path(scratch, "new"), Path(scratch, "old")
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
