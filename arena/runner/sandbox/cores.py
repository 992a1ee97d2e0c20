"""Claims on this machine's cores, so that sandboxed games spread over them.

A claim is a bound socket with an abstract name. Every arena process on the machine sees it, and it
ends with its process, however that ends.
"""

import errno
import functools
import itertools
import os
import random
import re
import socket
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_random = random.SystemRandom()


@contextmanager
def claim_cores(count: int, preferred: Collection[int] = ()) -> Iterator[frozenset[int]]:
    """The `count` cores with the fewest claims on them, or all if there are no more."""
    # In random order, since arenas in other containers cannot see our claims.
    cores = sorted(
        os.sched_getaffinity(0),
        key=lambda core: (_is_second_thread(core), core not in preferred, _random.random()),
    )
    claimed: set[int] = set()
    with ExitStack() as claims:
        for level in itertools.count():
            for core in cores:
                if len(claimed) < count and core not in claimed and _claim(core, level, claims):
                    claimed.add(core)
            if len(claimed) == min(count, len(cores)):
                break
        yield frozenset(claimed)


def _claim(core: int, level: int, claims: ExitStack) -> bool:
    claim = socket.socket(socket.AF_UNIX)
    try:
        claim.bind(f"\0dots-arena-core-{core}-{level}")
    except OSError as error:
        claim.close()
        return error.errno != errno.EADDRINUSE  # where claims are forbidden, any core will do
    claims.enter_context(claim)
    return True


@functools.cache
def _is_second_thread(core: int) -> bool:
    """Whether it is a hyperthread that shares a physical core with a lower-numbered one."""
    with suppress(OSError, ValueError):
        siblings = Path(f"/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list")
        return core != int(re.split("[,-]", siblings.read_text())[0])
    return False
