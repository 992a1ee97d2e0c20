"""From the file that a team sends to an upload in the store, and from that to a bot.

All of it blocks on the disk, and none of it runs the team's code.
"""

import asyncio
import hashlib
import math
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from arena.common.errors import ArenaError, ArenaFault, raise_if_arena_fault
from arena.competition.settings import CompetitionSettings
from arena.games import find_game
from arena.packages import cache
from arena.packages.capped import Result
from arena.packages.finding.teams import HandIn
from arena.packages.source import BotSource
from arena.packages.unpacking.archives import unpack_team
from arena.packages.unpacking.copies import Size
from arena.packages.versions import with_version
from arena.similarity import house_copies
from arena.storage.rows import Upload
from arena.storage.store import Store

PYTHON_FILE, NOTEBOOK_FILE, ZIP_FILE = "bot.py", "bot.ipynb", "bot.zip"
_NOTEBOOK_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat\w*)"\s*:')
_PLACE = re.compile(rf"\({re.escape(PYTHON_FILE)}, line (\d{{1,9}})\)$", re.MULTILINE)
_threads = ThreadPoolExecutor(64)


class NoBot(ArenaError):
    """Why there is no bot to be found in a package."""


class OverAllowance(ArenaError):
    """An upload that, once unpacked, is more than its team has room for."""


class Purpose(NamedTuple):
    """Who sends an upload, and what for. The fields are those of an Upload."""

    sender: str | None = None
    milestone: str | None = None
    reason: str | None = None
    dated: str | None = None
    file_name: str | None = None
    note: str | None = None
    insists: bool | None = None


@dataclass
class Sent:
    """The bytes of an upload: in a scratch file as far as the disk took them, then in memory."""

    file: Path
    written: int = 0
    rest: bytearray = field(default_factory=bytearray)

    @property
    def size(self) -> int:
        return self.written + len(self.rest)

    def flush(self) -> None:
        """Move what is in memory to the file. Raises OSError, and then has lost nothing."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with self.file.open("ab", buffering=0) as file:
            while self.rest:
                self.written += (count := file.write(self.rest))
                del self.rest[:count]

    def content(self) -> bytes:
        return (self.file.read_bytes() if self.written else b"") + self.rest


def receive(
    store: Store,
    competition: int,
    team: str,
    sent: Sent,
    received_at: str,
    room: float = math.inf,
    *,
    unpack: bool = True,
    purpose: Purpose | None = None,
) -> Upload:
    """Keep what was sent, queued for its load check unless it plainly has no bot.

    `room` is what is left of the team's allowance. An upload that the arena cannot unpack just now
    is kept too, with the start of its hash for a version until its check.
    """
    content = sent.content()
    file, package = _file_name(content), hashlib.sha256(content).hexdigest()
    upload = Upload(0, team, package[:8], received_at, package, file, len(content), "queued")
    upload, unpacked = upload._replace(**(purpose or Purpose())._asdict()), None
    with cache.holding() as hold, suppress(ArenaFault):
        try:
            if unpack:
                version = _bot_in(_cached(package, lambda: (file, content))).version
                upload = upload._replace(version=version or upload.version)
                unpacked = max(upload.size, hold.size() - upload.size)
        except NoBot as error:
            upload = upload._replace(status="failed", problem=str(error))
        if (is_over := (unpacked or upload.size) > room) or upload.status == "failed":
            hold.close(discard=True)
        if is_over:
            raise OverAllowance
    return store.entries.add_upload(competition, upload, content, unpacked)


def discard(store: Store, package: str) -> None:
    """Take all that a package has unpacked to out of the cache."""
    with cache.holding() as hold:
        with suppress(NoBot):
            bot_of(store, package)
        hold.close(discard=True)


async def side_by_side(
    store: Store, function: Callable[..., Result], /, *arguments: object, **options: object
) -> Result:
    """For a worker: call a function of this module, without holding up the worker's other calls."""

    def call() -> Result:
        with cache.holding():
            return function(store, *arguments, **options)

    return await asyncio.get_running_loop().run_in_executor(_threads, call)


def bot_of(store: Store, package: str) -> BotSource:
    """The bot of a stored package, in this machine's cache. Raises NoBot."""
    return _bot_in(folder_of(store, package))


def measure_copies(store: Store, package: str, game: str) -> str:
    """Return the house bots that a package has copied, as an upload keeps them."""
    try:
        bot = bot_of(store, package)
    except NoBot:
        return house_copies.to_json([])
    return house_copies.to_json(house_copies.copies_of(bot, find_game(game)))


def line_of(detail: str) -> int | None:
    """Return the line of an upload that a forfeit's cause points to."""
    found = _PLACE.search(detail.partition("\n")[0])
    return int(found[1]) if found else None


def withheld_copies(upload: Upload, settings: CompetitionSettings) -> list[house_copies.Copy]:
    return house_copies.from_json(upload.copies, settings.sandbox.withhold)


def is_held(upload: Upload, settings: CompetitionSettings) -> bool:
    """Whether it earns nothing, since it has a withheld bot's code and is not cleared."""
    return bool(withheld_copies(upload, settings)) and not upload.is_cleared


def folder_of(store: Store, package: str) -> Path:
    """A folder in the cache that holds nothing but the package's file."""
    return _cached(package, lambda: store.entries.package(package))


def files_of(store: Store, upload: Upload) -> Path:
    """A folder in the cache with its one file, or with what its zip holds. Raises UnpackError."""
    folder = folder_of(store, upload.package)
    return (
        unpack_team(folder / ZIP_FILE, "bot", Size()).folder if upload.file == ZIP_FILE else folder
    )


def _cached(package: str, read: Callable[[], tuple[str, bytes]]) -> Path:
    def fill(folder: Path) -> None:
        file, content = read()
        (folder / file).write_bytes(content)

    return cache.cached_folder("uploads", package, fill)


def _bot_in(folder: Path) -> BotSource:
    archive = folder / ZIP_FILE
    try:
        found = HandIn("bot").at(archive if archive.exists() else folder)
        if len(found.bots) == 1:
            return with_version(found.bots[0])
        reason = found.skipped[0].reason if found.skipped else "it holds several zips with a bot"
    except (OSError, ValueError, RecursionError) as error:  # such as a name that is too long
        raise_if_arena_fault(error)
        reason = f"it cannot be read ({getattr(error, 'strerror', None) or type(error).__name__})"
    reason = re.sub(rf"{re.escape(str(cache.folder()))}([/\\][^/\\]+){{2}}[/\\]?", "", reason)
    raise NoBot(f"There is no bot to enter: {reason}.")


def _file_name(content: bytes) -> str:
    if content.startswith((b"PK\3\4", b"PK\5\6")):
        return ZIP_FILE
    return NOTEBOOK_FILE if _NOTEBOOK_START.match(content) else PYTHON_FILE
