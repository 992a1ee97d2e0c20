"""Where a run's games are played and stored, and the event loop that plays them."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import PlainValidator, ValidationInfo

from arena.common.errors import ArenaError
from arena.common.importing import long_lived
from arena.common.locations import DEFAULT_STORE, StoreLocation, parse_location
from arena.common.settings import FilePath, Settings, path_from_file
from arena.packages.source import BotSource
from arena.tournament.options import MAX_CONCURRENCY, Help
from arena.tournament.stored_versions import StoredVersions

if TYPE_CHECKING:
    from arena.execution.queue import JobQueue

_T = TypeVar("_T")


def store_help(what: str) -> Help:
    return Help("STORE", f"{what}: a file, or a postgresql:// URL. Default: {DEFAULT_STORE}.")


STORE_HELP = store_help("The store")


def _store_from_file(value: Any, info: ValidationInfo) -> Any:
    is_url = isinstance(value, str) and not isinstance(parse_location(value), Path)
    return parse_location(value) if is_url else path_from_file(value, info)


class RunOptions(Settings):
    """Where games are played and stored, and how many at once."""

    concurrency: Annotated[int | None, Help("N", "Games at once. Default: by the cores.")] = None
    cluster: Annotated[
        str | None, Help("ADDRESS", "Play on the Dask cluster with this scheduler.")
    ] = None
    db: Annotated[StoreLocation | None, PlainValidator(_store_from_file), STORE_HELP] = None
    show_output: Annotated[bool | None, Help("", "Show what the bots print.")] = None
    log: Annotated[FilePath, Help("FILE", "Also append each game to this .jsonl file.")] = None

    @property
    def store_path(self) -> StoreLocation:
        return self.db or DEFAULT_STORE

    @property
    def versions(self) -> StoredVersions:
        return StoredVersions(self.store_path)

    def check(self) -> None:
        if self.concurrency is not None and not 1 <= self.concurrency <= MAX_CONCURRENCY:
            raise ArenaError(f"--concurrency must be between 1 and {MAX_CONCURRENCY}.")
        if self.log and self.log.resolve() == self.store_path.resolve():
            raise ArenaError("--log and --db name the same file. Give each its own.")

    def on_queue(self, bots: list[BotSource], work: Callable[["JobQueue"], Awaitable[_T]]) -> _T:
        """Open a queue that can play these bots, and return what `work` makes with it."""
        with long_lived():  # slow to import, and many commands play nothing
            from arena.execution.command_queue import open_queue

        async def run() -> _T:
            sandboxes = [bot.sandbox for bot in bots]
            async with open_queue(sandboxes, self.concurrency, self.cluster) as queue:
                return await work(queue)

        return asyncio.run(run())
