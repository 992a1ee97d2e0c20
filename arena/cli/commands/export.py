"""`arena export`."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from arena.cli.options import Db, argument, flag, option, with_groups
from arena.cli.terminal import DEFAULT_STORE, err, progress_bar, warn
from arena.common.errors import ArenaError
from arena.common.extras import require_extra
from arena.common.locations import StoreLocation
from arena.common.settings import Settings
from arena.common.text import count, printable_json, quote, suggestion
from arena.common.units import parse_ms
from arena.records.log_reader import log_entries
from arena.records.log_writer import write_log
from arena.records.record import GameRecord
from arena.storage.store import Store
from arena.tournament.chosen_games import parse_id
from arena.tournament.stored import StoredTournament

FORMATS = ("jsonl", "npz")
_PANEL = "Training data, with --format npz"
_SOLVING_TIME = "250ms"

_Reader = Callable[[Callable[[str], None]], Iterable[GameRecord]]
"""Goes through the games from the start, telling its argument of any warning."""


class DataOptions(Settings):
    """What goes into a file of training data."""

    bot: Annotated[str | None, option("NAME", "Only the moves of this bot.", _PANEL)] = None
    boxes: Annotated[str | None, option("CxR", "Only the games on this board.", _PANEL)] = None
    values: Annotated[bool | None, flag("--values", "Add the solver's exact values.", _PANEL)] = (
        None
    )
    time: Annotated[
        str | None, option("T", f"How long to solve each game. Default: {_SOLVING_TIME}.", _PANEL)
    ] = None


@with_groups
def command(
    which: Annotated[
        str | None,
        argument(
            "ID | LOG",
            "A tournament like t3, a game like 17, or for npz a match log. "
            "Default: the latest tournament.",
        ),
    ] = None,
    *,
    output: Annotated[Path | None, option("FILE", "Write to this file instead of stdout.")] = None,
    everything: Annotated[bool, flag("--all", "Every game in the store.")] = False,
    format: Annotated[
        str | None,
        option("NAME", "jsonl, a match log; or npz, numpy arrays. Default: by the file's name."),
    ] = None,
    db: Db = DEFAULT_STORE,
    data: DataOptions,
) -> None:
    """Write stored games as a match log, or as training data for numpy."""
    if everything and which:
        raise ArenaError("Give an ID or --all, not both.")
    if _is_npz(format, output):
        assert output is not None
        with _reading(which, everything, db) as read:
            _write_npz(read, output, data)
        return
    if given := data.model_fields_set:
        raise ArenaError(f"--{min(given)} is for training data. Add --output FILE.npz.")
    with Store(db) as store:
        lines = _stored(store, which, everything)
        if output:
            err.say(f"Wrote {count(write_log(output, lines), 'game')} to {output}.")
        else:
            # ASCII, which no shell's redirection can garble and no terminal obeys.
            sys.stdout.writelines(f"{printable_json(each)}\n" for each in lines)


def _is_npz(format: str | None, output: Path | None) -> bool:
    is_named_npz = output is not None and output.suffix.lower() == ".npz"
    if format is None:
        return is_named_npz
    if format.lower() not in FORMATS:
        raise ArenaError(f"There is no --format {quote(format)}. {suggestion(format, FORMATS)}")
    if format.lower() == "npz" and not is_named_npz:
        raise ArenaError("--format npz needs an --output whose name ends in .npz.")
    if format.lower() != "npz" and is_named_npz:
        raise ArenaError(f"{output} is no name for a match log. End it in .jsonl.")
    return is_named_npz


def _stored(store: Store, which: str | None, everything: bool) -> Iterable[str]:
    if which is None:
        return store.games.log_lines(None if everything else StoredTournament(store).id)
    match parse_id(which):
        case ("game", number):
            return [store.games.log_line(number)]
        case ("tournament", number):
            return store.games.log_lines(StoredTournament(store, number).id)
    raise ArenaError(f"{quote(which)} is no ID. Give a tournament like t3, or a game like 17.")


@contextmanager
def _reading(which: str | None, everything: bool, db: StoreLocation) -> Iterator[_Reader]:
    """Open the games to export. Unlike `open_games`, this keeps only a few of them in memory."""
    if which and (os.path.isfile(which) or not parse_id(which)):  # noqa: PTH113 - never raises
        yield lambda on_warning: (each.record() for each in log_entries(Path(which), on_warning))
        return
    with Store(db) as store:
        yield lambda _: map(GameRecord.model_validate_json, _stored(store, which, everything))


def _write_npz(read: _Reader, output: Path, data: DataOptions) -> None:
    from arena.learn.examples import Selection
    from arena.learn.export import export_npz  # a match log needs no numpy
    from arena.learn.numbering import parse_boxes

    board = None if data.boxes is None else parse_boxes(data.boxes, "--boxes")
    seconds = total = None
    if data.values:
        require_extra("engine", "--values")
        seconds = parse_ms(data.time or _SOLVING_TIME, "--time") / 1000
        # Solving is slow, so whatever is wrong with the games is found before it.
        total = sum(1 for _ in Selection(read(lambda _: None), data.bot, board))
    elif data.time is not None:
        raise ArenaError("--time is the time for exact values. Add --values.")
    selection = Selection(read(warn), data.bot, board)
    with progress_bar() as bar:
        games = bar.track(selection, total, description="Exporting games")
        written = export_npz(games, output, seconds)
    positions = count(written.positions, "position")
    err.say(f"Wrote {positions} of {count(written.games, 'game')} to {output}.")
    if selection.left_out:
        err.say(f"Left out {selection.left_out}.")
    if data.values:
        more = "" if written.solved == written.positions else " A longer --time solves more."
        err.say(f"Solved {written.solved:,} of the positions exactly.{more}")
