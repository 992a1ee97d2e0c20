"""Games as a file of training data."""

import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arena.common.errors import ArenaError
from arena.common.files import cannot
from arena.learn.examples import exact_values_of, examples_of, numbering_of_game
from arena.learn.npz import NpzWriter
from arena.records.record import GameRecord


class Exported(NamedTuple):
    """How much was written."""

    games: int
    positions: int
    solved: int


def export_npz(
    games: Iterable[tuple[GameRecord, list[int]]], path: Path, solving_seconds: float | None = None
) -> Exported:
    """Write the games of a `Selection`, in place of an older export but of no other file.

    With `solving_seconds`, each game gets that long for its exact values.
    """
    solved = 0
    try:
        _check_replaceable(path)
        with NpzWriter(path) as writer:
            for number, (record, chosen) in enumerate(games):
                columns = examples_of(record, chosen)
                columns["games"] = np.full(len(chosen), number, np.int32)
                if solving_seconds is not None:
                    columns |= exact_values_of(record, chosen, solving_seconds)
                    solved += int(np.isfinite(columns["values"]).sum())
                writer.append(columns)
            board = numbering_of_game(record)
            writer.finish(boxes=np.array([board.columns, board.rows]))
    except OSError as error:
        raise ArenaError(cannot("write", path, error)) from error
    return Exported(number + 1, writer.rows, solved)


def _check_replaceable(path: Path) -> None:
    """Refuse to overwrite a .npz file that is no export, such as a trained policy's weights."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if {"observations.npy", "game_ids.npy"} <= set(archive.namelist()):
            return
    raise ArenaError(f"{path} exists and is not an export of positions. Name another file.")
