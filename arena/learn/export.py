"""Games as a .npz file of training data, which may be far larger than memory."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.common.atomic import replacing
from arena.common.errors import ArenaError
from arena.common.files import cannot
from arena.learn.examples import exact_values_of, examples_of, numbering_of_game
from arena.records.record import GameRecord


class Exported(NamedTuple):
    """How much was written."""

    games: int
    positions: int
    solved: int


class _Spooled(NamedTuple):
    """An array's rows so far, with the first of them for their type and shape."""

    file: IO[bytes]
    first: NDArray[Any]


def export_npz(
    games: Iterable[tuple[GameRecord, list[int]]], path: Path, solving_seconds: float | None = None
) -> Exported:
    """Write the games of a `Selection`, in place of an older export but of no other file.

    With `solving_seconds`, each game gets that long for its exact values.
    """
    # A zip holds one array after another, each with its length in front, so the rows wait in files.
    # Those lie beside the result, since the system's temporary folder may be in memory.
    arrays: dict[str, _Spooled] = {}
    positions = solved = 0
    try:
        _check_replaceable(path)
        with ExitStack() as files:
            for number, (record, chosen) in enumerate(games):
                columns = examples_of(record, chosen)
                columns["games"] = np.full(len(chosen), number, np.int32)
                if solving_seconds is not None:
                    columns |= exact_values_of(record, chosen, solving_seconds)
                    solved += int(np.isfinite(columns["values"]).sum())
                for name, rows in columns.items():
                    if name not in arrays:
                        file = files.enter_context(tempfile.TemporaryFile(dir=path.parent))
                        arrays[name] = _Spooled(file, rows)
                    arrays[name].file.write(rows.tobytes())
                positions += len(chosen)
            board = numbering_of_game(record)
            _write_zip(path, arrays, positions, [board.columns, board.rows])
    except OSError as error:
        raise ArenaError(cannot("write", path, error)) from error
    return Exported(number + 1, positions, solved)


def _write_zip(path: Path, arrays: dict[str, _Spooled], rows: int, boxes: list[int]) -> None:
    with (
        replacing(path) as unfinished,
        zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name, (file, first) in arrays.items():
            shape = (rows, *first.shape[1:])
            header = {"descr": first.dtype.str, "fortran_order": False, "shape": shape}
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array_header_1_0(member, header)
                file.seek(0)
                shutil.copyfileobj(file, member)
        with archive.open("boxes.npy", "w") as member:
            np.save(member, np.array(boxes))


def _check_replaceable(path: Path) -> None:
    """Refuse to overwrite a .npz file that is no export, such as a trained policy's weights."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if {"observations.npy", "game_ids.npy"} <= set(archive.namelist()):
            return
    raise ArenaError(f"{path} exists and is not an export of positions. Name another file.")
