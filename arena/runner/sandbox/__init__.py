"""Running other people's code in bubblewrap. Where that does not work, the code is not run."""

import functools
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from arena.errors import ArenaError
from arena.runner.packages.ownership import owned_files
from arena.runner.sandbox.container import Container
from arena.runner.sandbox.mounts import shared_paths
from arena.runner.source import BotSource, Sandbox

_PROBE_SECONDS = 60


@functools.cache
def why_unavailable() -> str | None:
    """The cause and the remedy, found by starting Python in a sandbox. Blocks the first time."""
    if sys.platform != "linux":
        return "The sandbox needs Linux. Use a Linux machine or WSL 2."
    if not shutil.which("bwrap"):
        return "The sandbox needs bubblewrap. Install it, as with: sudo apt install bubblewrap"
    if failure := _try_it():
        return (
            f"bubblewrap does not work here ({failure}). It needs version 0.8 or later, and the "
            "right to make namespaces, which containers and some systems withhold; "
            "see docs/sandbox.md."
        )
    return None


def require_sandbox() -> None:
    if reason := why_unavailable():
        raise ArenaError(reason)


def sandboxed(bot: BotSource, sandbox: Sandbox) -> BotSource:
    """The bot, to be run in the sandbox. House bots and our own adapter need none."""
    require_sandbox()
    if bot.folder is None:
        return bot
    folder = Path(bot.folder).resolve()
    for shared in shared_paths():
        if folder.is_relative_to(shared.resolve()) and bot.kind != "exec":
            raise ArenaError(
                f"{bot.name} lies in {shared}, which every sandboxed bot may read. Move it out."
            )
    try:
        owned_files(bot)
    except ArenaError as error:  # one oversized submission must not stop the others
        bot = replace(bot, fault=str(error))
    return replace(bot, sandbox=sandbox)


def _try_it() -> str | None:
    try:
        with Container(Sandbox()) as container:
            done = subprocess.run(
                container.command([sys.executable, "-P", "-m", "arena.runner.child.confinement"]),
                env=container.environment,
                pass_fds=container.descriptors,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_PROBE_SECONDS,
                check=False,
            )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)[:200]
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or f"status {done.returncode}") if done.returncode else None
