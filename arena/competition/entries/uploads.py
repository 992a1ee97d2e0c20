"""From the file that a team sends to an upload in the store, and from that to a bot.

All of it blocks on the disk, and none of it runs the team's code.
"""

import hashlib
import re
from pathlib import Path

from arena.common.errors import ArenaError
from arena.packages.cache import cached_folder
from arena.packages.finding.teams import HandIn
from arena.packages.source import BotSource
from arena.packages.unpacking.archives import unpack_team
from arena.packages.unpacking.copies import Size
from arena.packages.versions import with_version
from arena.storage.rows import Upload
from arena.storage.store import Store

PYTHON_FILE, NOTEBOOK_FILE, ZIP_FILE = "bot.py", "bot.ipynb", "bot.zip"
_NOTEBOOK_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat\w*)"\s*:')


class NoBot(ArenaError):
    """Why there is no bot to be found in a package."""


def receive(store: Store, competition: int, team: str, sent: Path, received_at: str) -> Upload:
    """Keep the file that was sent, and queue its load check, unless it plainly has no bot."""
    content = sent.read_bytes()
    file, package = _file_name(content), hashlib.sha256(content).hexdigest()
    upload = Upload(0, team, package[:8], received_at, package, file, len(content), "queued")
    try:
        folder = cached_folder("uploads", package, lambda into: (into / file).write_bytes(content))
        upload = upload._replace(version=_bot_in(folder).version or upload.version)
    except NoBot as error:
        upload = upload._replace(status="failed", problem=str(error))
    return store.entries.add_upload(competition, upload, content)


def bot_of(store: Store, package: str) -> BotSource:
    """The bot of a stored package, in this machine's cache. Raises NoBot."""
    return _bot_in(folder_of(store, package))


def folder_of(store: Store, package: str) -> Path:
    """A folder in the cache that holds nothing but the package's file."""

    def fill(folder: Path) -> None:
        file, content = store.entries.package(package)
        (folder / file).write_bytes(content)

    return cached_folder("uploads", package, fill)


def files_of(store: Store, upload: Upload) -> Path:
    """A folder in the cache with its one file, or with what its zip holds. Raises UnpackError."""
    folder = folder_of(store, upload.package)
    return (
        unpack_team(folder / ZIP_FILE, "bot", Size()).folder if upload.file == ZIP_FILE else folder
    )


def _bot_in(folder: Path) -> BotSource:
    archive = folder / ZIP_FILE
    found = HandIn("bot").at(archive if archive.exists() else folder)
    if len(found.bots) == 1:
        return with_version(found.bots[0])
    reason = found.skipped[0].reason if found.skipped else "it holds several zips with a bot"
    raise NoBot(f"There is no bot to enter: {reason}.")


def _file_name(content: bytes) -> str:
    if content.startswith((b"PK\3\4", b"PK\5\6")):
        return ZIP_FILE
    return NOTEBOOK_FILE if _NOTEBOOK_START.match(content) else PYTHON_FILE
