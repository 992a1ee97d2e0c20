"""The package's optional extras: whether one is installed, and what to say if it is not."""

import platform
import sys
from importlib.util import find_spec

from arena.common.errors import ArenaError

_MODULES = {
    "engine": "numba",
    "words": "spylls",
    "cluster": "distributed",
    "postgres": "psycopg",
    "learn": "pettingzoo",
    "tune": "optuna",
    "llm": "openai",
}


def has_extra(extra: str) -> bool:
    return find_spec(_MODULES[extra]) is not None


def require_extra(extra: str, user: str) -> None:
    """Raise ArenaError, naming `user`, unless the extra is installed."""
    if has_extra(extra):
        return
    remedy = f'In the Dots Arena folder, run: pip install ".[{extra}]"'
    is_intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
    if extra == "engine" and is_intel_mac and sys.version_info >= (3, 14):
        remedy = "On an Intel Mac, it needs Dots Arena to be installed with Python 3.11 to 3.13."
    raise ArenaError(f"{user} needs the {extra} extra, which is not installed. {remedy}")
