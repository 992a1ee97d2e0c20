"""What every sandbox sees of this machine, all of it read-only."""

import functools
import importlib.util
import site
import sys
from pathlib import Path

from arena import assets, solver

# Not all of /usr, since containers often keep their work in /usr/src.
_PROGRAM_FOLDERS = ("bin", "lib", "lib32", "lib64", "libexec", "share")
_SETTINGS = ("ld.so.cache", "alternatives", "localtime", "java*", "ssl/openssl.cnf")
_DEVICES = ("null", "zero", "random", "urandom")
_LINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
    "/dev/shm": "/tmp",
}


@functools.cache
def shared_paths() -> list[Path]:
    """The system's programs, this Python with its packages, and the arena's own code."""
    paths = [Path(root, name) for root in ("/", "/usr", "/usr/local") for name in _PROGRAM_FOLDERS]
    for prefix in (sys.base_prefix, sys.prefix):
        paths += [Path(prefix, name) for name in ("bin", "lib", "lib64", "pyvenv.cfg")]
    paths += [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    paths += [*map(Path, _site_folders()), _package("arena"), _package("bots")]
    present = sorted({path for path in paths if path.exists()})
    return [path for path in present if not any(parent in present for parent in path.parents)]


def mount_arguments(paths: list[Path]) -> list[str]:
    arguments = []
    # bubblewrap would make the parents private, and root's bots run as another user.
    for parent in sorted({parent for path in paths for parent in path.parents[:-1]}):
        arguments += ["--dir", str(parent)]
    for path in paths:
        arguments += ["--ro-bind", str(path), str(path)]
    arguments += ["--proc", "/proc", "--dir", "/dev"]
    for device in _DEVICES:
        arguments += ["--dev-bind", f"/dev/{device}", f"/dev/{device}"]
    for link, target in _LINKS.items():
        arguments += ["--symlink", target, link]
    return arguments


def caches() -> dict[str, Path]:
    """The word lists and the compiled solver, by the variables that name their folders."""
    folders = {
        assets.FOLDER_VARIABLE: assets.folder().absolute(),
        solver.CACHE_VARIABLE: solver.cache_folder().absolute(),
    }
    return {variable: folder for variable, folder in folders.items() if folder.is_dir()}


def python_variables() -> dict[str, str]:
    """What Python needs to find the same packages without the user's environment."""
    root = str(_package("arena").parent)
    variables = {"PYTHONUSERBASE": site.getuserbase(), "PYTHONDONTWRITEBYTECODE": "1"}
    return variables if root in _site_folders() else {**variables, "PYTHONPATH": root}


def _site_folders() -> list[str]:
    return [*site.getsitepackages(), *[site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)]


def _package(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent
