"""Choosing the file that is a package's bot, and making the bot of it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from arena.packages.finding.reasons import about
from arena.packages.inspection import own_modules
from arena.packages.manifest import FILE_NAME, ManifestError, read_manifest
from arena.packages.source import BotSource, Package
from arena.packages.submissions import (
    Found,
    absolute,
    contents,
    is_notebook,
    is_python_bot,
    is_python_file,
    skipping,
    undeclared_candidates,
)
from arena.packages.unpacking.copies import UnpackError
from arena.packages.unpacking.notebooks import as_module, is_bot_notebook

SIDE_FOLDERS = {
    *("test", "tests", "old", "backup", "archive", "examples", "starter", "opponents"),
    *("baselines", "scripts", "notebooks", "experiments"),
}
"""Where authors keep bots that are not the one that they hand in."""


def is_declared(candidate: Path) -> bool:
    return candidate.name.lower() == FILE_NAME


def is_real(candidate: Path) -> bool:
    """Whether a candidate is more than a `bot.py` or `main.py` without the function."""
    return is_declared(candidate) or is_python_bot(candidate)


def likeliest(candidates: list[Path], folder: Path) -> list[Path]:
    """Narrow the candidates: drop tests, old versions, and bots that another one imports."""
    if len(candidates) < 2:
        return candidates
    central = [
        file
        for file in candidates
        if not SIDE_FOLDERS & {part.lower() for part in file.relative_to(folder).parent.parts}
    ] or candidates
    modules = filter(is_python_file, central)
    imported = {module for file in modules for module in own_modules(file, file.parent)[1:]}
    return [file for file in central if file not in imported] or central


def package_bot(candidate: Path, folder: Path, name: str) -> Found:
    """The bot of the package in `folder`, given its entry or its bot.toml."""
    try:
        if is_declared(candidate):
            return Found([_declared_bot(absolute(candidate), name)])
        return Found([_python_bot(absolute(candidate), absolute(folder), name)])
    except (ManifestError, UnpackError) as error:
        return skipping(folder, str(error))


def loose_bot(file: Path, is_its_own: Callable[[Path], bool]) -> Found:
    """Make the bot of a loose file. `is_its_own` says what a notebook may take from beside it."""
    path = absolute(file)
    bot = BotSource(path.stem, "file", str(path), Package(str(path.parent)))
    try:
        return Found([as_module(bot, is_its_own) if is_notebook(path) else bot])
    except UnpackError as error:
        return skipping(file, str(error))


def _python_bot(entry: Path, root: Path, name: str) -> BotSource:
    bot = BotSource(name, "folder", str(entry), Package(str(entry.parent), str(root)))
    try:
        return as_module(bot, lambda path: True) if is_notebook(entry) else bot
    except UnpackError as error:
        raise UnpackError(about(entry.name, str(error))) from None


def _declared_bot(path: Path, name: str) -> BotSource:
    manifest, folder = read_manifest(path), path.parent
    name, filed_as = (manifest.name, name) if manifest.name else (name, None)
    if manifest.run:
        bot = BotSource(name, "exec", manifest.run, Package(str(folder), str(folder)))
    else:
        bot = _python_bot(Path(manifest.entry or _only_entry(folder)), folder, name)
    bot = bot.with_package(build=manifest.build).with_provenance(filed_as=filed_as)
    return replace(bot, params=manifest.params)


def _only_entry(folder: Path) -> Path:
    entries = contents(folder)
    python = undeclared_candidates(entries)
    real = list(filter(is_python_bot, python)) or undeclared_candidates(entries, is_bot_notebook)
    match likeliest(real or python, folder):
        case [entry] if not is_declared(entry):
            return entry
    raise ManifestError(f"its {FILE_NAME} needs entry or run, to say which program is the bot")
