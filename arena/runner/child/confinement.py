"""The sandbox's last step, taken from inside it: give up root, set the limits, unpack the bot.

Run as a module, it is the test of whether the sandbox works on this machine.
"""

import os
import resource
from importlib import import_module
from pathlib import Path

import orjson

from arena.packages.transfer import unpack
from arena.runner.launch import BOT_FOLDER, LIMITS_VARIABLE, Limits

_MAX_OPEN_FILES = 256


def confine() -> Limits:
    limits = Limits(**orjson.loads(os.environ.pop(LIMITS_VARIABLE)))
    Path("/proc/self/oom_score_adj").write_text("1000")  # short of memory, the kernel picks a bot
    if (user := limits.user) is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    for kind, wanted in (
        (resource.RLIMIT_DATA, limits.memory),
        (resource.RLIMIT_NPROC, limits.tasks),
        (resource.RLIMIT_FSIZE, limits.folder_bytes),
        (resource.RLIMIT_NOFILE, _MAX_OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        _, ceiling = resource.getrlimit(kind)
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (limit, limit))
    with os.fdopen(limits.files, "rb") as packed:
        unpack(packed, Path(BOT_FOLDER))
    return limits


if __name__ == "__main__":
    confine()
    import_module("arena.runner.child.__main__")  # fails if that user cannot read the install
