"""The options and messages that `arena grade` and `arena admin marks` share for sheets."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from arena.cli.options import option
from arena.cli.terminal import err
from arena.common.errors import ArenaError
from arena.common.files import read_bytes
from arena.common.spreadsheets import save_sheet
from arena.competition.people.roster import MAX_ROSTER_BYTES

Sheet = Annotated[Path | None, option("FILE", "Write a row a person to a .csv or .xlsx file.")]
Into = Annotated[
    Path | None,
    option("GRADEBOOK", "A Moodle grading worksheet or Canvas gradebook, to fill in as --output."),
]
Column = Annotated[str | None, option("TITLE", "The assignment's column in a Canvas gradebook.")]


def read_gradebook(into: Path | None, column: str | None, output: Path | None) -> bytes | None:
    """Check the options that go with `--into`, and return that file's content."""
    if into is None:
        if column is not None:
            raise ArenaError("--column chooses a column of the gradebook that --into names.")
        return None
    if output is None or output.suffix.lower() != ".csv":
        raise ArenaError(f"--into writes a copy of {into}. Name it, as in --output filled.csv.")
    return read_bytes(into, MAX_ROSTER_BYTES)


def save_gradebook(output: Path, content: bytes, notes: Sequence[str]) -> None:
    save_sheet(output, content)
    err.say(f"Wrote {output}. {notes[0]}")
    for note in notes[1:]:
        err.say(note, "yellow")
