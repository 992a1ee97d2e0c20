"""Why something that was handed in is no bot, in words that tell its author what to do."""

import os
import re
import shlex
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from arena.common.errors import raise_if_arena_fault
from arena.packages.inspection import misspelt_function
from arena.packages.submissions import MAX_DEPTH, contents, main_file, readable_contents
from arena.packages.unpacking.notebooks import why_no_bot_notebook

# By a source file's suffix: the language, how it is built, and how it is run.
_LANGUAGES = {
    ".java": ("Java", "javac -d classes {folder}*.java", "java -cp classes {stem}"),
    ".cpp": ("C++", "g++ -O2 -o bot {folder}*.cpp", "./bot"),
    ".cc": ("C++", "g++ -O2 -o bot {folder}*.cc", "./bot"),
    ".c": ("C", "gcc -O2 -o bot {folder}*.c -lm", "./bot"),
    ".rs": ("Rust", "rustc -O -o bot {file}", "./bot"),
    ".go": ("Go", "go build -o bot {file}", "./bot"),
    ".js": ("JavaScript", "", "node {file}"),
    ".jar": ("Java", "", "java -jar {file}"),
}
PROGRAM_SUFFIXES = (".py", ".ipynb", ".py.txt", "bot.toml", *_LANGUAGES)
_OTHER_ARCHIVES = {".rar", ".7z", ".gz", ".tgz", ".tar"}
_JAVA_PACKAGE = re.compile(rb"^\s*package\s+([\w.]+)\s*;", re.MULTILINE)
_MAX_FILES = 1000
_NO_FUNCTION = "it does not define calculate_move"


def why_no_bot(file: Path) -> str:
    """Say why a file on its own is no bot."""
    return _remedy(file) or (
        _NO_FUNCTION if file.suffix.lower() in (".py", ".ipynb") else "it is not a .py file"
    )


def why_none_in(folder: Path) -> str:
    """Say why a folder holds no bot, from the most telling file in it."""
    try:
        contents(folder)
    except OSError as error:
        raise_if_arena_fault(error)
        return f"it cannot be read ({error.strerror})"
    files = list(islice(files_below(folder), _MAX_FILES))
    if not files:
        return "it is empty"
    main = main_file([file for file in files if file.suffix.lower() in _LANGUAGES])
    for file in sorted(files, key=lambda file: (file.suffix.lower() != ".py", file != main)):
        if remedy := _remedy(file, folder):
            return about(file.relative_to(folder).as_posix(), remedy)
    names = ", ".join(file.name for file in files[:3]) + (", ..." if files[3:] else "")
    return f"it holds no .py file or notebook that defines calculate_move, only {names}"


def about(name: str, reason: str) -> str:
    """Restate a reason that was given for one file, with that file's name in it."""
    return name + reason[2:] if reason.startswith("it ") else f"{name}: {reason}"


def files_below(folder: Path, depth: int = 0) -> Iterator[Path]:
    """List the files in a folder, and then those in the folders below it."""
    entries = readable_contents(folder)
    yield from filter(os.path.isfile, entries)
    for each in filter(os.path.isdir, entries if depth <= MAX_DEPTH else ()):
        yield from files_below(each, depth + 1)


def _remedy(file: Path, package: Path | None = None) -> str | None:
    suffix = file.suffix.lower()
    if suffix == ".py":
        if not os.access(file, os.R_OK):
            return "it cannot be read"
        meant = misspelt_function(file)
        return meant and f"it defines {meant}, but not calculate_move"
    if suffix == ".ipynb":
        reason = why_no_bot_notebook(file)
        return None if reason == _NO_FUNCTION else reason
    if file.name.lower().endswith((".py.txt", ".toml.txt", ".ipynb.txt")):
        return "it was saved as text: take the .txt off its name"
    if suffix in _OTHER_ARCHIVES:
        return "it is an archive, but no zip: unpack it first"
    if suffix in _LANGUAGES:
        return _needed_manifest(file, package)
    return None


def _needed_manifest(file: Path, package: Path | None) -> str:
    language, build, run = _LANGUAGES[file.suffix.lower()]
    relative = file.relative_to(package or file.parent)
    words = {
        "file": shlex.quote(relative.as_posix()),
        "folder": "".join(f"{shlex.quote(part)}/" for part in relative.parent.parts),
        "stem": _java_package(file) + file.stem,
    }
    keys = (("build", build), ("run", run))
    lines = " and ".join(f'{key} = "{text.format(**words)}"' for key, text in keys if text)
    where = "at the top of the package" if package else "beside it, in a folder of their own,"
    return f"it is {language}, which needs a bot.toml {where} with {lines}"


def _java_package(file: Path) -> str:
    try:
        with file.open("rb") as source:
            found = _JAVA_PACKAGE.search(source.read(2**16))
    except OSError:
        return ""
    return f"{found[1].decode()}." if found else ""
