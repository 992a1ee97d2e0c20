"""Which files are a bot's own: those of its snapshot, its sandbox, a cluster and `arena submit`.

A package owns its folder. A loose file lies among other things, so it owns only the modules that
it imports and the files that its code names.
"""

import fnmatch
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from arena.common.errors import BotFailure, raise_if_arena_fault
from arena.common.files import encoding_of
from arena.packages.commands import named_paths, program_file, with_paths_moved
from arena.packages.inspection import Code, is_bot_file, outline_of, own_modules
from arena.packages.source import BotSource
from arena.packages.submissions import holds_a_bot, is_python_file, readable_contents
from arena.packages.transfer import Files

MAX_FILES = 5000
MAX_BYTES = 256 * 2**20
LIMIT = f"{MAX_FILES:,} files or {MAX_BYTES // 2**20} MB"
HOW_TO_BRING_ALONG = (
    "a loose file brings along only the modules that it imports and the files that its code names: "
    "write the name in quotes, or put the bot and its files in a folder of their own"
)
_ELSEWHERE = ".elsewhere"
"""Where a copy holds the files that a command names outside its folder."""
_STORE_HEADER = b"SQLite format 3\0"
_STORE_MARK = slice(68, 72)  # SQLite's application id
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[0-9.]*[sdif]")
_QUOTED = re.compile(r"""["'`]([^"'`\n]{3,200})["'`]""")
_MAX_PROGRAM_BYTES = 16 * 2**20


class Bundle(NamedTuple):
    """A bot's files, laid out as they are in a copy."""

    files: Files
    target: str
    """Its Python file's place among them, or its command with the paths changed to match."""


def bundle_of(bot: BotSource) -> Bundle:
    """Lay out the files of its snapshot, or else its own. Raises BotFailure for too many."""
    bot = bot.played if bot.snapshot and bot.snapshot.digest else bot
    assert bot.top is not None
    top, owned = bot.top, owned_files(bot)
    if is_too_much(owned):
        raise BotFailure(f"{bot.name} has more than {LIMIT}. Leave out what it does not play with.")
    files = {path.relative_to(top).as_posix(): path for path in owned if path.is_relative_to(top)}
    elsewhere: dict[Path, str] = {}

    def bring_in(path: Path) -> str | None:
        if path.is_relative_to(top):
            return None
        place = elsewhere.setdefault(path, f"{_ELSEWHERE}/{len(elsewhere)}/{path.name}")
        for file in (each for each in owned if each.is_relative_to(path)):
            files[PurePosixPath(place, *file.relative_to(path).parts).as_posix()] = file
        return f"./{place}"

    if bot.entry:
        return Bundle(files, bot.entry.relative_to(top).as_posix())
    # The command of a package was written by its entrant, and reaches nothing outside it.
    return Bundle(files, bot.target if bot.is_package else with_paths_moved(bot, bring_in))


def owned_files(bot: BotSource) -> list[Path]:
    """Return all of the bot's files, or else more than MAX_FILES of them."""
    if (top := bot.top) is None:
        return []
    files = {*filter(None, [bot.entry])}
    if not bot.is_package:
        listed = (top / name for name in _names_in(top) if name.lower() == "requirements.txt")
        files.update(played_files(bot), _Walk(is_sandboxed=bool(bot.sandbox)).files_in(listed))
    elif not _is_private(top):
        files.update(files_at(top))
    if bot.entry and not bot.sandbox:  # even those that are links to elsewhere
        files.update(own_modules(bot.entry, bot.entry.parent))
    return sorted(files)


def played_files(bot: BotSource) -> list[Path]:
    """Return a loose bot's file, and those that its command or its code imports or names."""
    assert bot.top is not None
    top, main = bot.top, bot.entry or program_file(bot)
    files = {bot.entry} if bot.entry else set()
    for path in () if bot.entry else named_paths(bot):
        files.update(files_at(path))
    if bot.sandbox and _is_private(top):
        return sorted(files)
    beside = _names_in(top)
    if main and is_python_file(main):
        code = _code_of(main, top, beside)
        modules, strings = [*code.beside, *code.further], code.strings
    else:
        modules, strings = [], _strings_of_program(bot, main, beside)
    is_named = _Naming(bot, strings)
    holding = {top / each.relative_to(top).parts[0] for each in modules if each.is_relative_to(top)}
    walk = _Walk(is_sandboxed=bool(bot.sandbox), imported=modules)
    named = walk.files_in(top / name for name in beside if is_named(name))
    imported = (each for each in walk.files_in(holding) if each in modules or is_named(each.name))
    files.update(islice(named, MAX_FILES + 1), imported, () if bot.sandbox else modules)
    return sorted(files)


def files_at(path: Path) -> list[Path]:
    """Return the file itself, or those in the folder."""
    return list(_Walk(path.resolve()).files_below(path)) if path.is_dir() else [path]


def is_too_much(files: list[Path]) -> bool:
    return len(files) > MAX_FILES or sum(map(size_of, files)) > MAX_BYTES


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _names_in(folder: Path) -> list[str]:
    # Only names, since each of a thousand loose files looks at all the others.
    try:
        return [name for name in os.listdir(folder) if name[0] != "."]  # noqa: PTH208
    except OSError:
        return []


def _code_of(main: Path, top: Path, beside: list[str]) -> Code:
    """Return a loose file's code, with the modules beside it that it loads by their names."""
    others: set[str] = set()
    while True:
        code = Code(main, [top / name for name in sorted(others)])
        loaded = (
            name for path in (*code.beside, *code.further) for name in outline_of(path).loaded
        )
        named = {f"{name}.py" for name in (*loaded, *code.imports)} | code.strings
        if (
            found := {name for name in named.intersection(beside) if name.endswith(".py")}
        ) <= others:
            return code
        others |= found


def _is_private(folder: Path) -> bool:
    return folder.resolve() in (Path.home().resolve(), Path(folder.anchor))


class _Naming:
    """Tells whether some string has a file's name as a part of a path, or as a pattern."""

    def __init__(self, bot: BotSource, strings: Iterable[str]) -> None:
        paths = (re.split(r"[/\\]", _PLACEHOLDER.sub("*", text)) for text in strings)
        self._parts = {part for path in paths for part in path if len(part.strip("*.")) > 2}
        self._patterns = [p for p in self._parts if "*" in p and "." in p and len(p) < 100]
        if bot.sandbox and bot.provenance.is_untrusted:  # or `*.csv` would find the class's marks
            self._patterns = [each for each in self._patterns if re.match(r"\W*\w.*\.", each)]
        self._without_suffix = bot.entry is None  # as `require` names a module

    def __call__(self, name: str) -> bool:
        is_named = (
            name in self._parts
            or (self._without_suffix and name.rpartition(".")[0] in self._parts)
            or any(fnmatch.fnmatchcase(name, pattern) for pattern in self._patterns)
        )
        return is_named and not name.endswith((".log", ".tmp"))


def _strings_of_program(bot: BotSource, main: Path | None, beside: list[str]) -> set[str]:
    """Return the strings of a program, and of the scripts of its language that it names."""
    if main is None:  # as in `python -m mybot`
        return set(bot.command[1:])
    strings, read = _strings_in(main), {main.name}
    scripts = {name for name in beside if main.suffix and name.endswith(main.suffix)}
    while named := set(filter(_Naming(bot, strings), scripts - read)):
        strings.update(*(_strings_in(main.parent / name) for name in named))
        read |= named
    return strings


def _strings_in(program: Path) -> set[str]:
    """Return the quoted strings of a script, or whatever looks like a file's name in a binary."""
    try:
        with program.open("rb") as file:
            text = file.read(_MAX_PROGRAM_BYTES).decode("latin-1")
    except OSError as error:
        raise_if_arena_fault(error)
        return set()
    return set(re.findall(r"[\w/-]+\.\w+", text) if "\0" in text else _QUOTED.findall(text))


class _Walk:
    """Lists the files that a bot may have, which leaves out stores and other people's work."""

    def __init__(
        self, whole: Path | None = None, is_sandboxed: bool = False, imported: Iterable[Path] = ()
    ) -> None:
        """`whole` is a folder that is all the bot's. The other two are about a loose file."""
        self._whole = whole
        self._is_sandboxed = is_sandboxed
        self._imported = {folder for module in imported for folder in module.parents}

    def files_below(self, folder: Path) -> Iterator[Path]:
        entries = readable_contents(folder)
        # It is litter to whoever looks for a bot, but a JavaScript bot cannot run without it.
        if self._whole and folder / "package.json" in entries:
            entries.append(folder / "node_modules")
        return islice(self.files_in(entries), MAX_FILES + 1)

    def files_in(self, entries: Iterable[Path]) -> Iterator[Path]:
        for path in entries:
            if path.is_symlink() and not self._may_follow(path):
                continue
            if path.is_dir():
                if self._whole or not self._is_somebody_elses(path):
                    yield from self.files_below(path)
            elif path.is_file() and not self._is_kept_back(path):
                yield path

    def _is_kept_back(self, file: Path) -> bool:
        return _is_the_arenas(file) or (self._is_sandboxed and _may_be_a_hand_in(file))

    def _may_follow(self, link: Path) -> bool:
        # A link in a submission must not reach what the submission could not.
        target = Path(os.path.realpath(link))
        is_within = target.is_relative_to(self._whole) if self._whole else True
        return is_within and not self._is_sandboxed and target.is_file()

    def _is_somebody_elses(self, folder: Path) -> bool:
        # Code that this bot does not import is a classmate's, even if it is no bot yet.
        is_unused = self._is_sandboxed and folder not in self._imported
        return holds_a_bot(folder) or (is_unused and any(folder.glob("*.py")))


def _may_be_a_hand_in(path: Path) -> bool:
    return is_bot_file(path) if is_python_file(path) else path.suffix.lower() in (".ipynb", ".zip")


def _is_the_arenas(path: Path) -> bool:
    """Whether it is a store or a match log. One that cannot be read counts too."""
    if path.name.endswith(("-wal", "-shm", "-journal", ".db-marking")):
        return True
    if is_python_file(path):
        return False
    try:
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError as error:
        raise_if_arena_fault(error)
        return True
    if start.startswith(_STORE_HEADER):
        # A new store's mark may not have left its write-ahead log yet.
        return start[_STORE_MARK] == b"DOTS" or Path(f"{path}-wal").exists()
    text = start.decode(encoding_of(start[:4]), "replace")
    return text.lstrip("[ \r\n\t").startswith("{") and '"format"' in text and '"players"' in text
