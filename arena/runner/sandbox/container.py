"""The bubblewrap command for one sandbox, with the files and the environment that go into it."""

import functools
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Self

import orjson

from arena.common.errors import ArenaFault
from arena.packages import transfer
from arena.packages.source import Sandbox
from arena.runner.launch import BOT_FOLDER, LIMITS_VARIABLE, TEMPORARY_FOLDER, Limits
from arena.runner.sandbox import mounts
from arena.runner.sandbox.seccomp import compile_filter
from arena.runner.sandbox.withholding import Withheld
from arena.runner.spawning import thread_limits

WRITABLE_BYTES = 64 * 2**20
"""In a bot's own folder, beyond the files that it came with."""
TEMPORARY_BYTES = 32 * 2**20
MAX_TASKS = 64
"""Processes and threads together, for each core."""
_PAGE_BYTES = 4096
_LEAST_CPU_COUNT = 4
"""What a bot is told: a pool of `cpu_count() - 2` must work, and so must one on a host of 128."""
_SPARE_USER_IDS = range(0x7000_0000, 0x7F00_0000)


class Container:
    """A sandbox that is about to start. It blocks on the disk; close it once it has started."""

    def __init__(
        self,
        sandbox: Sandbox,
        files: transfer.Files,
        programs: Sequence[str] = (),
        libraries: str | None = None,
        extra_room: int = 0,
    ) -> None:
        """`files` go into its folder, and the `programs` and `libraries` are shown to it."""
        self._open = ExitStack()
        self.descriptors: list[int] = []
        withheld = Withheld(sandbox.withhold, libraries)
        try:
            self._filter = self._hand_over(compile_filter())
            self._cpus = self._hand_over(b"0-%d\n" % (max(sandbox.cores, _LEAST_CPU_COUNT) - 1))
            packed = self._hand_over(b"")
            transfer.pack(withheld.taken_from(files), packed)
        except OSError as error:
            self._open.close()
            place = f"the temporary folder {tempfile.tempdir or ''}".strip()
            raise ArenaFault(f"Cannot write to {place}: {error.strerror}.") from None
        files_bytes = packed.tell() + _PAGE_BYTES * len(files)
        self.limits = Limits(
            # The kernel lets root past any limit on processes, so root's bots become somebody else.
            user=secrets.choice(_SPARE_USER_IDS) if _is_real_root() else None,
            memory=sandbox.memory_bytes,
            tasks=MAX_TASKS * sandbox.cores,
            files=packed.fileno(),
            files_bytes=files_bytes,
            folder_bytes=files_bytes + WRITABLE_BYTES + extra_room,
            temporary_bytes=TEMPORARY_BYTES + extra_room,
        )
        caches = mounts.caches(with_solver=not withheld.has_solver)
        tools = list(filter(None, map(mounts.program_paths, programs)))
        extra = [*caches.values(), *(path for paths in tools for path in paths)]
        shown = mounts.shown_paths(extra + ([Path(libraries)] if libraries else []))
        self._mounts = [
            *mounts.mount_arguments(shown),
            *withheld.mount_arguments(shown, lambda content: self._hand_over(content).fileno()),
        ]
        search_path = [Path(sys.executable).parent, *(paths[0].parent for paths in tools)]
        self.environment = {
            "PATH": ":".join([*map(str, search_path), "/usr/local/bin:/usr/bin:/bin"]),
            "HOME": TEMPORARY_FOLDER,
            "USER": "bot",
            "LANG": "C.UTF-8",
            LIMITS_VARIABLE: orjson.dumps(self.limits._asdict()).decode(),
            **thread_limits(sandbox.cores),
            **_heap_limits(sandbox.memory_bytes),
            **mounts.python_variables(),
            **{variable: str(folder) for variable, folder in caches.items()},
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def command(self, inside: list[str]) -> list[str]:
        if self.limits.user is not None:  # `confine` spends these before any of the bot's code runs
            identity = ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        else:  # without the second option, the system call filter alone forbids new namespaces
            identity = ["--unshare-user", *["--disable-userns"] * (bubblewrap_version() >= (0, 8))]
        # No --hostname, since a container's system call filter forbids setting one.
        return [
            shutil.which("bwrap") or "bwrap",
            *("--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts"),
            *("--unshare-cgroup-try", "--cap-drop", "ALL", *identity),
            *("--die-with-parent", "--new-session", "--seccomp", str(self._filter.fileno())),
            *_memory_disk(TEMPORARY_FOLDER, self.limits.temporary_bytes),
            *_memory_disk(BOT_FOLDER, self.limits.folder_bytes),
            *self._mounts,
            *("--perms", "0444", "--file", str(self._cpus.fileno())),
            "/sys/devices/system/cpu/online",
            *("--chdir", BOT_FOLDER, "--remount-ro", "/", "--", *inside),
        ]

    def _hand_over(self, content: bytes) -> IO[bytes]:
        """Put content into a file for bubblewrap. It has no name, so it is never left behind."""
        file = self._open.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
        file.write(content)
        file.seek(0)
        self.descriptors.append(file.fileno())
        return file


@functools.cache
def bubblewrap_version() -> tuple[int, ...]:
    """Return bubblewrap's version, or nothing if it does not say."""
    with suppress(OSError):
        said = subprocess.run(["bwrap", "--version"], capture_output=True, check=False).stdout
        return tuple(map(int, re.findall(rb"\d+", said)))
    return ()


def _memory_disk(folder: str, size: int) -> list[str]:
    """Return the arguments for a tmpfs. Before bubblewrap 0.7, only `SandboxControl` bounds it."""
    sized = ["--size", str(size)] * (bubblewrap_version() >= (0, 7))
    return ["--perms", "1777", *sized, "--tmpfs", folder]


def _heap_limits(memory_bytes: int) -> dict[str, str]:
    """Return the variables that keep Java and node from sizing heaps by the host's memory."""
    megabytes = memory_bytes // 2**20
    heap = max(megabytes * 3 // 4 - 64, megabytes // 4)
    return {
        "JAVA_TOOL_OPTIONS": f"-Xms8m -Xmx{heap}m",
        "NODE_OPTIONS": f"--max-old-space-size={heap}",
    }


def _is_real_root() -> bool:
    """Whether we are the machine's root, and not merely that of a user namespace."""
    return os.geteuid() == 0 and Path("/proc/self/uid_map").read_text().split()[:2] == ["0", "0"]
