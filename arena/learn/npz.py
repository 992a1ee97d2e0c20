"""Writing a .npz file row by row, so that it may be far larger than memory."""

import shutil
import tempfile
import zipfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from arena.common.atomic import replacing
from arena.learn.examples import Columns


class _Spooled(NamedTuple):
    """An array's rows so far, with the first of them for their type and shape."""

    file: IO[bytes]
    first: NDArray[Any]


class NpzWriter:
    """A .npz file in the making. Until `finish`, whatever is at its path stays as it was.

    A zip holds one array after another, each with its length in front, so the rows wait in files.
    Those lie beside the result, since the system's temporary folder may be in memory.
    """

    def __init__(self, path: Path) -> None:
        self.rows = 0
        self._path = path
        self._arrays: dict[str, _Spooled] = {}
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def append(self, columns: Columns) -> None:
        for name, rows in columns.items():
            if name not in self._arrays:
                file = self._stack.enter_context(tempfile.TemporaryFile(dir=self._path.parent))  # noqa: SIM115
                self._arrays[name] = _Spooled(file, rows)
            self._arrays[name].file.write(rows.tobytes())
        self.rows += len(rows)

    def finish(self, **whole: NDArray[Any]) -> None:
        """Write the file, with some small arrays that have no row for each position."""
        with (
            replacing(self._path) as unfinished,
            zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            for name, spooled in self._arrays.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    self._copy(spooled, member)
            for name, array in whole.items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, array)

    def _copy(self, spooled: _Spooled, member: IO[bytes]) -> None:
        shape = (self.rows, *spooled.first.shape[1:])
        header = {"descr": spooled.first.dtype.str, "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(member, header)
        spooled.file.seek(0)
        shutil.copyfileobj(spooled.file, member)
