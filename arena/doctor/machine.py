"""Checks of what the system allows: the sandbox, open files and a synchronised clock."""

import ctypes
import sys
from collections.abc import Iterator

from arena.doctor.findings import Finding, Setup, failure, ok, skipped, warning
from arena.runner.sandbox.container import bubblewrap_version
from arena.runner.sandbox.probing import find_obstacle
from arena.server.limits import Capacity, make_room

_TIME_ERROR = 5
_TIMEX_BYTES = 512
"""More than any system's `struct timex`. All zeros ask for the state, and change nothing."""


def check_sandbox(_: Setup) -> Iterator[Finding]:
    if obstacle := find_obstacle():
        yield failure(f"{obstacle.cause} Uploads and the editor are off.", obstacle.remedy)
    else:
        yield ok(f"Bots start in bubblewrap {'.'.join(map(str, bubblewrap_version()))}.")


def check_open_files(setup: Setup) -> Iterator[Finding]:
    capacity, wanted = make_room(setup.concurrency), Capacity(setup.concurrency).files
    if capacity.scarce_files is None:
        yield ok(f"The server may open the {wanted:,} files that it needs.")
        return
    yield warning(
        f"Only {capacity.scarce_files:,} of the {wanted:,} files that it needs may be open, so the "
        f"server takes {capacity.websockets:,} bots and spectators at once.",
        "Raise the hard limit that `ulimit -Hn` shows: with LimitNOFILE=65536 in a systemd "
        "service, --ulimit nofile=65536 for a container, or else in /etc/security/limits.conf.",
    )


def check_clock(setup: Setup) -> Iterator[Finding]:
    now = f"It is {setup.clock.utc().astimezone():%Y-%m-%d %H:%M:%S %Z}"
    is_synchronised = _is_synchronised()
    if is_synchronised is None:
        yield skipped(f"{now}. This system does not tell whether that is right, so compare it.")
    elif is_synchronised:
        yield ok(f"{now}, and the clock is synchronised.")
    else:
        yield warning(
            f"{now}, but nothing keeps the clock right, and deadlines go by it.",
            "Run `sudo timedatectl set-ntp true`, or install chrony. For a container, do that on "
            "its host.",
        )


def _is_synchronised() -> bool | None:
    """Whether a time service has told the kernel so. None if the kernel cannot be asked."""
    if sys.platform != "linux":
        return None
    state: int = ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(_TIMEX_BYTES))
    return None if state < 0 else state != _TIME_ERROR
