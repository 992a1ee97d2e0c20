"""`arena cluster-key`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.terminal import out
from arena.execution.cluster.key import write_key


def command(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")]) -> None:
    """Make the key with which a Dask cluster encrypts its traffic and keeps others out."""
    write_key(file)
    said = f"Wrote {file}. Keep it private, and name it in DASK_CONFIG on each machine."
    out.say(said, soft_wrap=True)
