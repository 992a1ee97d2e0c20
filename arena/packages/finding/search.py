"""The bots at a path, which may be one package or the work of a whole class."""

import os
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from arena.packages.finding.entry import SIDE_FOLDERS, loose_bot
from arena.packages.finding.reasons import PROGRAM_SUFFIXES, about, files_below, why_no_bot
from arena.packages.finding.teams import HandIn, filed, may_hold_a_bot, shown_at
from arena.packages.inspection import own_modules
from arena.packages.submissions import (
    MAX_DEPTH,
    Found,
    absolute,
    candidates_in,
    is_notebook,
    is_python_bot,
    is_python_file,
    main_file,
    manifest_among,
    readable_contents,
    skipping,
    unrivalled,
)
from arena.packages.unpacking.archives import is_zip, names_in, unpack_class
from arena.packages.unpacking.copies import TEAM_LIMIT, UnpackError
from arena.packages.unpacking.courses import Team, is_exported, teams_in
from arena.packages.unpacking.notebooks import is_bot_notebook

_SOURCE_FOLDERS = {"src", "source", "code", "app", "bot", "agent"}
_MOST_BOTS_IN_A_PACKAGE = 4
"""A `bot.py` beside more bots than that is taken for one hand-in among a class's."""


class Search:
    """One command's look at the disk. It remembers folders, for when all their files are named."""

    def __init__(self) -> None:
        self._refused: dict[Path, str] = {}
        self._teams_in = cache(lambda folder: teams_in(folder, readable_contents(folder)))
        self._two_bots_in = cache(_two_bots_in)
        self._open_zips = 0

    def at(self, path: Path, *, single: bool) -> Found:
        """Find the bots at a path. With `single`, a folder or zip is one package if it can be."""
        if found := self._part_of_export(path):
            return found
        if is_zip(path):
            is_whole_export = _looks_like_export(path)
            return HandIn(path.stem).at(path) if single and not is_whole_export else self._zip(path)
        if not path.is_dir():
            return self._named_file(path)
        if single and not self._teams_in(self._top(path)) and not _is_several(path):
            return HandIn(absolute(path).name).at(path)
        return self._class(path)

    def _top(self, folder: Path) -> Path:
        """The first folder on the way down that is more than a wrapping."""
        for _ in range(MAX_DEPTH):
            match readable_contents(folder):
                case [only] if only.is_dir() and not self._teams_in(folder):
                    folder = only
                case _:
                    break
        return folder

    def _named_file(self, path: Path) -> Found:
        is_alone = set(self._two_bots_in(path.parent)) <= {path}
        if is_notebook(path) and not is_bot_notebook(path):
            return skipping(path, why_no_bot(path))
        found = loose_bot(path, lambda other: is_alone or _is_nobodys(other))
        bots = [bot.with_package(root=bot.folder) if is_alone else bot for bot in found.bots]
        return Found(bots, found.skipped)

    def _part_of_export(self, path: Path) -> Found | None:
        if not is_exported(path.name) or not (_is_bot(path) or path.is_dir()):
            return None
        entry = path if is_python_file(path) or is_notebook(path) else None
        for team in self._teams_in(path.parent):
            if path in team.files.values():
                return HandIn(team.name, enters_each=True).exported(team, path.parent, entry)
        return None

    def _zip(self, path: Path) -> Found:
        """Find the bots in a zip, which may be a class's."""
        try:
            unpacked = unpack_class(path)
            self._refused |= unpacked.refused
            self._open_zips += 1
            found = self._class(self._top(unpacked.folder))
            self._open_zips -= 1
            if not found.is_class:
                for part, reason in unpacked.refused.items():
                    return skipping(path, about(part.name, reason))
                unpacked.size.check(TEAM_LIMIT)
                found = HandIn(path.stem).at(unpacked.folder, nesting=1)
            for part in unpacked.refused.keys() - {Path(each.path) for each in found.skipped}:
                found.add(skipping(part, unpacked.refused[part]))
        except UnpackError as error:
            return skipping(path, str(error))
        return shown_at(path, found, unpacked.folder)

    def _class(self, folder: Path) -> Found:
        """Every bot in a folder. If its only bot is `bot.py` or `main.py`, it is itself the bot."""
        if teams := self._teams_in(self._top(folder)):
            return self._export(self._top(folder), teams)
        entries = readable_contents(folder)
        whole = HandIn(absolute(folder).name)
        if not entries or manifest_among(entries):
            return whole.at(folder)
        files = list(filter(is_python_bot, entries))
        importers = _importers(files, folder)
        main = main_file(files)
        if main and _is_only_bot(main, entries, files, importers):
            found = whole.at(folder)
            for other in filter(_is_zip_of_programs, entries):
                found.add(
                    skipping(other, f"it is part of the bot {whole.name}, by its {main.name}")
                )
            return found
        results = self._each(entries, importers)
        found = Found(is_class=_is_class(results))
        for each in results.values():
            found.add(each)
        return found if found.is_class else _widened(found, folder)

    def _export(self, folder: Path, teams: list[Team]) -> Found:
        found = Found(is_class=True)
        for team in teams:
            if refused := [part for part in team.parts if part in self._refused]:
                found.add(filed(skipping(refused[0], self._refused[refused[0]], team.name), team))
            else:
                found.add(HandIn(team.name, enters_each=True).exported(team, folder))
        taken = {part for team in teams for part in team.parts}
        others = [path for path in readable_contents(folder) if path not in taken]
        importers = _importers(list(filter(is_python_bot, others)), folder)
        for each in self._each(others, importers).values():
            found.add(each)
        return found

    def _each(self, entries: list[Path], importers: dict[str, Path]) -> dict[Path, Found]:
        packed = [path for path in entries if is_zip(path) or is_notebook(path)]
        results = {path: self._entry(path, importers) for path in {*entries} - {*packed}}
        entered = {bot.name: path for path, found in results.items() for bot in found.bots}
        for path in packed:
            if twin := entered.get(path.stem):
                results[path] = skipping(path, f"{twin.name}, beside it, is entered in its place")
            else:
                results[path] = self._entry(path, importers)
        return {path: results[path] for path in entries}

    def _entry(self, path: Path, importers: dict[str, Path]) -> Found:
        if path in self._refused:
            return skipping(path, self._refused[path])
        if is_python_bot(path) or is_bot_notebook(path):
            return loose_bot(path, _is_nobodys)
        if path.name in importers:
            return skipping(path, f"it is a module that {importers[path.name].name} imports")
        if is_zip(path):
            if self._open_zips < 2 and _looks_like_export(path):
                return self._zip(path)
            if not may_hold_a_bot(path):
                return skipping(path, "it holds no program", path.stem)
            found = HandIn(path.stem).at(path)
            return Found(found.bots, [replace(each, team=path.stem) for each in found.skipped])
        if not os.path.isdir(path):  # noqa: PTH112 - never raises
            return skipping(path, why_no_bot(path))
        if self._teams_in(self._top(path)) or _is_several(path):
            if path.resolve() in (above.resolve() for above in absolute(path).parents):
                return skipping(path, "it is a link to a folder that it lies in")
            return self._class(path)
        return HandIn(path.name).at(path)


def _is_several(folder: Path) -> bool:
    """Whether a folder has no bot of its own, but several folders that have."""
    return len({file.resolve() for file in unrivalled(candidates_in(folder))}) > 1


def _looks_like_export(archive: Path) -> bool:
    return any(is_exported(part) for parts in names_in(archive) for part in parts[:2])


def _importers(files: list[Path], folder: Path) -> dict[str, Path]:
    """For each entry of the folder that a bot imports, that bot."""
    return {
        module.relative_to(folder).parts[0]: file
        for file in files
        for module in own_modules(file, folder)[1:]
    }


def _is_only_bot(
    main: Path, entries: list[Path], files: list[Path], importers: dict[str, Path]
) -> bool:
    folders = (path for path in entries if path.name not in importers and os.path.isdir(path))  # noqa: PTH112
    below = [file for folder in folders for file in unrivalled(candidates_in(folder))]
    return all(file.name in (main.name, *importers) for file in (*files, *below))


def _is_class(results: dict[Path, Found]) -> bool:
    """Whether a folder's entries look like several teams' work, and not like parts of one bot."""
    central = {path: f for path, f in results.items() if path.name.lower() not in SIDE_FOLDERS}
    if any(found.is_class for found in central.values()):
        return True
    with_bots = [path for path, found in central.items() if found.bots]
    files = [path for path in with_bots if is_python_file(path) or is_notebook(path)]
    if main_file(files):
        return len(with_bots) > _MOST_BOTS_IN_A_PACKAGE
    if len(with_bots) > 1:
        imported = {name for file in files for name in _importers([file], file.parent)}
        return len({path.name for path in with_bots} - imported) != 1
    if files or any(path.name.lower() in _SOURCE_FOLDERS for path in central):
        return False
    return sum(map(_is_hand_in, central)) > 1


def _widened(found: Found, folder: Path) -> Found:
    """Give an only bot that is in a folder like `src` all that lies beside that folder too."""
    match found.bots:
        case [bot] if bot.name.lower() in _SOURCE_FOLDERS:
            inner = absolute(folder / bot.name)
            if bot.root == str(inner) and not manifest_among(readable_contents(inner)):
                return Found([bot.with_package(root=str(inner.parent))])
    return found


def _is_hand_in(path: Path) -> bool:
    if is_zip(path):
        return may_hold_a_bot(path)
    files = islice(files_below(path), TEAM_LIMIT.files)
    return any(file.name.lower().endswith((*PROGRAM_SUFFIXES, ".zip")) for file in files)


def _is_zip_of_programs(path: Path) -> bool:
    return is_zip(path) and bool(names_in(path)) and may_hold_a_bot(path)


def _is_bot(path: Path) -> bool:
    if os.path.isdir(path):  # noqa: PTH112 - never raises
        return bool(candidates_in(path) or candidates_in(path, is_bot_notebook))
    return is_python_bot(path) or is_bot_notebook(path) or _is_zip_of_programs(path)


def _two_bots_in(folder: Path) -> list[Path]:
    return list(islice(filter(_is_bot, readable_contents(folder)), 2))


def _is_nobodys(path: Path) -> bool:
    """Whether an entry of a class's folder is no classmate's hand-in."""
    return not _is_bot(path) and not is_zip(path)
