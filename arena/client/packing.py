"""A bot as the one file that a server takes: its Python file, its notebook or a zip."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from arena.common.errors import ArenaError, BotFailure
from arena.common.files import read_bytes
from arena.common.units import format_bytes
from arena.packages.manifest import FILE_NAME, read_manifest
from arena.packages.ownership import bundle_of, size_of
from arena.packages.source import BotSource, Package, Provenance
from arena.packages.submissions import is_notebook
from arena.packages.unpacking.archives import is_zip

_ANY_SIZE = 2**30


def packed(bot: BotSource, most: int) -> tuple[bytes, list[str]]:
    """Pack a bot for upload, and list its files. The same files always give the same bytes."""
    if bot.recalled:  # its snapshot is sent, and not the notebook or zip as that is now
        bot = replace(bot.played, provenance=Provenance())
    if bot.top is None or not (bot.entry or bot.is_package):
        raise ArenaError(
            f"{bot.name} cannot be handed in. Give a .py file, a notebook, a folder or a zip; "
            f"for another language, a folder with a {FILE_NAME}."
        )
    manifest = bot.top / FILE_NAME
    if bot.params != (
        read_manifest(manifest).params if bot.is_package and manifest.exists() else {}
    ):
        raise ArenaError(f"Parameters are handed in under [params] in a package's {FILE_NAME}.")
    files = _files_of(bot)
    if len(files) == 1 and not bot.command:
        content = read_bytes(next(iter(files.values())), _ANY_SIZE)
    else:
        content = _zipped(files, None if bot.is_package else bot.entry)
    if len(content) > most:
        name = max(files, key=lambda each: size_of(files[each]))
        raise ArenaError(
            f"{bot.name} comes to {format_bytes(len(content))}, and the server takes "
            f"{format_bytes(most)}. Its largest file is {name}."
        )
    return content, sorted(files)


def _files_of(bot: BotSource) -> Mapping[str, Path]:
    original = Path(bot.provenance.found_in or bot.target)
    if bot.provenance.found_in and is_zip(original):
        return {original.name: original}
    try:
        if bot.provenance.found_in and original.is_dir():  # it runs from a copy, as for a notebook
            return bundle_of(
                BotSource(bot.name, "exec", "", Package(str(original), str(original)))
            ).files
        files = bundle_of(bot).files
    except BotFailure as failure:
        raise ArenaError(str(failure)) from None
    if not is_notebook(original):
        return files
    beside = {name: original.parent / name for name, file in files.items() if file != bot.entry}
    return {original.name: original} | {name: f for name, f in beside.items() if f.is_file()}


def _zipped(files: Mapping[str, Path], entry: Path | None) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            data = read_bytes(file, _ANY_SIZE)
            member.external_attr = (0o755 if file.stat().st_mode & 0o100 else 0o644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
        if entry:  # one of the modules that it imports may be a bot too
            line = f"entry = {json.dumps(entry.name, ensure_ascii=False)}\n"
            archive.writestr(zipfile.ZipInfo(FILE_NAME), line)
    return content.getvalue()
