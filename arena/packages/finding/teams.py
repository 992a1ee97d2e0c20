"""One team's hand-in: a folder or a zip, or its part of a course system's export."""

import os
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from arena.packages.finding.entry import is_declared, is_real, likeliest, package_bot
from arena.packages.finding.reasons import PROGRAM_SUFFIXES, about, files_below, why_none_in
from arena.packages.source import BotSource
from arena.packages.submissions import (
    Found,
    absolute,
    candidates_in,
    readable_contents,
    skipping,
    unrivalled,
    unwrapped,
)
from arena.packages.unpacking.archives import is_zip, names_in, unpack_team
from arena.packages.unpacking.copies import TEAM_LIMIT, Size, UnpackError, copy_of, files_under
from arena.packages.unpacking.courses import Team
from arena.packages.unpacking.notebooks import is_bot_notebook

MAX_NESTING = 3
"""How many of a team's zips may lie one inside the other."""
_MAX_ZIPS = 20


@dataclass
class HandIn:
    """The search for one team's bot, which keeps count of what the team's zips unpack to."""

    name: str
    enters_each: bool = False
    """Whether several bots, of which none stands out, are all entered. Otherwise none is."""
    _used: Size = field(default_factory=Size)
    _zips: int = 0

    def at(self, path: Path, nesting: int = 0) -> Found:
        try:
            return self._in_zip(path, nesting) if is_zip(path) else self._in_folder(path, nesting)
        except UnpackError as error:
            return skipping(path, str(error))

    def exported(self, team: Team, export: Path, entry: Path | None = None) -> Found:
        """The bot in a team's part of an export, or the one in its file `entry`."""
        return filed(self._exported(team, export, entry), team)

    def _exported(self, team: Team, export: Path, entry: Path | None) -> Found:
        shown = team.files.get("") or export / team.label
        if not team.files:
            return skipping(shown, "it is only text or a link, and no file", team.name)
        try:
            gathered = team.files.get("") or copy_of(team.name, team.all_files())
            folder = self._with_zip_unpacked(gathered)
            names = [name for name, file in team.files.items() if file == entry]
            found = package_bot(folder / names[0], folder, self.name) if names else self.at(folder)
        except UnpackError as error:
            return skipping(shown, str(error), team.name)
        is_one = len(found.bots) == 1
        bots = [replace(bot, name=team.name) if is_one else bot for bot in found.bots]
        found = Found(bots, [replace(each, team=team.name) for each in found.skipped])
        return found if folder == shown else shown_at(shown, found, folder)

    def _in_zip(self, path: Path, nesting: int) -> Found:
        copy = self._unpacked(path, nesting)
        return shown_at(path, self.at(copy, nesting + 1), copy)

    def _unpacked(self, path: Path, nesting: int) -> Path:
        self._zips += 1
        if nesting >= MAX_NESTING:
            raise UnpackError(f"it lies inside more zips than the limit of {MAX_NESTING}")
        if self._zips > _MAX_ZIPS:
            raise UnpackError(f"it is one zip more than the limit of {_MAX_ZIPS} a team")
        unpacked = unpack_team(path, self.name, self._used)
        self._used += unpacked.size
        return unpacked.folder

    def _in_folder(self, folder: Path, nesting: int) -> Found:
        python = candidates_in(folder)
        # In a plain folder, a subfolder of several bots does not stand in the way of a clear one.
        clear = python if self.enters_each or nesting else unrivalled(python) or python
        real = list(filter(is_real, clear)) or candidates_in(folder, is_bot_notebook)
        if real:
            return self._one_of(likeliest(real, folder), folder)
        zipped = self._in_zips(folder, nesting)
        if python and not zipped.bots:
            return self._one_of(likeliest(python, folder), folder)
        return zipped if zipped.bots or zipped.skipped else skipping(folder, why_none_in(folder))

    def _one_of(self, candidates: list[Path], folder: Path) -> Found:
        if len(candidates) == 1:
            return package_bot(candidates[0], folder, self.name)
        if not self.enters_each:
            names = ", ".join(file.relative_to(folder).as_posix() for file in candidates[:5])
            remedy = "call the one to enter bot.py, or make it the entry in a bot.toml"
            return skipping(folder, f"it holds several bots ({names}): {remedy}")
        found, top = Found(), Path(os.path.commonpath(candidates))
        for file in candidates:
            first = file.relative_to(top).parts[0]
            label = file.stem if first == file.name else first
            each = package_bot(file, folder, f"{self.name} ({label})")
            found.bots += [_with_own_origin(bot, file) for bot in each.bots]
            found.skipped += each.skipped
        return found

    def _in_zips(self, folder: Path, nesting: int) -> Found:
        zips = [file for file in islice(files_below(folder), TEAM_LIMIT.files) if is_zip(file)]
        results = {file: self.at(file, nesting) for file in zips if may_hold_a_bot(file)}
        bots = [(file, bot) for file, found in results.items() for bot in found.bots]
        if len({file for file, _ in bots}) > 1:
            return Found([replace(bot, name=f"{bot.name} ({file.stem})") for file, bot in bots])
        reasons = [about(f.name, s.reason) for f, found in results.items() for s in found.skipped]
        if reasons and not bots:
            return skipping(folder, reasons[0])
        return Found([bot for _, bot in bots])

    def _with_zip_unpacked(self, folder: Path) -> Path:
        """Merge a team's one zip, of data or of code, with the loose files beside it."""
        entries = readable_contents(folder)
        zips = list(filter(is_zip, entries))
        loose = [path for path in entries if path not in zips and not _is_document(path)]
        if len(zips) != 1 or not loose or any(map(os.path.isdir, loose)):
            return folder
        try:
            copy = self._unpacked(zips[0], 0)
        except UnpackError:
            return folder  # which is said later, if the bot is in it
        match any(map(is_real, candidates_in(folder))), _has_bot(copy):
            case True, True:
                return folder
            case False, True:
                files = {name: f for name, f in files_under(folder).items() if f != zips[0]}
                return copy_of(self.name, files_under(unwrapped(copy)) | files)
        return copy_of(self.name, files_under(copy) | files_under(folder))


def filed(found: Found, team: Team) -> Found:
    """Note on what was found what the export says of it."""
    bots = [bot.with_provenance(filing=team.filing) for bot in found.bots]
    return Found(bots, [replace(each, filing=team.filing) for each in found.skipped])


def may_hold_a_bot(archive: Path) -> bool:
    """Whether the names in a zip suggest a bot, or the zip is too damaged to tell."""
    names = [parts[-1].lower() for parts in names_in(archive)]
    return not names or any(name.endswith((*PROGRAM_SUFFIXES, ".zip")) for name in names)


def shown_at(original: Path, found: Found, copy: Path) -> Found:
    """Restate what was found in a copy under the paths that a person would know."""

    def moved(path: str, to: Path) -> str:
        is_inside = Path(path).is_relative_to(copy)
        return str(to / Path(path).relative_to(copy)) if is_inside else path

    bots = [
        bot.with_provenance(
            handed_in=moved(bot.handed_in or bot.root or bot.target, absolute(original))
        )
        for bot in found.bots
    ]
    skipped = [replace(each, path=moved(each.path, original)) for each in found.skipped]
    return Found(bots, skipped, found.is_class)


def _with_own_origin(bot: BotSource, candidate: Path) -> BotSource:
    """Name a bot's own file as its origin, to tell it from others in its package."""
    if is_declared(candidate):
        return bot
    return bot.with_provenance(handed_in=str(absolute(candidate)))


def _has_bot(folder: Path) -> bool:
    return any(map(is_real, candidates_in(folder))) or bool(candidates_in(folder, is_bot_notebook))


def _is_document(path: Path) -> bool:
    return path.suffix.lower() in (".pdf", ".doc", ".docx", ".odt", ".md")
