"""Trying the sandbox out, and naming the cause and the remedy if it does not start."""

import os
import shutil
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arena.common.errors import raise_if_arena_fault
from arena.packages.source import Sandbox
from arena.runner.sandbox.container import Container, bubblewrap_version
from arena.runner.spawning import python_command

_PROBE_SECONDS = 60
_OLDEST_BUBBLEWRAP = (0, 5)
_ROOT = Path("/")
"""Under which the system's settings are read."""
_PROFILE = "etc/apparmor.d/bwrap-userns-restrict"
_SPARE_PROFILE = "usr/share/apparmor/extra-profiles/bwrap-userns-restrict"
_RIVAL_PROFILE = "etc/apparmor.d/bwrap"
_NAMESPACE_SWITCHES = {"kernel.unprivileged_userns_clone": 1, "user.max_user_namespaces": 15000}


class Obstacle(NamedTuple):
    """Why no sandbox starts, and what to do about it."""

    cause: str
    remedy: str


def find_obstacle() -> Obstacle | None:
    """Start an empty sandbox, and return what keeps that from working, if anything. It blocks."""
    if sys.platform != "linux":
        return Obstacle("The sandbox needs Linux.", "Use a Linux machine or WSL 2.")
    if not (bwrap := shutil.which("bwrap")):
        remedy = "Install it, as with: sudo apt install bubblewrap"
        return Obstacle("The sandbox needs bubblewrap.", remedy)
    if not (failure := _try_out(python_command("arena.runner.child.confinement"))):
        return None
    if _try_out(["true"]):
        remedy = _bubblewrap_remedy(Path(bwrap).resolve(), failure)
        return Obstacle(f"bubblewrap does not work here ({failure}).", remedy)
    remedy = (
        "Make this Python and its packages readable by every user, or install Dots Arena with "
        "another."
    )
    if os.geteuid() == 0 and (_ROOT / _PROFILE).exists():
        remedy = "Run as an ordinary user: AppArmor keeps root's bots from giving up root."
    return Obstacle(f"{sys.executable} does not start inside the sandbox ({failure}).", remedy)


def _bubblewrap_remedy(bwrap: Path, failure: str) -> str:
    if () < bubblewrap_version() < _OLDEST_BUBBLEWRAP:
        return "Install version 0.5 or later."
    if "setuid" in failure or _is_setuid(bwrap):
        return (
            "It is installed setuid, and so refuses to limit a bot's disk. Install one that is "
            f"not, or take that off with: sudo chmod u-s {bwrap}"
        )
    if any((_ROOT / mark).exists() for mark in ("run/.containerenv", ".dockerenv")):
        return (
            "This container keeps it from making namespaces or mounting /proc. Run as an ordinary "
            "user, and give Podman --security-opt 'unmask=/proc/*'; see "
            "docs/organisers/how-to/container.md."
        )
    for switch, value in _NAMESPACE_SWITCHES.items():
        if _setting(switch) == "0":
            return (
                f"User namespaces are off. Turn them on with: echo {switch}={value} | "
                "sudo tee -a /etc/sysctl.d/arena.conf && sudo sysctl --system"
            )
    if _setting("kernel.apparmor_restrict_unprivileged_userns") == "1":
        return _apparmor_remedy(bwrap)
    return (
        "It needs the right to make namespaces, which some systems and hardened services "
        "withhold; see docs/organisers/reference/sandbox.md."
    )


def _apparmor_remedy(bwrap: Path) -> str:
    """Advise Ubuntu's own profile. A second one for the same program would clash with it."""
    cause = "AppArmor keeps it from making namespaces."
    if bwrap != Path("/usr/bin/bwrap"):
        return f"{cause} Ubuntu's profile allows only /usr/bin/bwrap, so put that first on PATH."
    steps = [f"sudo rm /{_RIVAL_PROFILE}"] if (_ROOT / _RIVAL_PROFILE).exists() else []
    if not (_ROOT / _PROFILE).exists():
        steps += ["sudo apt install apparmor-profiles", f"sudo cp /{_SPARE_PROFILE} /{_PROFILE}"]
    steps.append(f"sudo apparmor_parser -r /{_PROFILE}")
    return f"{cause} Load Ubuntu's profile for it with: {' && '.join(steps)}"


def _is_setuid(program: Path) -> bool:
    """Whether it runs as another user. bubblewrap may then fail before it says so."""
    with suppress(OSError):
        found = program.stat()
        return bool(found.st_mode & stat.S_ISUID) and found.st_uid != os.geteuid()
    return False


def _setting(name: str) -> str | None:
    """Return one of the kernel's settings, by its name for sysctl."""
    with suppress(OSError):
        return _ROOT.joinpath("proc", "sys", *name.split(".")).read_text().strip()
    return None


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
