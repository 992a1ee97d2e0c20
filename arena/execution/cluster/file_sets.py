"""The files that a job needs on another machine. Each travels once, and is kept under its hash."""

import functools
import hashlib
import io
import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.common import assets
from arena.common.errors import BotFailure
from arena.games import find_game
from arena.packages import transfer
from arena.packages.cache import cached_folder, holding
from arena.packages.ownership import bundle_of
from arena.packages.source import BotSource, Package, Snapshot
from arena.packages.versions import file_digest
from arena.referee.player import GameSpec
from arena.referee.referee import GameVoided

_KIND = "received"


class FileSet(NamedTuple):
    """A bot's files, or with no `top` a game's asset."""

    digest: str
    top: str | None = None
    """The name of the bot's top folder, by which a Python package is imported."""


class BotFiles(NamedTuple):
    """Where a bot is among its files."""

    file_set: FileSet
    folder: str
    target: str


@functools.lru_cache(maxsize=10_000)
def files_of(bot: BotSource) -> BotFiles | str:
    """List a bot's files, or say why they cannot be sent. It blocks on the disk."""
    assert bot.top is not None
    try:
        files, target = bundle_of(bot)
    except BotFailure as failure:
        return str(failure)
    top = bot.top.name or "bot"
    listing = json.dumps([top, sorted((name, file_digest(path)) for name, path in files.items())])
    file_set = FileSet(hashlib.sha256(listing.encode()).hexdigest()[:32], top)
    return BotFiles(file_set, Path(bot.folder or "").relative_to(bot.top).as_posix(), target)


def assets_of(spec: GameSpec) -> list[FileSet]:
    return [FileSet(digest) for digest in find_game(spec.game).assets(spec.settings)]


def pack_bot(bot: BotSource) -> bytes:
    packed = io.BytesIO()
    transfer.pack(bundle_of(bot).files, packed, compress=True)
    return packed.getvalue()


def pack_asset(spec: GameSpec, file_set: FileSet) -> bytes:
    find_game(spec.game).prepare(spec.settings)
    return assets.get(file_set.digest)


# On the receiving machine


@holding()
def keep(file_set: FileSet, content: bytes) -> None:
    if (top := file_set.top) is None:
        assets.put(content)
        return

    def fill(folder: Path) -> None:
        (folder / top).mkdir()
        transfer.unpack(io.BytesIO(content), folder / top)

    cached_folder(_KIND, file_set.digest, fill)


def is_kept(file_set: FileSet) -> bool:
    try:
        return bool(kept_folder(file_set)) if file_set.top else assets.has(file_set.digest)
    except GameVoided:
        return False


@holding()  # a bot's process then holds it for as long as it runs
def kept_folder(file_set: FileSet) -> Path:
    def missing(_: Path) -> None:
        raise GameVoided("A worker has lost the files that it was sent.")

    return cached_folder(_KIND, file_set.digest, missing) / (file_set.top or "")


def placed(bot: BotSource, files: BotFiles, top: Path) -> BotSource:
    """Return the bot with the files that were sent, which are in `top`, as its snapshot."""
    package = Package(str(top / files.folder), bot.root and str(top), bot.build)
    target = str(top / files.target) if bot.entry else files.target
    return replace(bot, snapshot=Snapshot(files.file_set.digest, package, target))
