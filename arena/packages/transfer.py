"""A bot's files as one zip, in which they enter a sandbox, leave a build, or travel to a worker."""

import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

Files = Mapping[str, Path]
"""Where each file is now, by the relative path that it is to have."""


def files_under(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def pack(files: Files, into: IO[bytes], *, compress: bool = False) -> None:
    """Write the files into a zip. One that has gone, or may not be read, is left out."""
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(into, "w", method, strict_timestamps=False) as archive:
        for name, path in files.items():
            # The bot will find the file missing, and that is reported as its own fault.
            with suppress(FileNotFoundError, PermissionError, UnicodeError):
                archive.write(path, name)


def unpack(packed: IO[bytes], folder: Path, most: tuple[int, int] | None = None) -> None:
    """Write plain files only, all inside `folder`. `most` limits their count and their bytes."""
    with zipfile.ZipFile(packed) as archive:
        members = archive.infolist()
        if most and (len(members) > most[0] or sum(each.file_size for each in members) > most[1]):
            raise ValueError(f"there are more than {most[0]:,} or {most[1] // 2**20} MB of them")
        for member in members:
            is_program = member.is_dir() or member.external_attr >> 16 & 0o100
            Path(archive.extract(member, folder)).chmod(0o755 if is_program else 0o644)
