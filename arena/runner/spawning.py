"""How the arena starts its own processes, and how it says that one has ended."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from typing import Any

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "RAYON_NUM_THREADS",
)
MODEL_VARIABLES = "OPENAI_"
"""Starts the names of those that hold a model's key, or an address that may have one in it."""


def without_model_keys(environment: Mapping[str, str]) -> dict[str, str]:
    return {k: v for k, v in environment.items() if not k.upper().startswith(MODEL_VARIABLES)}


def python_command(module: str, *arguments: str) -> list[str]:
    # -P keeps the working folder, where a classmate's random.py may lie, off the import path.
    return [sys.executable, "-P", "-m", module, *arguments]


def detached() -> dict[str, Any]:
    """Popen's arguments for a process that Ctrl-C does not reach."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def thread_limits(threads: int) -> dict[str, str]:
    """The variables that hold numeric libraries to so many threads."""
    return dict.fromkeys(_THREAD_VARIABLES, str(threads))


def library_variables(libraries: str | None, environment: Mapping[str, str]) -> dict[str, str]:
    """The variables with which a command such as `python3 bot.py` finds installed requirements."""
    paths = filter(None, [libraries, environment.get("PYTHONPATH")])
    return {"PYTHONPATH": os.pathsep.join(paths)} if libraries else {}


def how_it_ended(status: int) -> str:
    """A process's exit status in words."""
    if status >= 0:
        return f"exited with status {status}"
    try:
        name = signal.Signals(-status).name
    except ValueError:
        name = f"signal {-status}"
    return f"was killed by {name}" + (" (out of memory?)" if name == "SIGKILL" else "")
