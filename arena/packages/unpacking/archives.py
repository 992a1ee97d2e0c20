"""Unpacking a zip as people make them, within limits and never outside its folder."""

import json
import lzma
import os
import posixpath
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from arena.common.errors import raise_if_arena_fault
from arena.common.text import quote
from arena.packages.cache import cached_folder
from arena.packages.unpacking.copies import (
    CLASS_LIMIT,
    TEAM_LIMIT,
    Size,
    UnpackError,
    folder_name,
    key_of,
    mark_if_program,
)

Parts = tuple[str, ...]
Members = dict[Parts, zipfile.ZipInfo]

_LITTER = {"__macosx", "__pycache__", ".ds_store", ".ipynb_checkpoints", ".git"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
# Not bzip2, of which zipfile expands a few bytes to gigabytes before it checks the stated size.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA)
_CHUNK_BYTES = 8192
_ENCRYPTED, _UTF_8 = 0x1, 0x800
_MAX_LINKS = 100
_MAX_DEPTH = 50
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, OverflowError)
_REFUSED = ".refused.json"


@dataclass(frozen=True)
class Unpacked:
    """A zip's copy in the cache."""

    folder: Path
    size: Size
    refused: dict[Path, str]
    """The parts of a class's zip that were left out, and why. Each is now an empty file."""


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 - never raises


def names_in(path: Path) -> list[Parts]:
    """The paths that a zip would unpack to. One that cannot be read has none."""
    with suppress(UnpackError), _opened(path) as archive:
        return list(_members(archive))
    return []


def unpack_team(path: Path, name: str, used: Size) -> Unpacked:
    """Unpack all of a team's zip, or nothing. `used` is what its other zips have unpacked to."""
    with _opened(path) as archive:
        members = _members(archive)
        _check(members, used)
        key = key_of(name, {"team": path})
        top = folder_name(name)
        copy = cached_folder("zips", key, lambda into: _extract(archive, members, into / top))
    return Unpacked(copy / top, _size(members), {})


def unpack_class(path: Path) -> Unpacked:
    """Unpack a zip that may hold many hand-ins. A bad one does not hold up the rest."""
    top = folder_name(path.stem)

    def fill(into: Path) -> None:
        (into / top).mkdir()
        for part, own in parts.items():
            try:
                if "/".join(part) not in refused:
                    _extract(archive, own, into / top)
            except UnpackError as error:
                refused["/".join(part)] = str(error)
        for name in refused:
            _leave_empty(into / top / name)
        (into / _REFUSED).write_text(json.dumps(refused), encoding="ascii")

    with _opened(path) as archive:
        parts = _by_hand_in(_members(archive))
        refused, size = {}, Size()
        for part, own in parts.items():
            _check_inside(part)
            try:
                _check(own, Size())
                size += _size(own)
            except UnpackError as error:
                refused["/".join(part)] = str(error)
        size.check(CLASS_LIMIT)
        copy = cached_folder("zips", key_of(top, {"class": path}), fill)
    reasons = json.loads((copy / _REFUSED).read_text(encoding="ascii"))
    return Unpacked(copy / top, size, {copy / top / name: why for name, why in reasons.items()})


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (*_DAMAGE, NotImplementedError):
        raise UnpackError("it is damaged, or is no zip: make or download it again") from None
    except OSError as error:
        raise_if_arena_fault(error)
        raise UnpackError(f"it cannot be read ({error.strerror})") from None


def _members(archive: zipfile.ZipFile) -> Members:
    """What is worth unpacking, with each link replaced by what it leads to in the zip."""
    named = {parts: info for info in archive.infolist() if (parts := _parts_of(info))}
    environments = {
        parts[: parts.index(mark)]
        for parts in named
        for mark in _ENVIRONMENT_MARKS
        if mark in parts[1:]
    }
    # `python -m venv .` makes an environment of the project's own folder.
    projects = {parts[:-1] for parts in named if parts[-1].endswith((".py", ".ipynb"))}
    unwanted = environments - projects
    kept = {parts: info for parts, info in named.items() if not _is_litter(parts, unwanted)}
    links = [parts for parts, info in kept.items() if stat.S_ISLNK(info.external_attr >> 16)]
    linked = {link: kept.pop(link) for link in links}
    copies: Members = {}
    for link in links[:_MAX_LINKS]:
        if (target := _target_of(archive, link, linked[link])) and len(copies) <= TEAM_LIMIT.files:
            inside = (parts for parts in kept if parts[: len(target)] == target)
            copies |= {link + parts[len(target) :]: kept[parts] for parts in inside}
    return kept | copies


def _parts_of(info: zipfile.ZipInfo) -> Parts:
    name = info.filename
    if not info.flag_bits & _UTF_8:
        with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so
            name = name.encode("cp437").decode()
    name = unicodedata.normalize("NFC", name.replace("\\", "/"))
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    return ("/", *parts) if parts and name.startswith("/") else parts


def _is_litter(parts: Parts, environments: set[Parts]) -> bool:
    if parts[-2:] == (".git", "HEAD"):
        return False  # it shows that the folder was a clone
    return any(
        part.lower() in _LITTER or part.startswith("._") or parts[: depth + 1] in environments
        for depth, part in enumerate(parts[:_MAX_DEPTH])
    )


def _target_of(archive: zipfile.ZipFile, link: Parts, info: zipfile.ZipInfo) -> Parts:
    if info.flag_bits & _ENCRYPTED or info.compress_type not in _METHODS:
        return ()
    with archive.open(info) as file:
        written = file.read(4096).decode(errors="replace")
    return tuple(posixpath.normpath(posixpath.join(*link[:-1], written)).split("/"))


def _by_hand_in(members: Members) -> dict[Parts, Members]:
    """The members under each entry of the top folder, which is below any that wrap it."""
    files = [parts for parts, info in members.items() if not _is_folder(info)]
    depth = len(os.path.commonprefix([parts[:-1] for parts in files]))  # noqa: RUF071 - of tuples
    grouped: dict[Parts, Members] = defaultdict(dict)
    for parts, info in members.items():
        if len(parts) > depth:
            grouped[parts[: depth + 1]][parts] = info
    return grouped


def _is_folder(info: zipfile.ZipInfo) -> bool:
    return info.filename.endswith(("/", "\\"))


def _size(members: Members) -> Size:
    return Size(len(members), sum(info.file_size for info in members.values()))


def _check(members: Members, used: Size) -> None:
    (used + _size(members)).check(TEAM_LIMIT)
    for parts, info in members.items():
        _check_inside(parts)
        if info.flag_bits & _ENCRYPTED:
            raise UnpackError("it needs a password: zip it again without one")
        if info.compress_type not in _METHODS:
            raise UnpackError("it is compressed in an unusual way: zip it again with Deflate")


def _check_inside(parts: Parts) -> None:
    has_drive = re.fullmatch("[A-Za-z]:", parts[0]) or any(Path(part).drive for part in parts)
    if ".." in parts or parts[0] == "/" or has_drive:
        raise UnpackError(f"it would unpack {quote(posixpath.join(*parts))} outside its folder")
    if len(parts) > _MAX_DEPTH:
        raise UnpackError(f"its folders are nested deeper than the limit of {_MAX_DEPTH}")


def _extract(archive: zipfile.ZipFile, members: Members, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for parts, info in members.items():
        path, name = folder.joinpath(*parts), quote("/".join(parts))
        try:
            (path if _is_folder(info) else path.parent).mkdir(parents=True, exist_ok=True)
            if not _is_folder(info):
                with archive.open(info) as packed, path.open("wb") as file:
                    shutil.copyfileobj(packed, file, _CHUNK_BYTES)
                mark_if_program(path, info.external_attr >> 16)
        except (*_DAMAGE, NotImplementedError):
            raise UnpackError(f"it is damaged at {name}: make or download it again") from None
        except OSError as error:
            raise_if_arena_fault(error)
            raise UnpackError(f"{name} cannot be unpacked ({error.strerror})") from None


def _leave_empty(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):  # its very name may be what is wrong with it
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"")
