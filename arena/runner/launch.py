"""What a bot's process is told of its bot and its sandbox. The arena works all of it out."""

import os
from typing import Any, Literal, NamedTuple

LAUNCH_VARIABLE = "ARENA_LAUNCH"
"""Holds the process's instructions as JSON. Unlike an argument, other users cannot read it."""
LIMITS_VARIABLE = "ARENA_LIMITS"
"""Set only in the sandbox."""
PARAMS_VARIABLE = "ARENA_PARAMS"
"""Holds a bot's parameters as JSON."""
DUMPED_REPORT = b"\nreport "
"""In a stack dump, it starts the line with what the bot has reported in this turn."""
BOT_FOLDER = "/bot"
"""Where a sandboxed bot finds its files."""
TEMPORARY_FOLDER = "/tmp"


class Launch(NamedTuple):
    """A bot that is ready to start. Paths are relative to `top`, which a sandbox may move."""

    adapter: Literal["python", "exec", "leuven"]
    target: str
    """A Python file, a command or an address."""
    top: str | None = None
    """None for a bot with no files of its own."""
    workdir: str = "."
    params: dict[str, Any] | None = None
    quoted_params: list[str] | None = None
    """The parameters whose names its code has, so that it may declare them after loading."""
    first_modules: list[str] | None = None
    """Its own modules that come before any library's. None for a loose file, which has none."""
    package: tuple[str, str] | None = None
    """The name and the folder of the outermost Python package that its file lies in."""
    has_relative_imports: bool = False
    libraries: str | None = None
    """The absolute path of its installed requirements."""
    needs_install: bool = False
    """Whether it lists requirements that were not installed."""


class Limits(NamedTuple):
    """The limits of one sandbox, which `confine` sets from inside it."""

    user: int | None
    """The user to become, if the sandbox starts as root."""
    memory: int
    tasks: int
    files: int
    """The descriptor of a zip of the bot's files."""
    files_bytes: int
    folder_bytes: int
    """The room in the bot's folder, its own files included."""
    temporary_bytes: int

    def is_running_out_of_room(self) -> bool:
        """Whether the games so far have used a quarter of the room to write. Ask it inside."""
        written = disk_use(BOT_FOLDER)[0] - self.files_bytes
        return (
            4 * written > self.folder_bytes - self.files_bytes
            or 4 * disk_use(TEMPORARY_FOLDER)[0] > self.temporary_bytes
        )


def disk_use(folder: str) -> tuple[int, int]:
    """The bytes and the files on a folder's file system."""
    disk = os.statvfs(folder)
    return (disk.f_blocks - disk.f_bfree) * disk.f_frsize, disk.f_files - disk.f_ffree
