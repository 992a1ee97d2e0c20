"""Running other people's code in bubblewrap. Where that does not work, the code is not run."""

import functools
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from arena.common.errors import ArenaError
from arena.packages.commands import named_paths, program_file
from arena.packages.ownership import owned_files
from arena.packages.snapshots import SnapshotStore, snapshots
from arena.packages.source import BotSource, Sandbox
from arena.packages.submissions import absolute
from arena.runner.sandbox.mounts import shared_paths
from arena.runner.sandbox.probing import find_obstacle
from arena.runner.sandbox.withholding import Withheld


@functools.cache
def why_unavailable() -> str | None:
    """Return why no sandbox can start here, with the remedy, or None. Blocks the first time."""
    obstacle = find_obstacle()
    return " ".join(obstacle) if obstacle else None


def require_sandbox() -> None:
    if reason := why_unavailable():
        raise ArenaError(reason)


def sandboxed(bot: BotSource, sandbox: Sandbox) -> BotSource:
    """Return the bot set to run in the sandbox. House bots and our own adapter need none."""
    require_sandbox()
    if bot.top is None:
        return bot
    for shared in shared_paths() if bot.entry else ():
        if bot.top.resolve().is_relative_to(shared.resolve()):
            raise ArenaError(
                f"{bot.name} lies in {shared}, which every sandboxed bot may read. Move it out."
            )
    return replace(bot, sandbox=sandbox)


def with_snapshots(
    bots: Sequence[BotSource],
    store: SnapshotStore | None = None,
    *,
    private: Sequence[Path] = (),
    returns_writes: bool = True,
) -> AbstractContextManager[list[BotSource]]:
    """Take `snapshots` of the bots, without the files that they must not have.

    Those are a withheld house bot's; and for a loose bot, the other entrants' programs and the
    organiser's `private` files and folders.
    """
    programs = {program_file(bot) for bot in bots if bot.command and not bot.is_package}
    withheld = functools.cache(Withheld)

    def files_of(bot: BotSource) -> list[Path]:
        hidden = set() if bot.is_package else set(map(absolute, private))
        if bot.sandbox and not bot.is_package:
            hidden |= {*filter(None, programs)} - {*(named_paths(bot) if bot.command else ())}
        files = {
            str(file): file
            for file in owned_files(bot)
            if file == bot.entry or hidden.isdisjoint((file, *file.parents))
        }
        return list(
            withheld(bot.sandbox.withhold if bot.sandbox else ()).taken_from(files).values()
        )

    return snapshots(bots, store, files_of=files_of, returns_writes=returns_writes)
