"""A Jupyter notebook as a package: its code as a module, beside the files that it needs."""

import ast
import json
import os
import re
import shlex
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path, PurePosixPath

from arena.common.errors import ArenaError, raise_if_arena_fault
from arena.common.files import sha256_of
from arena.common.text import nearest, quote
from arena.packages.capped import Result, TooLarge, capped
from arena.packages.inspection import own_modules
from arena.packages.ownership import size_of
from arena.packages.source import BotSource, Package, Provenance
from arena.packages.source_text import FUNCTION_NAMES, TABLE_REMEDY, saved_text
from arena.packages.submissions import absolute, contents, is_notebook
from arena.packages.unpacking.cells import Cell, read_cell
from arena.packages.unpacking.copies import UnpackError, copy_of, files_in, files_under
from arena.packages.unpacking.modules import defines_bot, module_text

MAX_NOTEBOOK_BYTES = 256 * 2**20
_COLAB_PATH = re.compile(
    r"""(?<=["'])(?:/content|(?:\./)?g?drive(?=/My ?Drive))(/[^"'\n]*)?(?=["'])"""
)
_QUOTED = re.compile(r"""["']([^"'\n]+)(?=["'])""")
_IMPORTED = re.compile(r"^\s*(?:from\s+(\w+)|import\s+([\w., ]+))", re.MULTILINE)
_STORE_FILES = ("arena.db", "arena.db-wal", "arena.db-shm")


@dataclass(frozen=True)
class _Code:
    cells: list[Cell]
    written: dict[str, str]
    """The files that its `%%writefile` cells make."""

    @property
    def written_bot(self) -> str | None:
        bots = [
            name
            for name, text in self.written.items()
            if name.endswith(".py") and defines_bot([read_cell(0, text)])
        ]
        main = [name for name in bots if name in ("bot.py", "main.py")]
        return next(iter(main or bots[-1:]), None)


def is_bot_notebook(path: Path) -> bool:
    return is_notebook(path) and why_no_bot_notebook(path) is None


def why_no_bot_notebook(path: Path) -> str | None:
    try:
        return _why_no_bot_cached(absolute(path), sha256_of(path))
    except OSError as error:
        raise_if_arena_fault(error)
        return f"it cannot be read ({error.strerror})"


def code_cells(path: Path) -> list[str]:
    """The text of each of a notebook's code cells. Raises UnpackError."""
    return _capped(_code_cells, absolute(path))


def _capped(function: Callable[[Path], Result], notebook: Path) -> Result:
    try:
        return capped(function, notebook, size=size_of(notebook))
    except TooLarge as error:
        raise UnpackError(f"{error}: {TABLE_REMEDY}") from None


@lru_cache(maxsize=4096)  # a search asks about each notebook several times
def _why_no_bot_cached(path: Path, digest: str) -> str | None:
    try:
        return _capped(_why_no_bot, path)
    except UnpackError as error:
        return str(error)


def _why_no_bot(path: Path) -> str | None:
    code = _read(path, lambda name: False)
    if defines_bot(code.cells) or code.written_bot:
        return None
    statements = (node for cell in code.cells for node in cell.statements)
    functions = [node.name for node in statements if isinstance(node, ast.FunctionDef)]
    if meant := nearest(FUNCTION_NAMES[0], functions):
        return f"it defines {meant}, but not calculate_move"
    return "it does not define calculate_move"


def as_module(bot: BotSource, is_its_own: Callable[[Path], bool]) -> BotSource:
    """The same bot, run from a copy in which its notebook is a module.

    The copy has all of its package. A notebook outside any takes along those files beside it that
    its code names, as far as `is_its_own` allows.
    """
    notebook = Path(bot.target)
    root = Path(bot.root or notebook.parent)
    entry, made, imported, patterns = _capped(_convert, absolute(notebook))
    own = files_under(root) if bot.root else _named_files(imported, patterns, root, is_its_own)
    files: dict[str, Path | bytes] = {
        name: file
        for name, file in own.items()
        if not is_notebook(file) and file.name not in _STORE_FILES
    }
    inside = notebook.parent.relative_to(root)
    files |= {(inside / n).as_posix(): text.encode(errors="replace") for n, text in made.items()}
    copy = copy_of(root.name if bot.root else notebook.stem, files)
    target = copy / inside / entry
    return replace(
        bot,
        kind="folder",
        target=str(target),
        package=Package(str(target.parent), str(copy)),
        provenance=Provenance(str(absolute(notebook))),
    )


def _convert(notebook: Path) -> tuple[str, dict[str, str], set[str], set[str]]:
    """The entry's name, the files to write, the modules imported, and patterns of paths named."""
    code = _read(notebook, lambda name: os.path.exists(notebook.parent / name))  # noqa: PTH110 - never raises
    made = dict(code.written)
    entry = None if defines_bot(code.cells, by_import=False) else code.written_bot
    if entry is None:
        text = module_text(code.cells)
        entry = _module_name(notebook, {*_imports(text)}, made)
        made[entry] = text
    texts = ["\n".join(cell.lines) for cell in code.cells] + list(code.written.values())
    imported = {name for text in texts for name in _imports(text) if name}
    return entry, made, imported, {each for text in texts for each in _named_paths(text)}


def _read(path: Path, exists: Callable[[str], bool]) -> _Code:
    sources = _code_cells(path)
    written = _written([read_cell(0, source) for source in sources if "%%" in source])

    def local(found: re.Match[str]) -> str:
        return _local_path(found[1] or "", lambda name: name in written or exists(name))

    cells = [read_cell(n, _COLAB_PATH.sub(local, source)) for n, source in enumerate(sources, 1)]
    written = {name: _COLAB_PATH.sub(local, text) for name, text in written.items()}
    return _Code([cell for cell in cells if cell.writes is None], written)


def _code_cells(path: Path) -> list[str]:
    try:
        cells = json.loads(saved_text(path, MAX_NOTEBOOK_BYTES))["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except ArenaError as error:
        raise_if_arena_fault(error)
        raise UnpackError(str(error).replace(str(path), "it").rstrip(".")) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UnpackError("it is damaged, or is no notebook: save it again as .ipynb") from None


def _written(cells: list[Cell]) -> dict[str, str]:
    files: dict[str, str] = {}
    for cell in cells:
        try:
            *flags, name = shlex.split((cell.writes or "").replace("\\", "/"), comments=True)
        except ValueError:
            continue  # it names no file, and would write none in Jupyter either
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or ":" in name:
            path = PurePosixPath(path.name)
        if (
            path.name in ("", "..")
            or ":" in path.name
            or "\0" in name
            or len(name.encode(errors="replace")) > 200
        ):
            raise UnpackError(f"it cannot write a file called {quote(name)}")
        before = files.get(str(path), "") if {"-a", "--append"} & {*flags} else ""
        files[str(path)] = before + "\n".join(cell.lines) + "\n"
    return files


def _local_path(on_colab: str, exists: Callable[[str], bool]) -> str:
    """What a path on Colab's disk or Drive is called beside the notebook."""
    parts = [part for part in on_colab.split("/") if part not in ("", "..")]
    tails = ("/".join(parts[start:]) for start in range(len(parts)))
    is_file = bool(parts) and ("." in parts[-1] or "{" in parts[-1])
    local = next((t for t in tails if len(t) < 200 and exists(t)), parts[-1] if is_file else ".")
    return local + "/" if on_colab.endswith("/") else local


def _module_name(notebook: Path, imported: set[str], written: Mapping[str, str]) -> str:
    name = f"{notebook.stem}.py"
    is_taken = notebook.stem in imported or name in written
    return f"{notebook.stem}_notebook.py" if is_taken else name


def _imports(text: str) -> Iterator[str]:
    for found in _IMPORTED.finditer(text):
        for each in (found[1] or found[2]).split(","):
            yield re.split(r"[. ]", each.strip())[0]


def _named_files(
    imported: set[str], patterns: set[str], folder: Path, is_its_own: Callable[[Path], bool]
) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for name in imported:
        for path in filter(Path.exists, (folder / name, folder / f"{name}.py")):
            files |= files_in(path) if is_its_own(path) else {}
    for file in [file for file in files.values() if file.suffix == ".py"]:
        modules = (each for each in own_modules(file, folder)[1:] if is_its_own(each))
        files |= {each.relative_to(folder).as_posix(): each for each in modules}
    texts = [f.read_bytes().decode(errors="replace") for f in files.values() if f.suffix == ".py"]
    patterns |= {"requirements.txt", *(each for text in texts for each in _named_paths(text))}
    for path in contents(folder):
        if any(fnmatchcase(path.name, pattern) for pattern in patterns) and is_its_own(path):
            files |= files_in(path)
    return files


def _named_paths(text: str) -> Iterator[str]:
    """Patterns for the first part of each quoted path, such as `w*.npy` for f"w{size}.npy"."""
    for quoted in _QUOTED.findall(text):
        first = re.split(r"[/\\]", quoted.removeprefix("./"))[0]
        pattern = re.sub(r"\{[^}]*\}|%[ds]", "*", first.replace("[", "[[]"))
        if re.search(r"\w", pattern):
            yield pattern + "*" if pattern.endswith(("_", "-")) and len(pattern) > 2 else pattern
