"""Playing on a Dask cluster: what travels to a worker, and what runs there."""

import io
import itertools
import json
import os
import shutil
import tempfile
import threading
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from pydantic import TypeAdapter

from arena import assets
from arena.errors import ArenaError
from arena.games import find_game
from arena.runner import transfer
from arena.runner.packages.ownership import bundle_of
from arena.runner.source import BotSource
from arena.runner.tracebacks import BotFailure
from arena.tournament.plan import Plan
from arena.tournament.schedule import Job
from arena.tournament.workers import Workers

_IDLE_SECONDS = 5


@dataclass(frozen=True)
class Batch:
    run: str
    names: Sequence[str]
    """The bots whose files come with it, in order."""
    jobs: Sequence[Job]
    arena_version: str = version("dots-arena")

    def to_bytes(self) -> bytes:
        return _BATCH.dump_json(self)


_BATCH = TypeAdapter(Batch)


def pack_files(bot: BotSource) -> bytes:
    """Its place among its files as a line of JSON, then the files; or why they cannot be sent."""
    if bot.top is None:
        return b""
    try:
        files, target = bundle_of(bot)
    except BotFailure as failure:
        return json.dumps({"fault": str(failure)}).encode()
    folder = Path(bot.folder or "").relative_to(bot.top).as_posix()
    packed = io.BytesIO()
    transfer.pack(files, packed, compress=True)
    layout = {"top": bot.top.name or "bot", "folder": folder, "target": target}
    return json.dumps(layout).encode() + b"\n" + packed.getvalue()


def unpack_files(packed: bytes, into: Path) -> Callable[[BotSource], BotSource]:
    """Returns what turns the organiser's description of the bot into this machine's."""
    if not packed:
        return lambda bot: bot
    line, _, archive = packed.partition(b"\n")
    layout = json.loads(line)
    if "fault" in layout:
        return lambda bot: replace(bot, fault=layout["fault"])
    top = into / layout["top"]  # a Python package is imported by this name
    top.mkdir()
    transfer.unpack(io.BytesIO(archive), top)
    return lambda bot: replace(
        bot,
        root=bot.root and str(top),
        folder=str(top / layout["folder"]),
        target=str(top / layout["target"]) if bot.entry else layout["target"],
        foreign=(),
    )


def pack_assets(plan: Plan) -> bytes:
    packed = io.BytesIO()
    game = find_game(plan.game)
    game.prepare(plan.settings)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for digest in game.assets(plan.settings):
            archive.writestr(digest, assets.get(digest))
    return packed.getvalue()


def play_batch(packed_batch: bytes, packed_assets: bytes, *packed_files: bytes) -> list[bytes]:
    """The Dask task. Games go to a worker process, away from Dask's own threads and event loop."""
    batch = _BATCH.validate_json(packed_batch)
    if batch.arena_version != Batch.arena_version:
        raise ArenaError(
            f"A worker has Dots Arena {Batch.arena_version}, and this machine "
            f"{batch.arena_version}. Install the same version everywhere."
        )
    with _lock:
        if batch.run not in _visits:
            _visits[batch.run] = _Visit(batch.run, packed_assets)
        visit = _visits[batch.run]
        folders = dict(zip(batch.names, map(visit.unpack, batch.names, packed_files), strict=True))
        lane = visit.take_lane()
    try:
        return [visit.workers.submit(lane, _moved(job, folders)).result() for job in batch.jobs]
    finally:
        with _lock:
            visit.give_back(lane)


class _Visit:
    """One tournament's files and processes here. It clears itself up: the organiser may die."""

    def __init__(self, run: str, packed_assets: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(packed_assets)) as archive:
            for digest in archive.namelist():
                assets.put(archive.read(digest))
        cores = os.cpu_count() or 1
        self.workers = Workers(cores, cores)
        self._run = run
        self._root = Path(tempfile.mkdtemp(prefix="dots-arena-"))
        self._folders: dict[str, Callable[[BotSource], BotSource]] = {}
        self._busy_lanes: set[int] = set()
        self._idle_timer: threading.Timer | None = None

    def unpack(self, name: str, packed: bytes) -> Callable[[BotSource], BotSource]:
        if name not in self._folders:
            self._folders[name] = unpack_files(packed, Path(tempfile.mkdtemp(dir=self._root)))
        return self._folders[name]

    def take_lane(self) -> int:
        if self._idle_timer:
            self._idle_timer.cancel()
        lane = next(lane for lane in itertools.count() if lane not in self._busy_lanes)
        self._busy_lanes.add(lane)
        return lane

    def give_back(self, lane: int) -> None:
        self._busy_lanes.remove(lane)
        if not self._busy_lanes:
            self._idle_timer = threading.Timer(_IDLE_SECONDS, self._end_if_idle)
            self._idle_timer.start()

    def _end_if_idle(self) -> None:
        with _lock:
            if self._busy_lanes or _visits.get(self._run) is not self:
                return
            del _visits[self._run]
        self.workers.close()
        shutil.rmtree(self._root, ignore_errors=True)


_visits: dict[str, _Visit] = {}
_lock = threading.Lock()


def _moved(job: Job, folders: dict[str, Callable[[BotSource], BotSource]]) -> Job:
    first, second = (folders[bot.name](bot) if bot.name in folders else bot for bot in job.bots)
    return replace(job, bots=(first, second))
