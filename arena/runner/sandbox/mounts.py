"""What every sandbox sees of this machine, all of it read-only."""

import functools
import importlib.util
import os
import shutil
import site
import sys
from pathlib import Path

from arena.common import assets

# Not all of /usr, since containers often keep their work in /usr/src.
_PROGRAM_FOLDERS = ("bin", "include", "lib", "lib32", "lib64", "libexec", "share")
_SETTINGS = ("ld.so.cache", "alternatives", "localtime", "java*", "ssl/openssl.cnf")
_TOOLCHAIN_PARTS = ("bin", "conf", "include", "lib", "lib64", "libexec", "release")
_DEVICES = ("null", "zero", "random", "urandom")
_MAX_LINKS = 40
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
        paths += [Path(prefix, name) for name in ("bin", "include", "lib", "lib64", "pyvenv.cfg")]
    paths += [*map(Path, _site_folders()), _package("arena"), _package("bots")]
    paths += [path.resolve() for path in paths]  # any of them may be reached through a link
    paths += [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    return _outermost(paths)


def program_paths(program: str) -> list[Path]:
    """What a program needs that may lie outside the system's folders, as a JDK in /opt does."""
    if not (found := shutil.which(program)):
        return []
    chain = link_chain(Path(found).absolute())
    prefix = chain[-1].parent.parent
    is_toolchain = chain[-1].parent.name == "bin" and prefix not in _private_prefixes()
    return [*chain, *(prefix / name for name in _TOOLCHAIN_PARTS if is_toolchain)]


def link_chain(path: Path) -> list[Path]:
    """A path, each link on the way from it, and the file at the end."""
    chain = [path]
    while chain[-1].is_symlink() and len(chain) < _MAX_LINKS:
        chain.append(Path(os.path.normpath(chain[-1].parent / chain[-1].readlink())))
    return [*chain, path.resolve()]


def shown_paths(extra: list[Path]) -> list[Path]:
    """The shared paths and these, none of them inside another."""
    return _outermost([*shared_paths(), *link_chain(Path(sys.executable)), *extra])


def mount_arguments(paths: list[Path]) -> list[str]:
    """bubblewrap's arguments for showing the paths."""
    arguments = []
    # bubblewrap would make the parents private, and root's bots run as another user.
    for parent in sorted({parent for path in paths for parent in path.parents[:-1]}):
        arguments += ["--dir", str(parent)]
    for path in paths:
        # A program finds its libraries from where it really is, so a link to one stays a link.
        if path.is_file() and any(map(path.resolve().is_relative_to, set(paths) - {path})):
            arguments += ["--symlink", str(path.resolve()), str(path)]
        else:
            arguments += ["--ro-bind", str(path), str(path)]
    arguments += ["--proc", "/proc", "--dir", "/dev"]
    for device in _DEVICES:
        arguments += ["--dev-bind", f"/dev/{device}", f"/dev/{device}"]
    for link, target in _LINKS.items():
        arguments += ["--symlink", target, link]
    return arguments


def caches(*, with_solver: bool) -> dict[str, Path]:
    """The word lists and the compiled solver, by the variables that name their folders."""
    from arena import solver  # a bot that is denied the solver may still import `arena.play`

    folders = {assets.FOLDER_VARIABLE: assets.folder().absolute()}
    if with_solver:
        folders[solver.CACHE_VARIABLE] = solver.cache_folder().absolute()
    return {variable: folder for variable, folder in folders.items() if folder.is_dir()}


def source_root() -> Path:
    """The folder that holds the arena's packages."""
    return _package("arena").parent


def python_variables() -> dict[str, str]:
    """What Python needs to find the same packages without the user's environment."""
    root = str(source_root())
    variables = {"PYTHONUSERBASE": site.getuserbase(), "PYTHONDONTWRITEBYTECODE": "1"}
    return variables if root in _site_folders() else {**variables, "PYTHONPATH": root}


def _outermost(paths: list[Path]) -> list[Path]:
    present = {path for path in paths if path.exists()}
    return sorted(path for path in present if present.isdisjoint(path.parents))


def _private_prefixes() -> list[Path]:
    """Return the folders whose `bin` holds a person's own scripts, and is no toolchain."""
    return [Path.home().resolve(), Path.home().resolve() / ".local"]


def _site_folders() -> list[str]:
    return [*site.getsitepackages(), *[site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)]


def _package(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent
