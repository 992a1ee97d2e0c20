"""The limits of one sandbox, which are known both outside it and inside."""

import os
from typing import NamedTuple

BOT_FOLDER = "/bot"
"""Where a sandboxed bot finds its files."""
TEMPORARY_FOLDER = "/tmp"


class Limits(NamedTuple):
    """What `confine` sets up."""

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
