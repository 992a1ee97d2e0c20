"""Running other people's code in bubblewrap. Where that does not work, the code is not run."""

import functools
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path

from arena.common.errors import ArenaError, raise_if_arena_fault
from arena.packages.commands import named_paths, program_file
from arena.packages.ownership import owned_files
from arena.packages.snapshots import SnapshotStore, snapshots
from arena.packages.source import BotSource, Sandbox
from arena.packages.submissions import absolute
from arena.runner.sandbox.container import Container, bubblewrap_version
from arena.runner.sandbox.mounts import shared_paths
from arena.runner.sandbox.withholding import Withheld
from arena.runner.spawning import python_command

_PROBE_SECONDS = 60
_OLDEST_BUBBLEWRAP = (0, 5)
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR_REMEDY = (
    "AppArmor keeps it from making namespaces. Allow that with: "
    "echo 'abi <abi/4.0>, profile bwrap {bwrap} flags=(unconfined) {{ userns, }}' | "
    "sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap"
)


@functools.cache
def why_unavailable() -> str | None:
    """Return why no sandbox can start here, with the remedy, or None. Blocks the first time."""
    if sys.platform != "linux":
        return "The sandbox needs Linux. Use a Linux machine or WSL 2."
    if not (bwrap := shutil.which("bwrap")):
        return "The sandbox needs bubblewrap. Install it, as with: sudo apt install bubblewrap"
    if not (failure := _try_out(python_command("arena.runner.child.confinement"))):
        return None
    if not _try_out(["true"]):
        return (
            f"{sys.executable} does not start inside the sandbox ({failure}). Make this Python "
            "and its packages readable by every user, or install Dots Arena with another."
        )
    return f"bubblewrap does not work here ({failure}). {_bubblewrap_remedy(bwrap)}"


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


def _bubblewrap_remedy(bwrap: str) -> str:
    if () < bubblewrap_version() < _OLDEST_BUBBLEWRAP:
        return "Install version 0.5 or later."
    with suppress(OSError):
        if _APPARMOR_SWITCH.read_text().strip() == "1":
            return _APPARMOR_REMEDY.format(bwrap=Path(bwrap).resolve())
    return (
        "It needs the right to make namespaces, which containers and some systems withhold; "
        "see docs/organisers/reference/sandbox.md."
    )


def _try_out(command: list[str]) -> str | None:
    """Why a command fails in an empty sandbox, if it does."""
    try:
        with Container(Sandbox(), {}) as container:
            done = subprocess.run(
                container.command(command),
                env=container.environment,
                pass_fds=container.descriptors,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_PROBE_SECONDS,
                check=False,
            )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise_if_arena_fault(error)  # which, unlike an answer, is not remembered
        return str(error)[:200]
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or f"status {done.returncode}") if done.returncode else None
